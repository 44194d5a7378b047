// The part of the screen that a terrain's patches can cover, as side-by-side rectangles.

import type { mat4 } from "gl-matrix";
import { PATCH_CELLS } from "../../geometry/terrain/decimate.ts";
import type { PlacedTerrain } from "../../terrain/placed-terrain.ts";
import { PATCH_FLOATS } from "../../terrain/selection.ts";
import type { Instances } from "../../gl/vertex-array.ts";

const BANDS = 16;

/** The left, bottom, right and top of each, in clip space. `margin` is added all round. */
export function screenBands(terrain: PlacedTerrain, toClip: mat4, patches: Instances, margin: number): Instances {
  const { geometry, water = -Infinity } = terrain;
  const m = toClip;
  const [bottoms, tops] = [new Float32Array(BANDS).fill(1), new Float32Array(BANDS).fill(-1)];
  for (let at = 0; at < patches.count * PATCH_FLOATS; at += PATCH_FLOATS) {
    const [column, row, stride] = patches.data.subarray(at, at + 3);
    const size = PATCH_CELLS * stride;
    const { across, low, high } = geometry.levels[Math.log2(stride)];
    const patch = (row / size) * across + column / size;
    const residual = 2 * stride * geometry.maxResidual;
    let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let corner = 0; corner < 8; corner++) {
      const x = Math.min(geometry.max[0], column + (corner & 1) * size);
      const y = corner & 2 ? Math.max(water, high[patch] + residual) : low[patch] - residual;
      const z = Math.min(geometry.max[2], row + (corner >> 2) * size);
      const w = m[3] * x + m[7] * y + m[11] * z + m[15];
      // A box that reaches behind the eye has no bounds on the screen.
      if (w <= 0) return { data: Float32Array.of(-1, -1, 1, 1), stride: 4, count: 1 };
      const clipX = (m[0] * x + m[4] * y + m[8] * z + m[12]) / w;
      const clipY = (m[1] * x + m[5] * y + m[9] * z + m[13]) / w;
      left = Math.min(left, clipX);
      right = Math.max(right, clipX);
      bottom = Math.min(bottom, clipY);
      top = Math.max(top, clipY);
    }
    const last = Math.min(BANDS - 1, ((right + margin + 1) / 2) * BANDS);
    for (let band = Math.max(0, Math.floor(((left - margin + 1) / 2) * BANDS)); band <= last; band++) {
      bottoms[band] = Math.min(bottoms[band], bottom - margin);
      tops[band] = Math.max(tops[band], top + margin);
    }
  }
  const rectangles = Array.from(tops).flatMap((top, band) =>
    top > bottoms[band]
      ? [(2 * band) / BANDS - 1, Math.max(-1, bottoms[band]), (2 * band + 2) / BANDS - 1, Math.min(1, top)]
      : [],
  );
  return { data: new Float32Array(rectangles), stride: 4, count: rectangles.length / 4 };
}
