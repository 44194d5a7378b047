// A take: notes the camera, the clock and whatever the user edits at each live frame, then bakes them into a reel.

import { vec3 } from "gl-matrix";
import { editedSettings } from "../core/edits.ts";
import type { Vec3 } from "../core/fields.ts";
import { property, type Property } from "../core/property.ts";
import type { Track } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { inputOf } from "../input/input.ts";
import { playedInputs } from "../input/input-log.ts";
import { animatedValue } from "../systems/animation.ts";
import type { Reel } from "../animation/reel.ts";
import { cameraProperties, unmute } from "./keyframes.ts";
import { thin } from "./thinning.ts";

export interface Take {
  seconds(this: void): number;
  /** Call it after each live frame, with that frame's real length. */
  note(this: void, seconds: number): void;
  /** Ends the take. The edits made during it become its tracks, so they are no longer the user's. */
  bake(this: void): Reel;
}

interface Watched {
  target: Property;
  /** From the frame at which it was first edited to the last frame. */
  values: unknown[];
  edits: string;
  touched: boolean;
}

/** How far a thinned curve may stray: as a share of the camera's distance to its target, or of a value's range. */
const CAMERA_TOLERANCE = 0.001;
const VALUE_TOLERANCE = 0.002;
const CLOCK_TOLERANCE = 0.002;

const rounded = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(rounded) : typeof value === "number" ? Number(value.toPrecision(8)) : value;

function trackOf(path: string, times: number[], values: unknown[], kept: number[], curve?: Track["curve"]): Track {
  return { path, ...(curve && { curve }), keys: kept.map((index) => [times[index], rounded(values[index])]) };
}

/** Both tracks keep the same moments, so that each is one keyframe to edit. */
function cameraTracks(targets: readonly Property[], times: number[], poses: Vec3[][]): Track[] {
  const reach = poses.reduce((least, [from, to]) => Math.min(least, vec3.distance(from, to)), Infinity);
  const joined = poses.map((pose) => pose.flat());
  const kept = thin(times, joined, CAMERA_TOLERANCE * reach, true);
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
  const range = vectors.reduce((most, each) => Math.max(most, ...each.map((x, i) => Math.abs(x - vectors[0][i]))), 0);
  return trackOf(path, times, values, thin(times, vectors, VALUE_TOLERANCE * range, false), "linear");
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

export function startTake(world: World): Take {
  const camera = cameraProperties(world);
  const [times, clock, poses] = [[] as number[], [] as number[], [] as Vec3[][]];
  const watched = new Map<string, Watched>();
  let elapsed = 0;

  function note(seconds: number): void {
    const time = Math.round((elapsed += seconds) * 1e4) / 1e4;
    if (time === times.at(-1)) return;
    const edits = editsByField(world);
    for (const [path, text] of edits) {
      if (watched.has(path) || camera.some((target) => target.path === path)) continue;
      watched.set(path, { target: property(world, path), values: [], edits: text, touched: times.length > 0 });
    }
    for (const [path, each] of watched) {
      each.touched ||= edits.get(path) !== each.edits;
      each.values.push(each.target.read());
    }
    times.push(time);
    clock.push(world.clock.time);
    poses.push(camera.map((target) => target.read() as Vec3));
  }

  /** What a property was at a scene time before the user first edited it. */
  function unedited(target: Property, time: number): unknown {
    const elements = target.overlaps.slice(1).map((path) => animatedValue(world, property(world, path), time));
    return elements.length > 0 ? elements : animatedValue(world, target, time);
  }

  function bake(): Reel {
    const touched = [...watched.values()].filter((each) => each.touched && each.target.alive());
    unmute(world, [...camera, ...touched.map(({ target }) => target)]);
    const edited = touched.map(({ target, values }) => {
      const before = clock.slice(0, times.length - values.length).map((time) => unedited(target, time));
      return editTrack(target, times, [...before, ...values]);
    });
    const ticks = clock.map((time) => [time]);
    const tracks = [
      ...(camera.length > 0 ? cameraTracks(camera, times, poses) : []),
      ...edited,
      trackOf("clock.time", times, clock, thin(times, ticks, CLOCK_TOLERANCE, false), "linear"),
    ];
    const isGame = Object.keys(inputOf(world).actions).length > 0;
    return { seconds: Math.max(0.1, times.at(-1)!), tracks, ...(isGame && { inputs: playedInputs(world) }) };
  }

  note(0);
  return { seconds: () => elapsed, note, bake };
}
