// The reel: tracks that play above everything else, and only in its preview and in recordings.

import type { ClockState } from "../core/clock.ts";
import { reapplyEdits, setBaseEdits } from "../core/edits.ts";
import type { Settings } from "../core/fields.ts";
import type { Track } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";
import { playedInputs, type Inputs } from "../input/input-log.ts";
import { latestRun, playedSeconds } from "../timestep/runs.ts";
import { bindTrack, type Channel } from "./channel.ts";

export interface Reel {
  seconds: number;
  tracks: readonly Track[];
  /** What a game is given while the reel plays. Without it, what the user played. */
  inputs?: Inputs;
  /** How far play had come when the user made or chose this reel. A run begun after that is filmed instead. */
  chosenAt?: number;
  /** Edits that were there before the reel was made, and so do not mute its tracks. */
  baseEdits?: Settings;
}

export const DEFAULT_REEL: Reel = { seconds: 20, tracks: [] };
export const MIN_REEL_SECONDS = 0.1;

interface Playback {
  reel: Reel;
  time: number;
  channels: Channel[];
  clockBefore: ClockState;
}

const stateOf = perWorld(() => ({ reel: DEFAULT_REEL, playback: undefined as Playback | undefined }));

/** The reel's time and channels while it is showing. */
export const playingReel = (world: World): Readonly<Playback> | undefined => stateOf(world).playback;

/** The level's reel, as it is saved. */
export const storedReel = (world: World): Reel => stateOf(world).reel;

/** A take saved without `chosenAt` is known by its inputs, which are the start of what was played. */
function takeEnd(inputs: Inputs, played: Inputs): number {
  const lists = Object.entries(inputs);
  // The last change may only let go of a control that was held as the take ended.
  const agrees = lists.every(([name, list]) => list.slice(0, -2).every((each, i) => each === played[name]?.[i]));
  return agrees ? Math.max(0, ...lists.map(([, list]) => list.at(-2) ?? 0)) : 0;
}

/** What is filmed: the stored reel, unless that replays other inputs and the user has begun a run since choosing it. */
export function reelOf(world: World): Reel {
  const { reel, playback } = stateOf(world);
  if (playback) return playback.reel;
  const run = reel.inputs && latestRun(world);
  if (!run) return reel;
  const inputs = playedInputs(world);
  if (run.from < (reel.chosenAt ?? takeEnd(reel.inputs!, inputs))) return reel;
  const seconds = Math.max(MIN_REEL_SECONDS, run.to - run.from);
  return { seconds, tracks: [clockTrack(seconds, run.from, run.to)], inputs, chosenAt: playedSeconds(world) };
}

/** Runs scene time steadily between two values. */
export const clockTrack = (seconds: number, from: number, to: number): Track => ({
  path: "clock.time",
  curve: "linear",
  keys: [
    [0, from],
    [seconds, to],
  ],
});

export function setReel(world: World, reel: Reel): void {
  const time = playingReel(world)?.time;
  stopReel(world);
  stateOf(world).reel = reel;
  setBaseEdits(world, reel.baseEdits);
  if (time !== undefined) showReelAt(world, time);
}

/** Lets the reel drive the scene, at that moment of it, until `stopReel`. */
export function showReelAt(world: World, time: number): void {
  const state = stateOf(world);
  const reel = reelOf(world);
  state.playback ??= {
    reel,
    time,
    channels: reel.tracks.map((track) => bindTrack(world, track, 0)),
    clockBefore: { ...world.clock },
  };
  state.playback.time = time;
  world.wake();
}

/** Restores the scene as it was before `showReelAt`. */
export function stopReel(world: World): void {
  const state = stateOf(world);
  if (!state.playback) return;
  for (const { target } of state.playback.channels) target.write(target.original);
  reapplyEdits(world);
  Object.assign(world.clock, state.playback.clockBefore);
  state.playback = undefined;
  world.wake();
}
