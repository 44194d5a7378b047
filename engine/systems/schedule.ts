// Everything that happens in a frame, in order. `fixed-step.ts` lists what happens in one step of a game's rules.

import { Attachment } from "../components/attachment.ts";
import { Camera } from "../components/camera.ts";
import { Character } from "../components/character.ts";
import { Chase } from "../components/chase.ts";
import { Collider } from "../components/collider.ts";
import { Emitter } from "../components/emitter.ts";
import { Flight } from "../components/flight.ts";
import { shadingOf } from "../components/material.ts";
import { RigidBody } from "../components/rigid-body.ts";
import { Route } from "../components/route.ts";
import { Scatter } from "../components/scatter.ts";
import { cameraBlendSystem, controlsSystem } from "../controls/controls.ts";
import type { Component } from "../core/component.ts";
import type { World } from "../core/world.ts";
import type { Device } from "../gl/device.ts";
import type { RenderTarget } from "../gl/render-target.ts";
import { batchesOf, batchingSystem } from "../scene/batching.ts";
import { checkBudget } from "../scene/budget.ts";
import { cameraSystem } from "../scene/camera.ts";
import { animationSystem, isAnimating, reelClockSystem } from "./animation.ts";
import { inputSystem } from "./input.ts";
import { lightingSystem } from "./lighting.ts";
import { renderSystem } from "./render.ts";
import { lazySystem, runGameSystems, runSystems, type EngineSystem } from "./run.ts";

const uses = (type: Component) => (world: World) => world.query(type).length > 0;
/** A game may spawn a component in any step and must replay alike, so it loads such code up front. */
export const mayUse = (type: Component) => (world: World) => world.game.systems.length > 0 || uses(type)(world);

const loadModels = () => import("./models.ts");
const drawsModels = (world: World) =>
  mayUse(Attachment)(world) ||
  batchesOf(world).some(
    ({ material, geometry }) =>
      (geometry.kind === "mesh" && geometry.mesh.model) || shadingOf(material, geometry) === "pbr",
  );

/** Whether the level has something that runs on the fixed step. */
export const isStepped = (world: World) => [Chase, Collider, RigidBody, Character].some((type) => mayUse(type)(world));
const showsColliders = (world: World) => world.query(Camera).some((each) => world.get(each, Camera).showColliders);

const fixedStepSystem = lazySystem("fixedStepSystem", () => import("./fixed-step.ts"), isStepped);
const interpolationSystem = lazySystem("interpolationSystem", () => import("./fixed-step.ts"), isStepped);
const colliderLinesSystem = lazySystem("colliderLinesSystem", () => import("./collider-lines.ts"), showsColliders);
const chaseSystem = lazySystem("chaseSystem", () => import("./chase.ts"), mayUse(Chase));
const flightSystem = lazySystem("flightSystem", () => import("./flight.ts"), uses(Flight));
const particleSystem = lazySystem("particleSystem", () => import("./particles.ts"), mayUse(Emitter));
const modelSystem = lazySystem("modelSystem", loadModels, drawsModels);
const attachmentSystem = lazySystem("attachmentSystem", loadModels, mayUse(Attachment));
const routeSystem = lazySystem("routeSystem", () => import("./route.ts"), uses(Route));
export const scatterSystem = lazySystem("scatterSystem", () => import("./scatter.ts"), mayUse(Scatter));

/** Brings the components to the clock's time. */
const UPDATE: EngineSystem[] = [
  reelClockSystem,
  inputSystem,
  controlsSystem,
  fixedStepSystem,
  flightSystem,
  animationSystem,
  interpolationSystem,
  chaseSystem,
  cameraBlendSystem,
  (world, seconds) => runGameSystems("frame", world, seconds),
];

/** Derives what drawing reads from the components. */
const PREPARE: EngineSystem[] = [
  scatterSystem,
  checkBudget,
  attachmentSystem,
  cameraSystem,
  batchingSystem,
  lightingSystem,
  modelSystem,
  routeSystem,
  colliderLinesSystem,
  particleSystem,
];

export const prepareWorld = (world: World): void => runSystems(PREPARE, world);

/** Needs no browser. `seconds` is real time since the last frame. */
export function updateWorld(world: World, seconds: number): void {
  runSystems(UPDATE, world, seconds);
  prepareWorld(world);
}

/** Follows `updateWorld`, unless nothing has changed. Returns whether the picture depends on the clock. */
export const drawWorld = (world: World, device: Device, target: RenderTarget): boolean =>
  renderSystem(world, device, target, prepareWorld);

/** Asks for the code and files that the world needs, without letting time pass. `assets.settled()` waits for them. */
export function requestAssets(world: World): void {
  for (const system of [...UPDATE, ...PREPARE]) system.preload?.(world);
  prepareWorld(world);
}

/** Whether a later frame may change the world without any input. If not, the frame loop can idle. */
export function needsFrames(world: World): boolean {
  const { systems } = world.game;
  if (world.clock.paused) return systems.some((system) => "frame" in system && !system.restsWhenPaused);
  if (batchesOf(world).some(({ poses }) => poses?.playing)) return true;
  return isStepped(world) || isAnimating(world);
}
