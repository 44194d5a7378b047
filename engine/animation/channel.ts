// A track bound to its property: the piece that Animators and the reel both play.

import { mat4, vec3 } from "gl-matrix";
import { toVec3, withinLimits, type Vec3 } from "../core/fields.ts";
import { checked } from "../core/validation.ts";
import { property, type Property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { blendCurve, stepCurve, type Track } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { groundOf } from "../terrain/ground.ts";
import { fromRelative } from "../terrain/relative.ts";
import { currentWorldMatrix } from "../scene/transform.ts";

export interface Channel {
  target: Property;
  /** Its keys are relative to a terrain, so it plays after the tracks that may move that terrain. */
  relative: boolean;
  /** The time after which its keys have nothing new to give. */
  ends: number;
  /** Undefined while its terrain is loading. */
  valueAt(time: number): unknown;
}

function curveOf({ keys, curve = "smooth" }: Track, { field }: Property, period: number): (time: number) => unknown {
  const times = keys.map(([time]) => time);
  const values = keys.map(([, value]) => checked(field.schema, value));
  if (curve === "step" || !["number", "vector", "color"].includes(field.kind)) return stepCurve(times, values, period);
  const sample = blendCurve(
    times,
    values.map((value) => [value as number | number[]].flat()),
    period,
    curve === "smooth",
  );
  return (time) => {
    const elements = sample(time);
    for (let i = 0; i < elements.length; i++) elements[i] = withinLimits(field, elements[i]);
    return field.kind === "number" ? elements[0] : elements;
  };
}

function toParentSpace(world: World, entity: Entity, point: Vec3): Vec3 {
  const fromWorld = mat4.invert([], currentWorldMatrix(world, world.parents[entity]));
  return fromWorld ? toVec3(vec3.transformMat4([], point, fromWorld)) : point;
}

// Entities made from one template share their tracks, and so their curves.
const curves = new WeakMap<Track, { period: number; sample: (time: number) => unknown }>();

export function bindTrack(world: World, track: Track, period: number, self?: Entity): Channel {
  const target = property(world, track.path, self);
  let curve = curves.get(track);
  if (curve?.period !== period) curves.set(track, (curve = { period, sample: curveOf(track, target, period) }));
  const { sample } = curve;
  const { keys, over, above } = track;
  const ends = keys.length === 1 ? -Infinity : period > 0 ? Infinity : keys[keys.length - 1][0];
  if (over === undefined) return { target, relative: false, ends, valueAt: sample };

  const valueAt = (time: number) => {
    const terrain = world.find(over);
    const ground = terrain === undefined ? undefined : groundOf(world, terrain);
    return ground && toParentSpace(world, target.entity, fromRelative(ground, sample(time) as Vec3, above));
  };
  return { target, relative: true, ends, valueAt };
}
