// The level's demo reel: tracks that play above everything else, and only in its preview and in recordings.

import type { ClockState } from "../core/clock.ts";
import { reapplyEdits } from "../core/edits.ts";
import type { Track } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Inputs } from "../input/input-log.ts";
import { bindTrack, type Channel } from "./channel.ts";

export interface Reel {
  seconds: number;
  tracks: readonly Track[];
  /** What a game is given while the reel plays. Without it, what the user played. */
  inputs?: Inputs;
}

export const DEFAULT_REEL: Reel = { seconds: 20, tracks: [] };

interface Playing {
  time: number;
  channels: Channel[];
  clockBefore: ClockState;
}

const projector = perWorld(() => ({ reel: DEFAULT_REEL, playing: undefined as Playing | undefined }));

export const reelOf = (world: World): Reel => projector(world).reel;

/** The reel's time and channels while it is showing. */
export const playingReel = (world: World): Readonly<Playing> | undefined => projector(world).playing;

export function setReel(world: World, reel: Reel): void {
  const time = playingReel(world)?.time;
  stopReel(world);
  projector(world).reel = reel;
  if (time !== undefined) showReelAt(world, time);
}

/** Hands the scene to the reel, at that moment of it, until `stopReel`. */
export function showReelAt(world: World, time: number): void {
  const state = projector(world);
  state.playing ??= {
    time,
    channels: state.reel.tracks.map((track) => bindTrack(world, track, 0)),
    clockBefore: { ...world.clock },
  };
  state.playing.time = time;
  world.wake();
}

/** Gives the scene back as it was. */
export function stopReel(world: World): void {
  const state = projector(world);
  if (!state.playing) return;
  for (const { target } of state.playing.channels) target.write(target.original);
  reapplyEdits(world);
  Object.assign(world.clock, state.playing.clockBefore);
  state.playing = undefined;
  world.wake();
}
