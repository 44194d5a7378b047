// Picks the patches that a view needs, front to back.
//
// Each patch has a reach: the distance inside which its error would show. As the eye comes within it, the patch
// opens: its four children replace it, shaped exactly like it, and morph into their own shape. Reaches are nested,
// so a patch starts to open only when its parent and the uncles that it touches are fully open. Neighbours then
// differ by one level at most, and an edge that morphs by the less open of its two sides can neither crack nor pop.

import type { Vec3 } from "../core/fields.ts";
import { floats } from "../formats/typed-list.ts";
import { INSIDE, OUTSIDE, INTERSECTING, frustumTest } from "../scene/culling.ts";
import { PATCH_CELLS } from "../geometry/terrain/decimate.ts";
import type { Quadtree, LodLevel } from "../geometry/terrain/quadtree.ts";

/** Column, row, stride and morph, then the morphs of the west, east, north and south edges. 1 is the parent's shape. */
export const PATCH_FLOATS = 8;

/** A patch is fully open this many times nearer than its reach. */
const MORPH_SPAN = 1.11;
/** However rough the data, cells are not split below this many tolerances across, so cost follows the screen. */
const SMALLEST_CELL = 4;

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

function nestedReaches(
  levels: readonly LodLevel[],
  { scale: [wide, tall, deep], pixelsPerRadian, tolerance }: LodView,
): Float32Array[] {
  const reaches = levels.map(({ error }) => new Float32Array(error.length));
  for (let level = 1; level < levels.length; level++) {
    const { across, low, high, error } = levels[level];
    const size = PATCH_CELLS << level;
    const finest = (Math.max(wide, deep) * (1 << (level - 1))) / SMALLEST_CELL;
    const above = levels[level + 1];
    for (let at = 0; at < error.length; at++) {
      const own = (pixelsPerRadian * Math.min(finest, error[at] * tall)) / tolerance;
      const reach = (reaches[level][at] = Math.max(reaches[level][at], own));
      if (reach === 0 || !above) continue;
      const [x, z] = [at % across, Math.floor(at / across)];
      // The parent, then the uncle beside it, then the uncle above or below it.
      for (let kin = 0; kin < 3; kin++) {
        const kinX = (x + (kin === 1 ? 2 * (x & 1) - 1 : 0)) >> 1;
        const kinZ = (z + (kin === 2 ? 2 * (z & 1) - 1 : 0)) >> 1;
        if (kinX < 0 || kinZ < 0 || kinX >= above.across || kinZ >= above.down) continue;
        const kinAt = kinZ * above.across + kinX;
        // No point of this patch is farther than this from the other's box.
        const sideways = kin === 0 ? 0 : size * (kin === 1 ? wide : deep);
        const vertical = Math.max(0, above.low[kinAt] - low[at], high[at] - above.high[kinAt]) * tall;
        const nested = MORPH_SPAN * 1.001 * (reach + Math.sqrt(sideways * sideways + vertical * vertical));
        if (nested > reaches[level + 1][kinAt]) reaches[level + 1][kinAt] = nested;
      }
    }
  }
  return reaches;
}

/** A few for each terrain, since insets and split views differ. */
const remembered = new WeakMap<readonly LodLevel[], Map<string, Float32Array[]>>();
const REMEMBERED = 4;

function reachesFor(levels: readonly LodLevel[], lodView: LodView): Float32Array[] {
  const known = remembered.get(levels) ?? new Map<string, Float32Array[]>();
  const key = [...lodView.scale, lodView.pixelsPerRadian, lodView.tolerance].map((part) => part.toPrecision(6)).join();
  const reaches = known.get(key) ?? nestedReaches(levels, lodView);
  if (!known.has(key) && known.size >= REMEMBERED) known.clear();
  remembered.set(levels, known.set(key, reaches));
  return reaches;
}

/** PATCH_FLOATS for each patch. `border` holds those of them that lie on the border of the data. */
export const emptySelection = () => ({ patches: floats(), border: floats() });

export function selectPatches({ levels, maxResidual }: Quadtree, lodView: LodView): ReturnType<typeof emptySelection> {
  const { eye, scale, planes, base, water } = lodView;
  const reaches = reachesFor(levels, lodView);
  const selection = emptySelection();
  const patch = new Float32Array(PATCH_FLOATS);
  const box = new Float64Array(6);

  /** From 0, not split, to 1, split and done morphing. What lies off the data holds nothing back. */
  function openness(level: number, x: number, z: number): number {
    const tier = levels[level];
    if (!tier || x < 0 || z < 0 || x >= tier.across || z >= tier.down) return 1;
    const at = z * tier.across + x;
    const reach = reaches[level][at];
    if (reach === 0) return 0;
    const size = PATCH_CELLS << level;
    const east = Math.max(0, x * size - eye[0], eye[0] - (x + 1) * size) * scale[0];
    const up = Math.max(0, tier.low[at] - eye[1], eye[1] - tier.high[at]) * scale[1];
    const south = Math.max(0, z * size - eye[2], eye[2] - (z + 1) * size) * scale[2];
    const distance = lodView.distance ?? Math.sqrt(east * east + up * up + south * south);
    return Math.max(0, Math.min(1, (1 - distance / reach) / (1 - 1 / MORPH_SPAN)));
  }

  function visit(level: number, x: number, z: number, parentOpenness: number, parentSide: number): void {
    const { across, down, low, high } = levels[level];
    if (x >= across || z >= down) return;
    const size = PATCH_CELLS << level;
    const onBorder = x === 0 || z === 0 || x === across - 1 || z === down - 1;
    // A morphing patch has its parent's residuals.
    const lift = maxResidual * (2 << level);
    const bottom = onBorder ? base : Math.max(water, low[z * across + x] - lift);
    const top = Math.max(water, high[z * across + x] + lift);
    box[0] = (x + 0.5) * size;
    box[1] = (top + bottom) / 2;
    box[2] = (z + 0.5) * size;
    box[3] = box[5] = size / 2;
    box[4] = (top - bottom) / 2;
    const side = parentSide === INSIDE ? INSIDE : frustumTest(planes, box);
    if (side === OUTSIDE) return;

    const open = openness(level, x, z);
    if (open > 0) {
      const nearest = Number(eye[0] > box[0]) + 2 * Number(eye[2] > box[2]);
      for (let order = 0; order < 4; order++)
        visit(level - 1, 2 * x + ((order ^ nearest) & 1), 2 * z + ((order ^ nearest) >> 1), open, side);
      return;
    }
    patch[0] = x * size;
    patch[1] = z * size;
    patch[2] = 1 << level;
    patch.fill(1 - parentOpenness, 3);
    // Two edges face siblings, and the other two face uncles.
    patch[4 + (x & 1)] = 1 - Math.min(parentOpenness, openness(level + 1, (x >> 1) + 2 * (x & 1) - 1, z >> 1));
    patch[6 + (z & 1)] = 1 - Math.min(parentOpenness, openness(level + 1, x >> 1, (z >> 1) + 2 * (z & 1) - 1));
    for (let i = 0; i < PATCH_FLOATS; i++) {
      selection.patches.push(patch[i]);
      if (onBorder) selection.border.push(patch[i]);
    }
  }

  visit(levels.length - 1, 0, 0, 1, INTERSECTING);
  return selection;
}
