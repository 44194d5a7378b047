// Resamples heightfields onto one grid. Each fills only the samples that the earlier ones left empty.
import { resample } from "./resample.ts";
import type { Heightfield } from "./types.ts";
import { boundsIn, forEachSpan, type Grid, sourceStep } from "./warp.ts";

type Source = Heightfield & Grid;

/** Source positions this close to a sample are on it. */
const ON_SAMPLE = 1e-3;
/** Below this many source cells to a target cell, bilinear facets would show in the shading. */
const CUBIC_BELOW = 0.75;
/** From this many on, bilinear sampling would skip source samples, so they are averaged first. */
const AVERAGE_FROM = 2;

function catmullRom(p0: number, p1: number, p2: number, p3: number, t: number): number {
  return p1 + 0.5 * t * (p2 - p0 + t * (2 * p0 - 5 * p1 + 4 * p2 - p3 + t * (3 * (p1 - p2) + p3 - p0)));
}

function bicubic(heights: Float32Array, width: number, at: number, s: number, t: number): number {
  const row = (i: number) => catmullRom(heights[i - 1], heights[i], heights[i + 1], heights[i + 2], s);
  return catmullRom(row(at - width), row(at), row(at + width), row(at + 2 * width), t);
}

/** The bilinear sum over those of the four samples that exist, and their weight. */
function partialSample({ heights, width, height }: Source, x: number, y: number): [sum: number, weight: number] {
  let [sum, weight] = [0, 0];
  for (let row = Math.max(0, Math.floor(y)); row < Math.min(height, y + 1); row++) {
    for (let column = Math.max(0, Math.floor(x)); column < Math.min(width, x + 1); column++) {
      const value = heights[row * width + column];
      if (Number.isNaN(value)) continue;
      const share = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
      sum += share * value;
      weight += share;
    }
  }
  return [sum, weight];
}

export function createHeightCanvas(grid: Grid) {
  const out = new Float32Array(grid.width * grid.height).fill(NaN);
  /** Samples just beyond a tile's rim. The neighbouring tile adds the rest of their weight, so there is no seam. */
  const rim = new Map<number, [sum: number, weight: number]>();

  function addPartial(source: Source, scale: number, index: number, x: number, y: number): void {
    const [sum, weight] = partialSample(source, x, y);
    if (weight < ON_SAMPLE) return;
    const isInside = x >= 0 && y >= 0 && x <= source.width - 1 && y <= source.height - 1;
    const [earlierSum, earlierWeight] = (!isInside && rim.get(index)) || [0, 0];
    const total: [number, number] = [earlierSum + scale * sum, earlierWeight + weight];
    if (total[1] > (isInside ? 0.5 : 1 - ON_SAMPLE)) out[index] = total[0] / total[1];
    else if (!isInside) rim.set(index, total);
  }

  /** Heights are multiplied by `scale`. */
  function drawUnder(tile: Source, scale: number): void {
    const [left, top, right, bottom] = boundsIn(grid, tile);
    const step = sourceStep(grid, tile, [(left + right) / 2, (top + bottom) / 2]);
    const [columns, rows] = [tile.width, tile.height].map((side, axis) =>
      step[axis] < AVERAGE_FROM ? side : Math.min(side, Math.ceil((side - 1) / step[axis]) + 1),
    );
    const source = resample(tile, columns, rows) as Source;
    const { heights, width, height, min, max } = source;
    const cubic = Math.min(...step) < CUBIC_BELOW;

    function copy(index: number, count: number, column: number, row: number): void {
      if (row < 0 || row >= height) return;
      const offset = row * width + column;
      for (let i = Math.max(0, -column), end = Math.min(count, width - column); i < end; i++)
        if (Number.isNaN(out[index + i])) out[index + i] = scale * heights[offset + i];
    }

    function interpolate(index: number, count: number, x: number, y: number, dx: number, dy: number): void {
      for (const end = index + count; index < end; index++, x += dx, y += dy) {
        if (!Number.isNaN(out[index])) continue;
        let value = NaN;
        if (x >= 0 && y >= 0 && x < width - 1 && y < height - 1) {
          const column = x | 0;
          const row = y | 0;
          const at = row * width + column;
          // The clamp keeps the cubic's overshoot from digging below a flat sea.
          if (cubic && column > 0 && row > 0 && column < width - 2 && row < height - 2)
            value = Math.min(max, Math.max(min, bicubic(heights, width, at, x - column, y - row)));
          if (Number.isNaN(value)) {
            const north = heights[at] + (heights[at + 1] - heights[at]) * (x - column);
            const south = heights[at + width] + (heights[at + width + 1] - heights[at + width]) * (x - column);
            value = north + (south - north) * (y - row);
          }
        }
        if (!Number.isNaN(value)) out[index] = scale * value;
        else if (x > -1 && y > -1 && x < width && y < height) addPartial(source, scale, index, x, y);
      }
    }

    forEachSpan(grid, source, (index, count, x, y, dx, dy) => {
      const offsets = [x - Math.round(x), y - Math.round(y), (dx - 1) * count, dy * count];
      if (offsets.every((offset) => Math.abs(offset) < ON_SAMPLE)) copy(index, count, Math.round(x), Math.round(y));
      else interpolate(index, count, x, y, dx, dy);
    });
  }

  /** 1 for each sample that has a height so far. */
  function filled(): Uint8Array {
    const mask = new Uint8Array(out.length);
    for (let i = 0; i < out.length; i++) mask[i] = Number.isNaN(out[i]) ? 0 : 1;
    return mask;
  }

  /** Fills the samples at the mosaic's outer rim. */
  function finish(): void {
    // A quarter is the weight at the outer corner of a tile's corner cell.
    for (const [index, [sum, weight]] of rim) if (Number.isNaN(out[index]) && weight >= 0.25) out[index] = sum / weight;
  }
  return { heights: out, drawUnder, filled, finish };
}
