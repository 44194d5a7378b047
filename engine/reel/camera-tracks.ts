// Whose flight a reel shows. With no camera tracks it is the level's, which is planned again whenever its terrain or
// style changes. With them it is the user's, and its keys are stored in the terrain's frame, so they move with it.

import { vec3 } from "gl-matrix";
import { curveOf } from "../animation/channel.ts";
import { DEFAULT_REEL, type Reel } from "../animation/reel.ts";
import { Animator } from "../components/animator.ts";
import { Chase } from "../components/chase.ts";
import { Controls } from "../components/controls.ts";
import { Flight } from "../components/flight.ts";
import { controlledCamera, poseProperties } from "../controls/controls.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { property, type Property } from "../core/property.ts";
import type { Track } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { worldMatrix } from "../scene/transform.ts";
import { groundOf } from "../terrain/ground.ts";
import { toRelative } from "../terrain/relative.ts";

const MAX_LAPS = 1000;

/** The position and target of the camera that the user steers; none if it chases something. */
export function cameraProperties(world: World): readonly Property[] {
  const camera = controlledCamera(world);
  return camera === undefined || world.has(camera, Chase) ? [] : poseProperties(world, camera);
}

const isCameraTrack = (world: World, { path }: Track) => cameraProperties(world).some((each) => each.path === path);

/** The Flight of the camera that the user steers. */
export function flightOf(world: World) {
  const camera = controlledCamera(world);
  return camera !== undefined && world.has(camera, Flight) ? world.get(camera, Flight) : undefined;
}

/** A point of the track's property, as a key of that track. */
export function keyValue(world: World, { path, over, above }: Track, value: unknown): unknown {
  const ground = over === undefined ? undefined : groundOf(world, world.entity(over));
  if (!ground) return value;
  const toWorld = worldMatrix(world, world.parents[property(world, path).entity]);
  return toRelative(ground, toVec3(vec3.transformMat4([], value as Vec3, toWorld)), above);
}

/** A camera track in the frame of the terrain that the level plans its flight over, if there is one. */
export function inTerrainFrame(world: World, track: Track): Track {
  const over = flightOf(world)?.terrain;
  if (!over || track.over !== undefined || !groundOf(world, world.entity(over))) return track;
  const relative: Track = { ...track, over, above: "base" };
  return { ...relative, keys: track.keys.map(([time, value]) => [time, keyValue(world, relative, value)]) };
}

/** The reel's times at which scene time passes any of `times`, which repeat with a period above 0. */
function reelTimesOf(times: number[], period: number, spans: number[], sceneTime: (time: number) => number) {
  return spans.slice(1).flatMap((end, i) => {
    const [from, to] = [sceneTime(spans[i]), sceneTime(end)];
    const first = period > 0 ? Math.floor((from - times[0]) / period) : 0;
    const length = period > 0 ? Math.min(MAX_LAPS, Math.ceil((to - from) / period) + 1) : 1;
    const passed = Array.from({ length }, (_, lap) => times.map((time) => time + (first + lap) * period)).flat();
    return passed
      .filter((time) => time > from && time <= to)
      .map((time) => spans[i] + ((end - spans[i]) * (time - from)) / (to - from));
  });
}

/** The level's flight as tracks in reel time, for whatever of the camera the reel leaves to it. */
export function plannedTracks(world: World, { seconds, tracks: own }: Reel): Track[] {
  const camera = controlledCamera(world);
  if (camera === undefined || !world.has(camera, Animator)) return [];
  const { tracks, period, offset, enabled } = world.get(camera, Animator);
  const clock = own.find(({ path }) => path === "clock.time");
  const clockAt = clock ? curveOf(clock, property(world, clock.path), 0) : (time: number) => time;
  const sceneTime = (time: number) => (clockAt(time) as number) + offset;
  const spans = [0, ...(clock?.keys.map(([time]) => time).filter((time) => time > 0 && time < seconds) ?? []), seconds];

  return tracks.flatMap((track) => {
    const target = property(world, track.path, camera);
    if (!enabled || !cameraProperties(world).includes(target) || own.some(({ path }) => path === target.path))
      return [];
    const sample = curveOf(track, target, period);
    const keyTimes = track.keys.map(([time]) => time);
    const passed = reelTimesOf(keyTimes, period, spans, sceneTime);
    const times = [...new Set([0, ...passed, seconds].map((time) => Number(time.toPrecision(10))))];
    return { ...track, path: target.path, keys: times.map((time) => [time, structuredClone(sample(sceneTime(time)))]) };
  });
}

/** A camera track as the user edits it: it never overshoots its keys, and its position stays above the ground. */
export function editableTrack(world: World, track: Track): Track {
  if (!isCameraTrack(world, track)) return track;
  const [position] = cameraProperties(world);
  const ground = world.get(position.entity, Controls).ground || flightOf(world)?.terrain;
  const curve = (track.curve ?? "smooth") === "smooth" ? "monotone" : track.curve;
  return { ...inTerrainFrame(world, track), curve, ...(ground && track.path === position.path && { clear: ground }) };
}

/** The reel with the flight that it shows as the user's own, ready for its keys to be edited. */
export const withOwnCamera = (world: World, reel: Reel): Reel => ({
  ...reel,
  tracks: [...plannedTracks(world, reel), ...reel.tracks].map((track) => editableTrack(world, track)),
});

/** The first of these that leaves the camera to a planned flight, or a plain reel of that flight. */
export function plannedReel(world: World, current: Reel, levels: Reel): Reel {
  const flight = flightOf(world);
  if (!flight) return current;
  const planned = [current, levels].find(({ tracks }) => !tracks.some((track) => isCameraTrack(world, track)));
  return planned ?? { ...DEFAULT_REEL, flightSeconds: DEFAULT_REEL.seconds };
}
