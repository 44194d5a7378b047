// Edits to a reel's keyframes. Each gives a new reel, so undoing is keeping the old one.

import { vec3 } from "gl-matrix";
import { Animator } from "../components/animator.ts";
import { Chase } from "../components/chase.ts";
import { edit, isMuted, resetEdits } from "../core/edits.ts";
import type { Vec3 } from "../core/fields.ts";
import { property, type Property } from "../core/property.ts";
import type { Track } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { controlledCamera, poseProperties } from "../controls/controls.ts";
import type { Reel } from "../animation/reel.ts";
import { worldMatrix } from "../scene/transform.ts";
import { groundOf } from "../terrain/ground.ts";
import { fromRelative, toRelative } from "../terrain/relative.ts";

/** Keys nearer in time than this are the same keyframe. */
const NEAR = 0.005;

/** The position and target of the camera that the user steers; none if it chases something. */
export function cameraProperties(world: World): readonly Property[] {
  const camera = controlledCamera(world);
  return camera === undefined || world.has(camera, Chase) ? [] : poseProperties(world, camera);
}

/** Lets the reel's tracks for these play. The camera stays where it is. */
export function unmute(world: World, targets: readonly Property[]): void {
  for (const target of targets.filter((each) => isMuted(world, each, true))) {
    const value = target.read();
    resetEdits(world, target.path);
    if (cameraProperties(world).includes(target)) edit(world, target, value, true);
  }
}

/** An Animator's keys in scene time. The two beyond each end keep the curve's shape there. */
function unrolled(keys: Track["keys"], period: number, offset: number, seconds: number): Track["keys"] {
  const lap = period > 0 ? keys.filter(([time]) => time < keys[0][0] + period) : keys;
  const first = period > 0 ? Math.floor((offset - keys[0][0]) / period) - 2 : 0;
  const laps = period > 0 && lap.length > 1 ? Math.min(1000, Math.ceil(seconds / period) + 5) : 1;
  const all = Array.from({ length: laps }, (_, i) =>
    lap.map(([time, value]): Track["keys"][number] => [time - offset + (first + i) * period, value]),
  ).flat();
  return all.filter((_, i) => (all[i + 2]?.[0] ?? Infinity) > 0 && (all[i - 2]?.[0] ?? -Infinity) < seconds);
}

/** The reel with the flight of the camera's Animator as its own, where it leaves the camera to that. */
export function withCameraTracks(world: World, reel: Reel): Reel {
  const camera = controlledCamera(world);
  if (camera === undefined || !world.has(camera, Animator)) return reel;
  const { tracks, period, offset, enabled } = world.get(camera, Animator);
  const adopted = tracks.flatMap((track) => {
    const target = property(world, track.path, camera);
    const wanted = cameraProperties(world).includes(target) && !reel.tracks.some(({ path }) => path === target.path);
    return wanted ? [{ ...track, path: target.path, keys: unrolled(track.keys, period, offset, reel.seconds) }] : [];
  });
  return enabled && adopted.length > 0 ? { ...reel, tracks: [...adopted, ...reel.tracks] } : reel;
}

/** A property's value as that track would write it: relative, if the track is over a terrain. */
function keyValue(world: World, target: Property, { over, above }: Track): unknown {
  const ground = over === undefined ? undefined : groundOf(world, world.entity(over));
  if (!ground) return target.read();
  const point = vec3.transformMat4([], target.read() as Vec3, worldMatrix(world, world.parents[target.entity]));
  const [x, y, z] = toRelative(ground, [point[0], point[1], point[2]]);
  return [x, y - toRelative(ground, fromRelative(ground, [x, 0, z], above))[1], z];
}

function withKeys(reel: Reel, paths: readonly string[], change: (track: Track) => Track["keys"]): Reel {
  const tracks = reel.tracks.map((track) => (paths.includes(track.path) ? { ...track, keys: change(track) } : track));
  return { ...reel, tracks: tracks.filter(({ keys }) => keys.length > 0) };
}

/** The times at which any of these paths has a key, in order. */
export function keyTimes({ tracks }: Reel, paths: readonly string[]): number[] {
  const times = tracks.flatMap(({ path, keys }) => (paths.includes(path) ? keys.map(([time]) => time) : []));
  return [...new Set(times)].sort((a, b) => a - b);
}

/** Keys the paths at their present values, replacing any key at that time. */
export function addKeyframe(world: World, reel: Reel, paths: readonly string[], time: number): Reel {
  const fresh = paths.filter((path) => !reel.tracks.some((track) => track.path === path));
  const tracks = [...fresh.map((path) => ({ path, keys: [] })), ...reel.tracks];
  return withKeys({ ...reel, tracks }, paths, (track) => [
    ...track.keys.filter(([at]) => at < time - NEAR),
    [time, keyValue(world, property(world, track.path), track)],
    ...track.keys.filter(([at]) => at > time + NEAR),
  ]);
}

export const deleteKeyframe = (reel: Reel, paths: readonly string[], time: number): Reel =>
  withKeys(reel, paths, ({ keys }) => keys.filter(([at]) => at !== time));

/** The nearest time to `to` that a keyframe can move to: within the reel, and short of its neighbours. */
export function reachable(reel: Reel, paths: readonly string[], from: number, to: number): number {
  const times = keyTimes(reel, paths);
  const index = times.indexOf(from);
  const least = Math.max(0, (times[index - 1] ?? -Infinity) + 2 * NEAR);
  const most = Math.min(reel.seconds, (times[index + 1] ?? Infinity) - 2 * NEAR);
  return least > most ? from : Math.round(Math.max(least, Math.min(most, to)) * 1e4) / 1e4;
}

export const moveKeyframe = (reel: Reel, paths: readonly string[], from: number, to: number): Reel =>
  withKeys(reel, paths, ({ keys }) => keys.map(([at, value]) => [at === from ? to : at, value]));

/** With `stretch` the keys keep their share of the length; without, those past the end are kept out of sight. */
export function withLength(reel: Reel, seconds: number, stretch: boolean): Reel {
  const scale = stretch ? seconds / reel.seconds : 1;
  const paths = reel.tracks.map(({ path }) => path);
  const scaled = (time: number) => Number((time * scale).toPrecision(12));
  return withKeys({ ...reel, seconds }, paths, ({ keys }) => keys.map(([at, value]) => [scaled(at), value]));
}
