// Everything that happens in a frame, in order. `fixed-step.ts` lists what happens in one step of a game's rules.

import { Camera } from "../components/camera.ts";
import { shadingOf } from "../components/material.ts";
import { cameraBlendSystem, controlsSystem } from "../controls/controls.ts";
import type { World } from "../core/world.ts";
import type { Device } from "../gl/device.ts";
import type { RenderTarget } from "../gl/render-target.ts";
import { batchesOf, batchingSystem, hasLargeFaces } from "../scene/batching.ts";
import { checkBudget, drawnVertices } from "../scene/budget.ts";
import { cameraSystem } from "../scene/camera.ts";
import { animationSystem, isAnimating, reelClockSystem } from "./animation.ts";
import { inputSystem } from "./input.ts";
import { lightingSystem } from "./lighting.ts";
import { renderSystem } from "./render.ts";
import { lazySystem, runGameSystems, runSystems, type EngineSystem } from "./run.ts";
import { mayUse, uses } from "./uses.ts";

const loadModels = () => import("./models.ts");
const drawsModels = (world: World) =>
  mayUse(world, "Attachment") ||
  batchesOf(world).some(
    ({ material, geometry }) =>
      (geometry.kind === "mesh" && geometry.mesh.model) || shadingOf(material, geometry) === "pbr",
  );

/** Whether the level has something that runs on the fixed step. */
export const isStepped = (world: World) => mayUse(world, "Chase", "Collider", "RigidBody", "Character");
const showsColliders = (world: World) => world.query(Camera).some((each) => world.get(each, Camera).showColliders);

const fixedStepSystem = lazySystem("fixedStepSystem", () => import("./fixed-step.ts"), isStepped);
const interpolationSystem = lazySystem("interpolationSystem", () => import("./fixed-step.ts"), isStepped);
const colliderLinesSystem = lazySystem("colliderLinesSystem", () => import("./collider-lines.ts"), showsColliders);
const chaseSystem = lazySystem(
  "chaseSystem",
  () => import("./chase.ts"),
  (world) => mayUse(world, "Chase"),
);
const flightSystem = lazySystem(
  "flightSystem",
  () => import("./flight.ts"),
  (world) => uses(world, "Flight"),
);
const particleSystem = lazySystem(
  "particleSystem",
  () => import("./particles.ts"),
  (world) => mayUse(world, "Emitter"),
);
const modelSystem = lazySystem("modelSystem", loadModels, drawsModels);
const attachmentSystem = lazySystem("attachmentSystem", loadModels, (world) => mayUse(world, "Attachment"));
const routeSystem = lazySystem(
  "routeSystem",
  () => import("./route.ts"),
  (world) => uses(world, "Route"),
);
/** Any mesh or grid that is dense enough to be supersampled counts as more than this. */
const MANY_VERTICES = 18_000;
const softwareSystem = lazySystem(
  "softwareSystem",
  () => import("./software.ts"),
  (world) => mayUse(world) || drawnVertices(world) > MANY_VERTICES || batchesOf(world).some(hasLargeFaces),
);
export const scatterSystem = lazySystem(
  "scatterSystem",
  () => import("./scatter.ts"),
  (world) => mayUse(world, "Scatter"),
);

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
  softwareSystem,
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
