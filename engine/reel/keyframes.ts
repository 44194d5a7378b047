// Edits to a reel's keyframes. Each gives a new reel, so undoing is keeping the old one.

import { curveOf } from "../animation/channel.ts";
import { clockTrack } from "../animation/film.ts";
import { type Reel } from "../animation/reel.ts";
import { edit, isMuted, resetEdits } from "../core/edits.ts";
import { property, type Property } from "../core/property.ts";
import type { Track } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { cameraProperties, editableTrack, keyValue, plannedTracks, withOwnCamera } from "./camera-tracks.ts";

/** Keys nearer in time than this are the same keyframe. */
const NEAR = 0.005;

/** Lets the reel's tracks for these play: their edits go back to its `baseEdits`. The camera stays where it is. */
export function unmute(world: World, { baseEdits = {} }: Reel, targets: readonly Property[]): void {
  for (const target of targets.filter((each) => isMuted(world, each, true))) {
    const value = target.read();
    resetEdits(world, target.path);
    if (cameraProperties(world).includes(target)) edit(world, target, value, true);
    for (const [path, base] of Object.entries(baseEdits))
      if (target.overlaps.includes(path)) edit(world, property(world, path), base);
  }
}

/** Cuts the tracks to the reel's length, so that no key out of sight shapes what is seen. */
function trimmed(world: World, reel: Reel): Reel {
  const tracks = reel.tracks.map((track) => {
    const { keys } = track;
    const ends = [...(keys[0][0] < 0 ? [0] : []), ...(keys.at(-1)![0] > reel.seconds ? [reel.seconds] : [])];
    if (ends.length === 0) return track;
    const sample = curveOf(track, property(world, track.path), 0);
    const inside = keys.filter(([time]) => time >= 0 && time <= reel.seconds && !ends.includes(time));
    const cuts = ends.map((time): Track["keys"][number] => [time, structuredClone(sample(time))]);
    return { ...track, keys: [...inside, ...cuts].sort(([a], [b]) => a - b) };
  });
  return { ...reel, tracks };
}

/** The keys that the timeline shows: the reel's own, and those of a flight that it leaves to the level. */
export const visibleKeys = (world: World, reel: Reel): Reel =>
  trimmed(world, { ...reel, tracks: [...plannedTracks(world, reel), ...reel.tracks] });

/** Changes the keys of some paths. Only a change to the camera's makes the flight the user's. */
function withKeys(world: World, before: Reel, paths: readonly string[], change: (track: Track) => Track["keys"]): Reel {
  const movesCamera = cameraProperties(world).some(({ path }) => paths.includes(path));
  const reel = trimmed(world, movesCamera ? withOwnCamera(world, before) : before);
  const added = paths.filter((path) => !reel.tracks.some((track) => track.path === path));
  const tracks = [...added.map((path) => editableTrack(world, { path, keys: [] })), ...reel.tracks].map((track) =>
    paths.includes(track.path) ? { ...track, keys: change(track) } : track,
  );
  return { ...reel, tracks: tracks.filter(({ keys }) => keys.length > 0) };
}

/** The times at which any of these paths has a key, in order. */
export function keyTimes({ tracks }: Reel, paths: readonly string[]): number[] {
  const times = tracks.flatMap(({ path, keys }) => (paths.includes(path) ? keys.map(([time]) => time) : []));
  return [...new Set(times)].sort((a, b) => a - b);
}

const currentValue = (world: World, track: Track) => keyValue(world, track, property(world, track.path).read());

/** Keys the paths at their present values, replacing any key at that time. */
export const addKeyframe = (world: World, reel: Reel, paths: readonly string[], time: number): Reel =>
  withKeys(world, reel, paths, (track) => [
    ...track.keys.filter(([at]) => at < time - NEAR),
    [time, currentValue(world, track)],
    ...track.keys.filter(([at]) => at > time + NEAR),
  ]);

/** Replaces all the keys of the paths with one, at their present values. */
export const clearKeyframes = (world: World, reel: Reel, paths: readonly string[], time: number): Reel =>
  withKeys(world, reel, paths, (track) => [[time, currentValue(world, track)]]);

export const deleteKeyframe = (world: World, reel: Reel, paths: readonly string[], time: number): Reel =>
  withKeys(world, reel, paths, ({ keys }) => keys.filter(([at]) => at !== time));

export const moveKeyframe = (world: World, reel: Reel, paths: readonly string[], from: number, to: number): Reel =>
  withKeys(world, reel, paths, ({ keys }) => keys.map(([at, value]) => [at === from ? to : at, value]));

/** The nearest time to `to` that a keyframe can move to: within the reel, and short of its neighbours. */
export function clampKeyTime(reel: Reel, paths: readonly string[], from: number, to: number): number {
  const times = keyTimes(reel, paths);
  const index = times.indexOf(from);
  const min = Math.max(0, (times[index - 1] ?? -Infinity) + 2 * NEAR);
  const max = Math.min(reel.seconds, (times[index + 1] ?? Infinity) - 2 * NEAR);
  return min > max ? from : Math.round(Math.max(min, Math.min(max, to)) * 1e4) / 1e4;
}

const isClock = ({ path }: Track) => path === "clock.time";

function stretched(world: World, reel: Reel, seconds: number): Reel {
  // The level's flight runs on scene time, so that is stretched with the rest.
  const needsClock = !reel.tracks.some(isClock) && plannedTracks(world, reel).length > 0;
  const tracks = [...reel.tracks, ...(needsClock ? [clockTrack(reel.seconds, 0, reel.seconds)] : [])];
  const scaled = (time: number) => Number(((time * seconds) / reel.seconds).toPrecision(12));
  return {
    ...reel,
    seconds,
    tracks: tracks.map((track) => ({ ...track, keys: track.keys.map(([at, value]) => [scaled(at), value]) })),
  };
}

/** Scene time goes on at its last rate, where its track would otherwise freeze the scene. */
function extendedClock(track: Track, seconds: number): Track {
  const [[before, from], [last, to] = [before, from]] = track.keys.slice(-2) as [number, number][];
  if (last >= seconds || to <= from) return track;
  return { ...track, keys: [...track.keys, [seconds, to + ((to - from) * (seconds - last)) / (last - before)]] };
}

/** With `stretch` the keys keep their share of the length. Without, they keep their times, and the reel is cut. */
export function withLength(world: World, reel: Reel, seconds: number, stretch: boolean): Reel {
  if (stretch) return stretched(world, reel, seconds);
  const tracks = reel.tracks.map((track) => (isClock(track) ? extendedClock(track, seconds) : track));
  return trimmed(world, { ...reel, seconds, tracks });
}
