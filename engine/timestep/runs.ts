// A game's runs: which stretch of the played inputs a film shows, and whether it was played unassisted.

import { editedProperties, editedSettings } from "../core/edits.ts";
import type { Settings } from "../core/fields.ts";
import { property } from "../core/property.ts";
import { perWorld, type World } from "../core/world.ts";
import { playedInputs, playedLog, STEPS_PER_SECOND } from "../input/input-log.ts";
import { isPresentation } from "./presentation.ts";
import { stepStateOf } from "./state.ts";

/** A run shorter than this was a false start, and the one before it is filmed. */
const FALSE_START_SECONDS = 3;
/** Shown before the first input of a game that marks no runs, and after a run's end. */
const [LEAD_IN_SECONDS, LEAD_OUT_SECONDS] = [1, 4];

const stateOf = perWorld(() => ({
  /** In steps. */
  runs: [] as { start: number; end: number }[],
  /** The last step that was loaded, skipped, played again, slowed, or played under edited rules. */
  assistedUntil: 0,
  /** The edits that a fair run of the level before began this one with. */
  carried: {} as Settings,
}));

const isOwnPlay = (world: World) => stepStateOf(world).log === playedLog(world);

/** Marks this step as the start of a run. A recording shows the latest run from here. */
export function startRun(world: World): void {
  const { runs } = stateOf(world);
  const { steps } = stepStateOf(world);
  if (isOwnPlay(world) && steps > (runs.at(-1)?.start ?? 0)) runs.push({ start: steps, end: Infinity });
}

/** Marks this step as the end of the run. A recording stops a few seconds after it. */
export function endRun(world: World): void {
  const { steps } = stepStateOf(world);
  const run = stateOf(world).runs.findLast(({ start }) => start <= steps);
  if (run && isOwnPlay(world)) run.end = steps;
}

/** Whether all of the latest run was played here, at full speed, with no seek and no edit that the rules could read. */
export function isFairRun(world: World): boolean {
  const { runs, assistedUntil } = stateOf(world);
  return isOwnPlay(world) && (runs.at(-1)?.start ?? 1) > assistedUntil;
}

/** Notes that the steps up to this one came from a file or a link. */
export function noteLoadedSteps(world: World, steps: number): void {
  stateOf(world).assistedUntil = steps;
}

/** Notes that these edits were earned by fair play. */
export function noteCarried(world: World, carried: Settings): void {
  const paths = Object.keys(carried).map((path) => property(world, path).path);
  stateOf(world).carried = Object.fromEntries(paths.map((path) => [path, editedSettings(world)[path]]));
}

/** Call it before the inputs of a live step are logged. `done` is the number of steps before it. */
export function noteLiveStep(world: World, done: number): void {
  const state = stateOf(world);
  if (done !== playedLog(world).length) {
    // Play goes on from a seek, which replaces whatever came after.
    state.assistedUntil = done;
    state.runs = state.runs.filter(({ start }) => start <= done);
    for (const run of state.runs) if (run.end > done) run.end = Infinity;
  }
  const editsRules = editedProperties(world).some(
    ({ type, entity, path }) =>
      !isPresentation(world, entity, type) &&
      !(path in state.carried && state.carried[path] === editedSettings(world)[path]),
  );
  if (editsRules || world.clock.speed !== 1) state.assistedUntil = done + 1;
}

/** The scene time that play has reached. */
export const playedSeconds = (world: World): number =>
  Math.max(playedLog(world).length, stateOf(world).assistedUntil) / STEPS_PER_SECOND;

/** The scene times of the latest run, or undefined if nothing was played. */
export function latestRun(world: World): { from: number; to: number } | undefined {
  const firstInput = Math.min(...Object.values(playedInputs(world)).map(([time = Infinity]) => time));
  if (firstInput === Infinity) return undefined;
  const { runs } = stateOf(world);
  const played = playedSeconds(world);
  const spans = runs.map(({ start, end }, i) => {
    const beforeNext = ((runs[i + 1]?.start ?? Infinity) - 1) / STEPS_PER_SECOND;
    return {
      from: start / STEPS_PER_SECOND,
      to: Math.min(end / STEPS_PER_SECOND + LEAD_OUT_SECONDS, beforeNext, played),
    };
  });
  const whole = { from: Math.max(0, firstInput - LEAD_IN_SECONDS), to: played };
  return spans.findLast(({ from, to }) => to - from >= FALSE_START_SECONDS) ?? spans.at(-1) ?? whole;
}
