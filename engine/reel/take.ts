// A take: samples the camera, the clock and whatever the user edits at each live frame, then bakes them into a reel.

import { vec3 } from "gl-matrix";
import { MIN_REEL_SECONDS } from "../animation/film.ts";
import { type Reel } from "../animation/reel.ts";
import { editedSettings } from "../core/edits.ts";
import type { Vec3 } from "../core/fields.ts";
import { property, type Property } from "../core/property.ts";
import type { Track } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { playedInputs } from "../input/input-log.ts";
import { inputOf } from "../input/input.ts";
import { animatedValue } from "../systems/animation.ts";
import { playedSeconds } from "../timestep/runs.ts";
import { cameraProperties, flightOf, inTerrainFrame } from "./camera-tracks.ts";
import { reduceKeys } from "./key-reduction.ts";

interface Sampled {
  target: Property;
  /** From the frame at which it first had an edit to the last frame. */
  values: unknown[];
  edits: string;
  changed: boolean;
}

/** How far a reduced curve may stray: as a share of the camera's distance to its target, or of a value's range. */
const CAMERA_TOLERANCE = 0.001;
const VALUE_TOLERANCE = 0.002;
const CLOCK_TOLERANCE = 0.002;

const rounded = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(rounded) : typeof value === "number" ? Number(value.toPrecision(8)) : value;

function trackOf(path: string, times: number[], values: unknown[], kept: number[], curve?: Track["curve"]): Track {
  return { path, ...(curve && { curve }), keys: kept.map((index) => [times[index], values[index]]) };
}

/** Both tracks keep the same moments, so that each is one keyframe to edit. */
function cameraTracks(targets: readonly Property[], times: number[], poses: Vec3[][]): Track[] {
  const nearest = poses.reduce((min, [from, to]) => Math.min(min, vec3.distance(from, to)), Infinity);
  const joined = poses.map((pose) => pose.flat());
  const kept = reduceKeys(times, joined, CAMERA_TOLERANCE * nearest, "smooth");
  const column = (i: number) => poses.map((pose) => pose[i]);
  return targets.map(({ path }, i) => trackOf(path, times, column(i), kept));
}

/** A key press jumps, and a drag, which changes the value frame after frame, blends. */
function editTrack({ path, field }: Property, times: number[], values: unknown[]): Track {
  const texts = values.map((value) => JSON.stringify(value));
  const changes = [...texts.keys()].filter((index) => texts[index] !== texts[index - 1]);
  const dragged = changes.some((index, i) => i > 2 && changes[i - 2] === index - 2);
  if (!dragged || field.integer || !["number", "vector", "color"].includes(field.kind))
    return trackOf(path, times, values, changes, "step");
  const vectors = values.map((value) => [value].flat() as number[]);
  const range = vectors.reduce((max, each) => Math.max(max, ...each.map((x, i) => Math.abs(x - vectors[0][i]))), 0);
  return trackOf(path, times, values, reduceKeys(times, vectors, VALUE_TOLERANCE * range, "linear"), "linear");
}

/** The edits by the field that they belong to, as text. */
function editsByField(world: World): Map<string, string> {
  const found = new Map<string, string>();
  for (const [path, value] of Object.entries(editedSettings(world))) {
    const whole = path.split(".", 3).join(".");
    if (!/^clock\.|\.Controls\./.test(path)) found.set(whole, `${found.get(whole) ?? ""}${JSON.stringify(value)}`);
  }
  return found;
}

/** What a property was at a scene time before the user first edited it. */
function unedited(world: World, target: Property, time: number): unknown {
  const valueOf = (each: Property) => animatedValue(world, each, time, true);
  const elements = target.overlaps.slice(1).map((path) => valueOf(property(world, path)));
  return elements.length > 0 ? elements : valueOf(target);
}

export function startTake(world: World) {
  const camera = cameraProperties(world);
  const editsBefore = Object.entries(editedSettings(world));
  const [times, clock, poses] = [[] as number[], [] as number[], [] as Vec3[][]];
  const sampled = new Map<string, Sampled>();
  let elapsed = 0;

  /** Call it after each live frame, with that frame's real length. */
  function sample(seconds: number): void {
    const time = Math.round((elapsed += seconds) * 1e4) / 1e4;
    if (time === times.at(-1)) return;
    const edits = editsByField(world);
    for (const [path, text] of edits) {
      if (sampled.has(path) || camera.some((target) => target.path === path)) continue;
      sampled.set(path, { target: property(world, path), values: [], edits: text, changed: times.length > 0 });
    }
    for (const [path, each] of sampled) {
      each.changed ||= edits.get(path) !== each.edits;
      each.values.push(each.target.read());
    }
    times.push(time);
    clock.push(world.clock.time);
    poses.push(camera.map((target) => target.read() as Vec3));
  }

  /** The reel so far. The edits made during the take mute its tracks until they are passed to `unmute`. */
  function bake(): Reel {
    const changed = [...sampled.values()].filter((each) => each.changed && each.target.alive());
    const edited = changed.map(({ target, values }) => {
      const before = clock.slice(0, times.length - values.length).map((time) => unedited(world, target, time));
      return editTrack(target, times, [...before, ...values]);
    });
    // If the terrain moved during the take, the camera's path is only right in the world's frame.
    const moved = changed.some(
      ({ target }) =>
        /^(Transform|Mesh)$/.test(target.type.name) && world.nameOf(target.entity) === flightOf(world)?.terrain,
    );
    const flown = camera.length > 0 ? cameraTracks(camera, times, poses) : [];
    const ticks = clock.map((time) => [time]);
    const tracks = [
      ...(moved ? flown : flown.map((track) => inTerrainFrame(world, track))),
      ...edited,
      trackOf("clock.time", times, clock, reduceKeys(times, ticks, CLOCK_TOLERANCE, "linear"), "linear"),
    ];
    const base = editsBefore.filter(([path]) => changed.some(({ target }) => target.overlaps.includes(path)));
    const isGame = Object.keys(inputOf(world).actions).length > 0;
    return {
      seconds: Math.max(MIN_REEL_SECONDS, times.at(-1)!),
      tracks: tracks.map((track) => ({ ...track, keys: track.keys.map(([time, value]) => [time, rounded(value)]) })),
      ...(base.length > 0 && { baseEdits: Object.fromEntries(base) }),
      ...(isGame && { inputs: playedInputs(world), chosenAt: playedSeconds(world) }),
    };
  }

  sample(0);
  return { seconds: () => elapsed, sample, bake };
}
