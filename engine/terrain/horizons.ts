// Horizon mapping. The horizon toward the sun gives a terrain's shadows at any elevation and exaggeration, and its
// average over all bearings gives ambient occlusion.

import { heightfieldFrom } from "../formats/heightfield.ts";
import { resample } from "../formats/resample.ts";
import type { Lattice, TerrainGeometry } from "../geometry/geometry.ts";

/** Larger terrains are lit from a copy of this size. */
const MAX_SIDE = 2048;
// prettier-ignore
const OCCLUSION_DIRECTIONS = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

export const lightMapScale = ({ columns, rows }: Lattice): number => Math.min(1, MAX_SIDE / Math.max(columns, rows));

/** Maps a slope, in units of `steepSlope`, to 0 to 1, with most of the precision near the horizontal. */
export const encodeSlope = (slope: number): number => Math.sqrt(slope / (1 + slope));

/**
 * Writes, for each sample, the greatest rise for each step toward (`dx`, `dz`) columns and rows. Lines are swept away
 * from that side, keeping the upper convex hull of the ground passed, which makes the whole linear in the samples.
 */
export function sweepHorizons({ columns, rows, heights }: Lattice, dx: number, dz: number, out: Float32Array): void {
  const alongRows = Math.abs(dx) >= Math.abs(dz);
  const [length, lines] = alongRows ? [columns, rows] : [rows, columns];
  const [stepStride, lineStride] = alongRows ? [1, columns] : [columns, 1];
  const [major, minor] = alongRows ? [dx, dz] : [dz, dx];
  const [first, stride] = major > 0 ? [(length - 1) * stepStride, -stepStride] : [0, stepStride];
  const drift = -minor / Math.abs(major);
  const shifts = Int32Array.from({ length }, (_, step) => Math.floor(step * drift));
  const hullSteps = new Int32Array(length);
  const hullHeights = new Float64Array(length);
  const lastLine = new Float32Array(length);

  const totalShift = shifts[length - 1];
  for (let line = Math.min(0, -totalShift) - 1; line < lines + Math.max(0, -totalShift); line++) {
    let top = -1;
    for (let step = 0; step < length; step++) {
      const across = line + shifts[step];
      if (across < -1 || across >= lines) continue;
      const fraction = step * drift - shifts[step];
      const along = first + step * stride;
      const near = heights[along + (across < 0 ? 0 : across) * lineStride];
      const height =
        near + (heights[along + (across + 1 < lines ? across + 1 : across) * lineStride] - near) * fraction;
      while (
        top > 0 &&
        (hullHeights[top] - height) * (step - hullSteps[top - 1]) <=
          (hullHeights[top - 1] - height) * (step - hullSteps[top])
      )
        top--;
      const rise = top < 0 || hullHeights[top] < height ? 0 : (hullHeights[top] - height) / (step - hullSteps[top]);
      hullSteps[++top] = step;
      hullHeights[top] = height;
      // The sample lies between this line and the last.
      if (across >= 0) out[along + across * lineStride] = rise + (lastLine[step] - rise) * fraction;
      lastLine[step] = rise;
    }
  }
}

/** Two bytes for each sample: the encoded horizon toward the sun, and the fraction of the sky that is hidden. */
export class LightMap {
  readonly lattice: Lattice;
  readonly data: Uint8Array;
  /** Rises whenever `data` changes. */
  revision = 0;
  /** The distance between this map's columns, and between its rows, over which a steep slope rises by 1. */
  readonly #cell: [number, number];
  readonly #rises: Float32Array;
  #bearing = "";
  #occluded = false;

  constructor({ lattice, aspect, steepSlope }: TerrainGeometry) {
    const ratio = lightMapScale(lattice);
    const [columns, rows] = [lattice.columns, lattice.rows].map((samples) => Math.max(2, Math.round(samples * ratio)));
    const { heights } =
      ratio < 1 ? resample(heightfieldFrom(lattice.columns, lattice.rows, lattice.heights), columns, rows) : lattice;
    this.lattice = { columns, rows, step: 1, heights };
    this.data = new Uint8Array(2 * columns * rows);
    this.#cell = [
      (steepSlope * (lattice.columns - 1)) / (columns - 1),
      (steepSlope * aspect * (lattice.rows - 1)) / (rows - 1),
    ];
    this.#rises = new Float32Array(columns * rows);
  }

  /** `east` and `south` are a horizontal direction toward the sun. */
  bakeHorizon(east: number, south: number): void {
    const angle = Math.atan2(east, south).toFixed(4);
    if (angle === this.#bearing) return;
    this.#bearing = angle;
    const perStep = this.#sweep(Math.sin(+angle) / this.#cell[0], Math.cos(+angle) / this.#cell[1]);
    const rises = this.#rises;
    for (let at = 0; at < rises.length; at++) this.data[2 * at] = (255 * encodeSlope(rises[at] * perStep) + 0.5) | 0;
  }

  bakeOcclusion(): void {
    if (this.#occluded) return;
    this.#occluded = true;
    const rises = this.#rises;
    const occlusion = new Float32Array(rises.length);
    for (const [dx, dz] of OCCLUSION_DIRECTIONS) {
      const perStep = this.#sweep(dx, dz);
      for (let at = 0; at < rises.length; at++) occlusion[at] += 1 - 1 / (1 + rises[at] * perStep);
    }
    for (let at = 0; at < rises.length; at++)
      this.data[2 * at + 1] = ((255 * occlusion[at]) / OCCLUSION_DIRECTIONS.length + 0.5) | 0;
  }

  /** Returns the factor from a rise for each step to units of `steepSlope`. */
  #sweep(dx: number, dz: number): number {
    sweepHorizons(this.lattice, dx, dz, this.#rises);
    this.revision++;
    return Math.max(Math.abs(dx), Math.abs(dz)) / Math.hypot(dx * this.#cell[0], dz * this.#cell[1]);
  }
}

const maps = new WeakMap<Lattice, LightMap>();

export function lightMapOf(geometry: TerrainGeometry): LightMap {
  const map = maps.get(geometry.lattice) ?? new LightMap(geometry);
  maps.set(geometry.lattice, map);
  return map;
}
