// Everything that happens in a frame, in order. Only `drawWorld` needs a browser.

import { Chase } from "../components/chase.ts";
import { cameraBlendSystem, controlsSystem } from "../controls/controls.ts";
import type { World } from "../core/world.ts";
import { triggerSystem } from "../physics/triggers.ts";
import { batchingSystem } from "../scene/batching.ts";
import { checkBudget } from "../scene/budget.ts";
import { cameraSystem } from "../scene/camera.ts";
import { transformSystem } from "../scene/transform.ts";
import {
  endInterpolationSystem,
  interpolationSystem,
  recordPosesSystem,
  restorePosesSystem,
} from "../timestep/interpolation.ts";
import { rollbackOf } from "../timestep/rollback.ts";
import { animationSystem, animatorSystem, isAnimating, reelClockSystem } from "./animation.ts";
import { chaseLagSystem, chaseSystem } from "./chase.ts";
import { fixedStepSystem } from "./fixed-step.ts";
import { flightSystem } from "./flight.ts";
import { inputSystem } from "./input.ts";
import { landscapeSystem } from "./landscape.ts";
import { scatterSystem } from "./scatter.ts";

/** `seconds` is the step's length in `STEP`, and real time since the last frame elsewhere. */
type EngineSystem = (world: World, seconds: number) => void;

/** Runs 60 times for each second of scene time, in a level that has rules or a Chase camera. */
const STEP: EngineSystem[] = [
  endInterpolationSystem,
  animatorSystem,
  (world, seconds) => rollbackOf(world).record(() => runGame("step", world, seconds)),
  triggerSystem,
  chaseLagSystem,
  recordPosesSystem,
];

/** Brings the components to the clock's time. */
const UPDATE: EngineSystem[] = [
  reelClockSystem,
  inputSystem,
  controlsSystem,
  (world, seconds) => fixedStepSystem(world, seconds, stepWorld),
  flightSystem,
  animationSystem,
  interpolationSystem,
  restorePosesSystem,
  chaseSystem,
  cameraBlendSystem,
  (world, seconds) => runGame("frame", world, seconds),
];

/** Derives what drawing reads from the components. */
// prettier-ignore
const PREPARE: EngineSystem[] = [
  scatterSystem,
  checkBudget,
  cameraSystem,
  batchingSystem,
  landscapeSystem,
];

/** Runs around every system, so that each finds removals done and world matrices current. It is free if nothing changed. */
function sync(world: World): void {
  world.flushRemovals();
  transformSystem(world);
}

function run(systems: readonly EngineSystem[], world: World, seconds = 0): void {
  sync(world);
  for (const system of systems) {
    system(world, seconds);
    sync(world);
  }
}

function runGame(phase: "step" | "frame", world: World, seconds: number): void {
  for (const system of world.game.systems) {
    system[phase]?.(world, seconds);
    sync(world);
  }
}

export const stepWorld = (world: World, seconds: number): void => run(STEP, world, seconds);
export const prepareWorld = (world: World): void => run(PREPARE, world);

/** Runs the systems that ask for files and code, without letting time pass. `assets.settled()` waits for those. */
export const requestAssets = (world: World): void => run([flightSystem, ...PREPARE], world);

export function updateWorld(world: World, seconds: number): void {
  run(UPDATE, world, seconds);
  prepareWorld(world);
}

/** Whether a later frame may change the world without any input. If not, the frame loop can idle. */
export function needsFrames(world: World): boolean {
  const { systems } = world.game;
  if (world.clock.paused) return systems.some((system) => "frame" in system && !system.restsWhenPaused);
  return systems.length > 0 || world.query(Chase).length > 0 || isAnimating(world);
}
