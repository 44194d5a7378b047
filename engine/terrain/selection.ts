// Selects the patches that a view needs, front to back.
//
// Each patch has a split distance, inside which its error would exceed the tolerance. There its four children replace
// it, in exactly its shape, and geomorph into their own. Split distances are nested: a patch starts to split only when
// its parent, and the parent's neighbours that it touches, have finished. Adjacent patches then differ by one level at
// most, and an edge that morphs by the coarser of its two sides can neither crack nor pop.

import type { Vec3 } from "../core/fields.ts";
import { floats } from "../formats/typed-list.ts";
import { INSIDE, OUTSIDE, INTERSECTING, frustumTest } from "../scene/culling.ts";
import { PATCH_CELLS } from "../geometry/terrain/decimate.ts";
import type { Quadtree, LodLevel } from "../geometry/terrain/quadtree.ts";

/** Column, row, stride and morph, then the morphs of the west, east, north and south edges. 1 is the parent's shape. */
export const PATCH_FLOATS = 8;

/** A patch's children finish morphing at its split distance over this. */
const MORPH_SPAN = 1.11;
/** However rough the data, cells are not split below this many tolerances across, so cost follows the screen. */
const MIN_CELL = 4;

export interface LodView {
  /** In (column, height, row). */
  eye: Vec3;
  /** For an orthographic view, the one distance that everything is seen at. */
  distance?: number;
  /** World units for each column, unit of height and row. */
  scale: Vec3;
  /** Pixels across something one unit wide and one unit away. */
  pixelsPerRadian: number;
  /** The error allowed, in pixels. */
  tolerance: number;
  /** Frustum planes in (column, height, row). */
  planes: Float64Array;
  /** Walls go down to the first, and water covers the ground up to the second. */
  base: number;
  water: number;
}

function nestedSplitDistances(levels: readonly LodLevel[], { scale, pixelsPerRadian, tolerance }: LodView) {
  const [wide, tall, deep] = scale;
  const distances = levels.map(({ error }) => new Float32Array(error.length));
  for (let level = 1; level < levels.length; level++) {
    const { across, low, high, error } = levels[level];
    const size = PATCH_CELLS << level;
    const finest = (Math.max(wide, deep) * (1 << (level - 1))) / MIN_CELL;
    const above = levels[level + 1];
    for (let at = 0; at < error.length; at++) {
      const own = (pixelsPerRadian * Math.min(finest, error[at] * tall)) / tolerance;
      const splitDistance = (distances[level][at] = Math.max(distances[level][at], own));
      if (splitDistance === 0 || !above) continue;
      const [x, z] = [at % across, Math.floor(at / across)];
      // The parent, then its adjacent neighbour along x, then the one along z.
      for (let i = 0; i < 3; i++) {
        const coarseX = (x + (i === 1 ? 2 * (x & 1) - 1 : 0)) >> 1;
        const coarseZ = (z + (i === 2 ? 2 * (z & 1) - 1 : 0)) >> 1;
        if (coarseX < 0 || coarseZ < 0 || coarseX >= above.across || coarseZ >= above.down) continue;
        const coarse = coarseZ * above.across + coarseX;
        // No point of this patch is farther than this from the other's box.
        const sideways = i === 0 ? 0 : size * (i === 1 ? wide : deep);
        const vertical = Math.max(0, above.low[coarse] - low[at], high[at] - above.high[coarse]) * tall;
        const nested = MORPH_SPAN * 1.001 * (splitDistance + Math.sqrt(sideways * sideways + vertical * vertical));
        if (nested > distances[level + 1][coarse]) distances[level + 1][coarse] = nested;
      }
    }
  }
  return distances;
}

/** A few for each terrain, since insets and split views differ. */
const cache = new WeakMap<readonly LodLevel[], Map<string, Float32Array[]>>();
const CACHE_SIZE = 4;

function splitDistancesFor(levels: readonly LodLevel[], view: LodView): Float32Array[] {
  const cached = cache.get(levels) ?? new Map<string, Float32Array[]>();
  const key = [...view.scale, view.pixelsPerRadian, view.tolerance].map((part) => part.toPrecision(6)).join();
  const distances = cached.get(key) ?? nestedSplitDistances(levels, view);
  if (!cached.has(key) && cached.size >= CACHE_SIZE) cached.clear();
  cache.set(levels, cached.set(key, distances));
  return distances;
}

/** PATCH_FLOATS for each patch. `border` holds those of them that lie on the border of the data. */
export const emptySelection = () => ({ patches: floats(), border: floats() });

export function selectPatches({ levels, maxResidual }: Quadtree, view: LodView): ReturnType<typeof emptySelection> {
  const { eye, scale, planes, base, water } = view;
  const distances = splitDistancesFor(levels, view);
  const selection = emptySelection();
  const patch = new Float32Array(PATCH_FLOATS);
  const box = new Float64Array(6);

  /** From 0, not split, to 1, split and done morphing. Beyond the data it is 1, which constrains nothing. */
  function splitProgress(level: number, x: number, z: number): number {
    const lod = levels[level];
    if (!lod || x < 0 || z < 0 || x >= lod.across || z >= lod.down) return 1;
    const at = z * lod.across + x;
    const splitDistance = distances[level][at];
    if (splitDistance === 0) return 0;
    const size = PATCH_CELLS << level;
    const east = Math.max(0, x * size - eye[0], eye[0] - (x + 1) * size) * scale[0];
    const up = Math.max(0, lod.low[at] - eye[1], eye[1] - lod.high[at]) * scale[1];
    const south = Math.max(0, z * size - eye[2], eye[2] - (z + 1) * size) * scale[2];
    const distance = view.distance ?? Math.sqrt(east * east + up * up + south * south);
    return Math.max(0, Math.min(1, (1 - distance / splitDistance) / (1 - 1 / MORPH_SPAN)));
  }

  function visit(level: number, x: number, z: number, parentProgress: number, parentSide: number): void {
    const { across, down, low, high } = levels[level];
    if (x >= across || z >= down) return;
    const size = PATCH_CELLS << level;
    const onBorder = x === 0 || z === 0 || x === across - 1 || z === down - 1;
    // A morphing patch has its parent's residuals.
    const margin = maxResidual * (2 << level);
    // A dry basin may lie below the water, and below the foot of the walls.
    const bottom = Math.min(onBorder ? base : Infinity, low[z * across + x] - margin);
    const top = Math.max(water, high[z * across + x] + margin);
    box[0] = (x + 0.5) * size;
    box[1] = (top + bottom) / 2;
    box[2] = (z + 0.5) * size;
    box[3] = box[5] = size / 2;
    box[4] = (top - bottom) / 2;
    const side = parentSide === INSIDE ? INSIDE : frustumTest(planes, box);
    if (side === OUTSIDE) return;

    const progress = splitProgress(level, x, z);
    if (progress > 0) {
      const nearest = Number(eye[0] > box[0]) + 2 * Number(eye[2] > box[2]);
      for (let order = 0; order < 4; order++)
        visit(level - 1, 2 * x + ((order ^ nearest) & 1), 2 * z + ((order ^ nearest) >> 1), progress, side);
      return;
    }
    patch[0] = x * size;
    patch[1] = z * size;
    patch[2] = 1 << level;
    patch.fill(1 - parentProgress, 3);
    // Two edges face siblings, and the other two face the parent's neighbours.
    patch[4 + (x & 1)] = 1 - Math.min(parentProgress, splitProgress(level + 1, (x >> 1) + 2 * (x & 1) - 1, z >> 1));
    patch[6 + (z & 1)] = 1 - Math.min(parentProgress, splitProgress(level + 1, x >> 1, (z >> 1) + 2 * (z & 1) - 1));
    for (let i = 0; i < PATCH_FLOATS; i++) {
      selection.patches.push(patch[i]);
      if (onBorder) selection.border.push(patch[i]);
    }
  }

  visit(levels.length - 1, 0, 0, 1, INTERSECTING);
  return selection;
}
