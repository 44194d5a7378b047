// Finds the most striking relief of a terrain, for a flight to be about.

import { vec3 } from "gl-matrix";
import { toVec3, type Vec2, type Vec3 } from "../core/fields.ts";
import { percentile, series } from "../core/series.ts";
import type { Ground } from "../terrain/ground.ts";
import { groundPoint } from "../terrain/places.ts";
import { blur } from "../geometry/terrain/dequantize.ts";

export interface Subject {
  summit: Vec3;
  /** How far the summit stands above its surroundings, and how far out they begin. */
  rise: number;
  radius: number;
  /** The middle of the land, weighted by height: what to have behind the subject. */
  centroid: Vec3;
  /** The middle and the breadth of the land, which may be far less than the terrain if it has a sea. */
  centre: Vec3;
  landSize: number;
  /** Points round the edge of the data, clockwise from above. */
  border: Vec3[];
  /** The terrain's longer side. */
  size: number;
  /** The distance between the file's samples. */
  sampleSpacing: number;
  /** The user chose it, and `summit` is their very point. */
  isChosen: boolean;
}

const SIDE = 96;
/** Radii, in cells of that side, over which a summit is compared with its surroundings. */
const SURROUNDINGS = 9;
const [LEAST_RADIUS, MOST_RADIUS] = [0.07, 0.3];

/** `chosen` is a column and row. */
export function subjectOf(ground: Ground, chosen?: Vec2): Subject {
  const { lattice, toWorld, displace } = ground;
  const { columns, rows, heights, subdivision = 1 } = lattice;
  const inWorld = (x: number, y: number, z: number) =>
    toVec3(vec3.transformMat4([], [x * (columns - 1), y, z * (rows - 1)], toWorld));
  const place = (cell: number) => [(cell % SIDE) / (SIDE - 1), Math.floor(cell / SIDE) / (SIDE - 1)];
  const coarse = new Float32Array(SIDE * SIDE).map((_, cell) => {
    const [x, z] = place(cell);
    return displace(heights[Math.round(z * (rows - 1)) * columns + Math.round(x * (columns - 1))]);
  });
  const peaks = blur(coarse.slice(), SIDE, SIDE, 1);
  const around = blur(blur(coarse.slice(), SIDE, SIDE, SURROUNDINGS), SIDE, SIDE, SURROUNDINGS);
  const low = coarse.reduce((least, height) => Math.min(least, height));

  // Score by prominence and height, and less near the border, where half of a summit is cut off.
  const scores = peaks.map((height, cell) => {
    const inside = Math.min(...place(cell).flatMap((along) => [along, 1 - along]));
    return (height - around[cell] + 0.35 * (height - low) + 1e-9) * Math.min(1, 0.35 + 5 * inside);
  });
  const best = scores.reduce((top, score, cell) => (score > scores[top] ? cell : top), 0);
  const points = Array.from(coarse, (height, cell) => inWorld(place(cell)[0], height, place(cell)[1]));
  const size = Math.max(
    vec3.distance(inWorld(0, 0, 0), inWorld(1, 0, 0)),
    vec3.distance(inWorld(0, 0, 0), inWorld(0, 0, 1)),
  );
  const middle = chosen ? groundPoint(ground, chosen) : points[best];
  const apart = (point: Vec3) => Math.hypot(point[0] - middle[0], point[2] - middle[2]) / size;
  const summit = chosen
    ? middle
    : points.filter((point) => apart(point) < 0.025).reduce((top, point) => (point[1] > top[1] ? point : top));
  const nearby = points.filter((point) => apart(point) < MOST_RADIUS).map(([, y]) => y);
  const rise = Math.max(0, summit[1] - percentile(nearby, 0.35));

  // The subject ends where the ground around it has, on average, come most of the way down.
  let radius = LEAST_RADIUS;
  for (; radius < (chosen ? LEAST_RADIUS : MOST_RADIUS); radius += 0.01) {
    const ring = points.filter((point) => Math.abs(apart(point) - radius) < 0.01);
    if (ring.reduce((sum, point) => sum + point[1], 0) / ring.length < summit[1] - 0.72 * rise) break;
  }

  const weights = coarse.map((height) => height - low + 1e-9);
  const total = weights.reduce((sum, weight) => sum + weight);
  const centroid = toVec3(
    points.reduce<vec3>((sum, point, cell) => vec3.scaleAndAdd(sum, sum, point, weights[cell] / total), [0, 0, 0]),
  );
  // The middle nine tenths of the land, so that a stray islet does not widen the view.
  const land = points.filter((_, cell) => coarse[cell] > low || coarse[best] === low);
  const [[west, east], [north, south]] = [0, 2].map((axis) => {
    const along = land.map((point) => point[axis]);
    return [percentile(along, 0.05), percentile(along, 0.95)];
  });
  const centre: Vec3 = [(west + east) / 2, inWorld(0.5, low, 0.5)[1], (north + south) / 2];
  const landSize = Math.max(east - west, south - north) / 0.9;
  const [corners, steps] = [
    [0, SIDE - 1, SIDE * SIDE - 1, SIDE * (SIDE - 1)],
    [1, SIDE, -1, -SIDE],
  ];
  const border = corners.flatMap((corner, side) => series(SIDE - 1, (i) => points[corner + i * steps[side]]));
  return {
    summit,
    rise,
    radius: radius * size,
    centroid,
    centre,
    landSize,
    border,
    size,
    sampleSpacing: (size * subdivision) / Math.max(columns, rows),
    isChosen: !!chosen,
  };
}
