// What a preview or a recording shows: the level's reel, or in a game the run that the user played.

import { Flight } from "../components/flight.ts";
import type { Track } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";
import { flightSeconds } from "../flight/length.ts";
import { playedInputs, type Inputs } from "../input/input-log.ts";
import { latestRun, playedSeconds } from "../timestep/runs.ts";
import { playingReel, playReel, storedReel, type Reel } from "./reel.ts";

export const MIN_REEL_SECONDS = 0.1;

/** A take saved without `chosenAt` is known by its inputs, which are the start of what was played. */
function takeEnd(inputs: Inputs, played: Inputs): number {
  const lists = Object.entries(inputs);
  // The last change may only let go of a control that was held as the take ended.
  const agrees = lists.every(([name, list]) => list.slice(0, -2).every((each, i) => each === played[name]?.[i]));
  return agrees ? Math.max(0, ...lists.map(([, list]) => list.at(-2) ?? 0)) : 0;
}

const fitted = new WeakMap<Reel, Reel>();

/** A reel that just plays the flight takes on its length. One that the user stretched keeps theirs, and the whole flight. */
function fittedToFlight(world: World, reel: Reel): Reel {
  const [camera] = world.query(Flight);
  const { seconds, tracks, flightSeconds: from } = reel;
  const to = from && camera !== undefined && flightSeconds(world, camera);
  if (!from || !to || to === from || tracks.some(({ path }) => path !== "clock.time")) return reel;
  if (fitted.get(reel)?.flightSeconds !== to) {
    const scaled = tracks.map((track): Track => ({
      ...track,
      keys: track.keys.map(([at, time]) => [at, ((time as number) * to) / from]),
    }));
    const isWhole = tracks.length === 0 && seconds === from;
    fitted.set(reel, { ...reel, seconds: isWhole ? to : seconds, tracks: scaled, flightSeconds: to });
  }
  return fitted.get(reel)!;
}

/** What is filmed: the stored reel, unless that replays other inputs and the user has begun a run since choosing it. */
export function reelOf(world: World): Reel {
  const [reel, playback] = [storedReel(world), playingReel(world)];
  if (playback) return playback.reel;
  const run = reel.inputs && latestRun(world);
  if (!run) return fittedToFlight(world, reel);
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

/** Shows that moment of the film, until `stopReel`. */
export const showReelAt = (world: World, time: number): void => playReel(world, reelOf(world), time);

/** A paused preview stops the reel and leaves its values in place. This is the moment that they show. */
export const pausedPreview = perWorld(() => ({ time: undefined as number | undefined }));

/** The moment of the film that is showing, if one is. */
export const reelTime = (world: World): number | undefined => playingReel(world)?.time ?? pausedPreview(world).time;
