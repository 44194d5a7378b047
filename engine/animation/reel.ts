// The reel: tracks that play above everything else, and only in its preview and in recordings.

import type { ClockState } from "../core/clock.ts";
import { reapplyEditsUnderReel, setBaseEdits } from "../core/edits.ts";
import type { Settings } from "../core/fields.ts";
import type { Track } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Inputs } from "../input/input-log.ts";
import { bindTrack, type Channel } from "./channel.ts";

export interface Reel {
  seconds: number;
  tracks: readonly Track[];
  /** What a game is given while the reel plays. Without it, what the user played. */
  inputs?: Inputs;
  /** How far play had come when the user made or chose this reel. A run begun after that is filmed instead. */
  chosenAt?: number;
  /** The length of the planned flight that it was made for. The film then keeps in step with that flight's length. */
  flightSeconds?: number;
  /** Edits that were there before the reel was made, and so do not mute its tracks. */
  baseEdits?: Settings;
}

export const DEFAULT_REEL: Reel = { seconds: 20, tracks: [] };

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

/** It stops any preview. */
export function setReel(world: World, reel: Reel): void {
  stopReel(world);
  stateOf(world).reel = reel;
  setBaseEdits(world, reel.baseEdits);
}

/** Lets a reel drive the scene, at that moment of it, until `stopReel`. One that is playing goes on. */
export function playReel(world: World, reel: Reel, time: number): void {
  const state = stateOf(world);
  state.playback ??= {
    reel,
    time,
    channels: reel.tracks.map((track) => bindTrack(world, track, 0)),
    clockBefore: { ...world.clock },
  };
  state.playback.time = time;
  world.wake();
}

/** Restores the scene as it was before `playReel`. */
export function stopReel(world: World): void {
  const state = stateOf(world);
  if (!state.playback) return;
  const targets = state.playback.channels.map(({ target }) => target);
  for (const target of targets) target.write(target.original);
  reapplyEditsUnderReel(world, targets);
  Object.assign(world.clock, state.playback.clockBefore);
  state.playback = undefined;
  world.wake();
}
