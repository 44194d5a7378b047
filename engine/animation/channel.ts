// A track bound to its property: what Animators and the reel both play.

import { mat4, vec3 } from "gl-matrix";
import { toVec3, withinLimits, type Vec3 } from "../core/fields.ts";
import { checked } from "../core/validation.ts";
import { property, type Property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { blendCurve, loopTime, stepCurve, type Track } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { heightSurfaceOf } from "../terrain/height-surface.ts";
import { fromRelative } from "../terrain/relative.ts";
import { aboveGround } from "./clearance.ts";
import { currentWorldMatrix } from "../scene/transform.ts";

export interface Channel {
  target: Property;
  /** Its keys are relative to a terrain, so it plays after the tracks that may move that terrain. */
  relative: boolean;
  /** The time after which its value is constant. */
  ends: number;
  /** Undefined while its terrain is loading. */
  valueAt(time: number): unknown;
}

type Curve = (time: number) => unknown;

/** The track's value at any time, in the terms of its keys. A vector is the same array each time. */
export function curveOf({ keys, curve = "smooth" }: Track, { field }: Property, period: number): Curve {
  const times = keys.map(([time]) => time);
  const values = keys.map(([, value]) => checked(field.schema, value));
  if (curve === "step" || !["number", "vector", "color"].includes(field.kind)) return stepCurve(times, values, period);
  const vectors = values.map((value) => [value as number | number[]].flat());
  const sample = blendCurve(times, vectors, period, curve);
  return (time) => {
    const elements = sample(time);
    for (let i = 0; i < elements.length; i++) elements[i] = withinLimits(field, elements[i]);
    return field.kind === "number" ? elements[0] : elements;
  };
}

// Entities made from one template share their tracks, and so their curves.
const curves = new WeakMap<Track, { period: number; sample: Curve }>();

export function bindTrack(world: World, track: Track, period: number, self?: Entity): Channel {
  const target = property(world, track.path, self);
  let curve = curves.get(track);
  if (curve?.period !== period) curves.set(track, (curve = { period, sample: curveOf(track, target, period) }));
  const { sample } = curve;
  const { keys, over, above, clear } = track;
  const ends = keys.length === 1 ? -Infinity : period > 0 ? Infinity : keys[keys.length - 1][0];
  if (over === undefined && clear === undefined) return { target, relative: false, ends, valueAt: sample };

  const times = clear === undefined ? [] : keys.map(([time]) => time);
  const groundNamed = (name?: string) => {
    const terrain = name === undefined ? undefined : world.find(name);
    return terrain === undefined ? undefined : heightSurfaceOf(world, terrain);
  };
  const valueAt = (time: number) => {
    const [frame, obstacle] = [groundNamed(over), groundNamed(clear)];
    if (over !== undefined && !frame) return undefined;
    const toWorld = currentWorldMatrix(world, world.parents[target.entity]);
    const path = (at: number) =>
      frame
        ? fromRelative(frame, sample(at) as Vec3, above)
        : toVec3(vec3.transformMat4([], sample(at) as Vec3, toWorld));
    const point = obstacle ? aboveGround(obstacle, times, path, loopTime(time, times[0], period)) : path(time);
    const toParent = mat4.invert([], toWorld);
    return toParent ? toVec3(vec3.transformMat4([], point, toParent)) : point;
  };
  return { target, relative: true, ends, valueAt };
}
