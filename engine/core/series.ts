// Filters for evenly spaced samples. Beyond each end, the series holds its last value.

import type { Vec3 } from "./fields.ts";

export const series = <Value>(length: number, valueAt: (index: number) => Value): Value[] =>
  Array.from({ length }, (_, index) => valueAt(index));

export const mean = (values: readonly number[]): number => values.reduce((sum, each) => sum + each, 0) / values.length;

export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/** A Gaussian blur. `sigma` is in samples. */
export function smoothed(values: readonly number[], sigma: number): number[] {
  const radius = Math.ceil(3 * sigma);
  const weights = series(2 * radius + 1, (i) => Math.exp(-0.5 * ((i - radius) / sigma) ** 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  const at = (i: number) => values[Math.max(0, Math.min(values.length - 1, i))];
  return values.map(
    (_, centre) => weights.reduce((sum, weight, i) => sum + weight * at(centre + i - radius), 0) / total,
  );
}

export function smoothedPath(points: readonly Vec3[], sigma: number): Vec3[] {
  const coordinates = (axis: number) => points.map((point) => point[axis]);
  const [xs, ys, zs] = [0, 1, 2].map((axis) => smoothed(coordinates(axis), sigma));
  return xs.map((x, i) => [x, ys[i], zs[i]]);
}

/** A smooth curve that stays at about or above the values: each peak is widened, then blurred. */
export function envelope(values: readonly number[], sigma: number): number[] {
  const radius = Math.ceil(1.6 * sigma);
  const widened = values.map((_, i) => Math.max(...values.slice(Math.max(0, i - radius), i + radius + 1)));
  return smoothed(widened, sigma);
}
