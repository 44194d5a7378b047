// Changing level from a rule. The steps stop there, and whatever runs the world loads the next level.

import type { Settings } from "../core/fields.ts";
import { perWorld, type LevelChange, type World } from "../core/world.ts";
import { carryInput } from "../input/game-input.ts";
import { isFairRun, noteCarried } from "./runs.ts";
import { stepStateOf } from "./state.ts";

interface Request {
  level: LevelChange["level"];
  carried: Settings;
  step: number;
  loading?: boolean;
}

const stateOf = perWorld(() => ({ request: undefined as Request | undefined, carriedInto: false }));

/** Whether the level before gave this one its edits, so that its address alone does not open it as it began. */
export const hasCarriedState = (world: World): boolean => stateOf(world).carriedInto;

/**
 * Ends this level after this step, and loads another: an id, an address relative to this level, or a level written in
 * code. `carried` are `{ path: value }` settings that it starts with. A replay or a recording never leaves its level.
 */
export function changeLevel(world: World, level: LevelChange["level"], carried: Settings = {}): void {
  const { steps, stepping } = stepStateOf(world);
  if (!stepping) throw new Error("changeLevel is for a system's step. Elsewhere, call engine.load.");
  stateOf(world).request ??= { level, carried, step: steps };
}

/** Call it before each step. It forgets a request that a seek has gone back past. */
export function forgetUndoneChange(world: World): void {
  const state = stateOf(world);
  if (state.request && state.request.step > stepStateOf(world).steps) state.request = undefined;
}

/** Call it only during live play. It starts the load that a step asked for, and returns whether there is one. */
export function beginLevelChange(world: World): boolean {
  const state = stateOf(world);
  const { request } = state;
  if (!request || request.loading) return !!request;
  request.loading = true;
  const fair = isFairRun(world);
  const prepare = (next: World) => {
    carryInput(world, next);
    stateOf(next).carriedInto = Object.keys(request.carried).length > 0;
    if (fair) noteCarried(next, request.carried);
  };
  world.loadNext({ level: request.level, edits: request.carried, prepare }).catch(() => {
    // The host reports it. Pausing keeps a rule that asks in every step from fetching in every frame.
    state.request = undefined;
    world.clock.paused = true;
  });
  return true;
}
