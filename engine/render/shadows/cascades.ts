// Lays out cascaded shadow maps. The cascade of level n is a square in light space of radius 3^n, snapped to a grid that
// is fixed in the world, and a point picks its level by its distance from the eye. So no texel shifts as the camera
// moves or turns, and the layout depends on this frame alone.

import { vec3 } from "gl-matrix";
import { facing, heading } from "../../core/angles.ts";
import { toVec3, type Vec2, type Vec3 } from "../../core/fields.ts";
import type { Batch } from "../../scene/batch.ts";
import type { View } from "../../scene/camera.ts";
import { instanceRadius, nearestCaster, nearestDetail, totalExtentAlong } from "./casters.ts";

export const MAX_CASCADES = 6;
const RATIO = 3;
/** The last part of each level, which fades into the next. */
export const BLEND = 0.12;
/** The greatest ratio of farthest to nearest distance that MAX_CASCADES always covers. */
const MAX_SPAN = RATIO ** (MAX_CASCADES - 1 - 2 * BLEND);
/** A cascade moves in steps of this part of its radius, so it is seldom redrawn. USABLE is what that always leaves. */
const [SNAP, USABLE] = [1 / 4, 0.86];
/** Shadows end where the largest caster's radius is this part of half the view. */
const SMALLEST_VISIBLE = 1 / 100;
/** The first level ends within this many radii of a nearby caster, however large the others are. */
const DETAIL_RADII = 8;
/** In units. Without it, a speck that passes the eye would switch distant shadows off. */
const MIN_DETAIL_DISTANCE = 2;
/** The fitted cascade replaces a level even if it is this much larger, which often saves drawing every caster twice. */
const FIT_SLACK = 1.5;
/** In degrees. A slowly moving sun redraws the maps only when it has gone this far. */
const SUN_STEP = 1 / 64;

/** Right, up, and toward the sun. */
export type LightBasis = readonly [Vec3, Vec3, Vec3];

export interface Cascade {
  level: number;
  /** In light space. */
  centre: Vec2;
  radius: number;
}

export interface CascadeLayout {
  basis: LightBasis;
  /** The light-space z of depth 0, and the distance from there to depth 1. */
  depth: Vec2;
  cascades: Cascade[];
  /** A point's level is the logarithm of `radiusPerDistance` times its distance from `origin`, and at least `minLevel`. */
  origin: Vec3;
  radiusPerDistance: number;
  minLevel: number;
  /** The distance at which shadows have faded out. */
  far: number;
}

const snap = (value: number, step: number) => Math.round(value / step) * step;
const powerAbove = (value: number, base: number) => base ** Math.ceil(Math.log(value) / Math.log(base));

function lightBasis(toSun: Vec3, step: number): LightBasis {
  const [pitch, yaw] = facing(...toSun).map((angle) => snap(angle, step));
  return [heading(0, yaw + 90), heading(pitch + 90, yaw), heading(pitch, yaw)];
}

/** The smallest sphere around what is in view within a distance of 1 from `origin`. It lies `ahead` of it. */
function viewSphere({ perspective, eye, back, spread, focus }: View) {
  if (!perspective) return { origin: toVec3(vec3.scaleAndAdd([], eye, back, -focus)), ahead: 0, radius: 1 };
  const angle = Math.atan(Math.hypot(...spread));
  if (angle > Math.PI / 4) return { origin: eye, ahead: Math.cos(angle), radius: Math.sin(angle) };
  return { origin: eye, ahead: 0.5 / Math.cos(angle), radius: 0.5 / Math.cos(angle) };
}

/** A square around every caster. It is never so tight that a lone caster's shadow would have a hard edge. */
function fitCasters(casters: readonly Batch[], basis: LightBasis, smallest: number) {
  const extents = basis.map((axis) => totalExtentAlong(casters, axis));
  const [across, up, along] = extents.map(([low, high]) => (high - low) / 2);
  const centre = vec3.create();
  basis.forEach((axis, i) => vec3.scaleAndAdd(centre, centre, axis, (extents[i][0] + extents[i][1]) / 2));
  // Powers of two keep the depth range still while casters move.
  const half = powerAbove(2 * along, 2);
  return {
    centre: toVec3(centre),
    radius: powerAbove(Math.max(across, up, 1.5 * smallest) / USABLE, Math.SQRT2),
    depth: [snap(extents[2][0] + along, half / 2) + half, 2 * half] as const,
  };
}

/** How far from the eye shadows are drawn: while the largest caster's would show, if that leaves nearby ones sharp. */
function perspectiveReach({ eye, spread }: View, casters: readonly Batch[], largestRadius: number): number {
  const visibleTo = largestRadius / SMALLEST_VISIBLE / Math.min(...spread);
  // Small casters cannot reach the limit, which spares a visit to every instance.
  if (visibleTo <= MAX_SPAN * MIN_DETAIL_DISTANCE) return visibleTo;
  return Math.min(visibleTo, MAX_SPAN * Math.max(MIN_DETAIL_DISTANCE, nearestDetail(casters, eye, DETAIL_RADII)));
}

export function layOutCascades(view: View, casters: readonly Batch[], toSun: Vec3): CascadeLayout {
  const [basis, roundBasis] = [lightBasis(toSun, SUN_STEP), lightBasis(toSun, 1)];
  const radii = casters.map(instanceRadius).sort((a, b) => a - b);
  const fit = fitCasters(casters, basis, radii[0]);
  const { origin, ahead, radius: sphereRadius } = viewSphere(view);
  const radiusPerDistance = sphereRadius / USABLE;
  const levelAt = (distance: number) => Math.log(distance * radiusPerDistance) / Math.log(RATIO);

  const halfDiagonal = view.focus * Math.hypot(...view.spread);
  const reach = view.perspective ? perspectiveReach(view, casters, radii.at(-1)!) : 9 * halfDiagonal;
  const fitsAt = fit.radius / radiusPerDistance;
  const near = view.perspective
    ? Math.max(nearestCaster(casters, origin), Math.min(reach, fitsAt) / MAX_SPAN)
    : halfDiagonal / 2;
  const fits = fitsAt <= reach;

  function place(level: number, middle: Vec3, radius: number, nearby: Vec3): Cascade {
    // The grid turns with the sun about a point nearby; about the world's origin, its texels would race past. With the
    // sun at whole degrees, it is the same grid whichever point that is.
    const pivot = nearby.map((at) => snap(at, 4 * radius));
    const [x, y] = [0, 1].map((i) => {
      const phase = vec3.dot(pivot, roundBasis[i]) - vec3.dot(pivot, basis[i]);
      return snap(vec3.dot(middle, basis[i]) + phase, SNAP * radius) - phase;
    });
    return { level, centre: [x, y], radius };
  }

  const cascades: Cascade[] = [];
  const last = Math.ceil(fits ? levelAt(fitsAt / FIT_SLACK) : levelAt(reach));
  for (let level = Math.min(Math.ceil(levelAt(near)), fits ? last : Infinity); level <= last; level++) {
    const radius = RATIO ** level;
    const middle = toVec3(vec3.scaleAndAdd([], origin, view.back, (-ahead * radius) / radiusPerDistance));
    cascades.push(
      fits && level === last ? place(level, fit.centre, fit.radius, fit.centre) : place(level, middle, radius, origin),
    );
  }
  const far = fits ? Infinity : reach;
  return { basis, depth: fit.depth, cascades, origin, radiusPerDistance, minLevel: levelAt(near), far };
}
