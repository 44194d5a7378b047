// A software renderer shades hidden fragments in full, so the part of the sky that a floor hides is worth leaving out.

import { mat4, vec3 } from "gl-matrix";
import { invertModelMatrix, type Batch } from "../../scene/batch.ts";
import type { View } from "../../scene/camera.ts";
import { meshOf } from "../../scene/geometry.ts";

const SEARCH_STEPS = 6;
/** In pixels, against rounding where the floor's edge is rasterised. */
const MARGIN = 2;

function isOccluder({ entities, geometry, material, blended, alpha }: Batch): boolean {
  const isSolid = !blended && alpha === "opaque" && material.draw === "triangles" && !material.shader;
  const shape = entities.length === 1 && isSolid && meshOf(geometry)?.shape;
  return shape === "plane" || shape === "box";
}

/** Whether the ray through a point of clip space enters the batch's box between the near and far planes. */
function coverageTest(batch: Batch, { viewProjection }: View) {
  const { min, max } = batch.geometry;
  const fromClip = invertModelMatrix(mat4.multiply([], viewProjection, batch.instance(0).model));
  return (x: number, y: number) => {
    const [near, far] = [-1, 1].map((z) => vec3.transformMat4([], [x, y, z], fromClip));
    let [enters, leaves] = [-Infinity, 1];
    for (let axis = 0; axis < 3; axis++) {
      const [low, high] = [min, max].map((side) => (side[axis] - near[axis]) / (far[axis] - near[axis]));
      [enters, leaves] = [Math.max(enters, Math.min(low, high)), Math.min(leaves, Math.max(low, high))];
    }
    return enters > 0 && enters <= leaves;
  };
}

/** The height in clip space below which one plane or box fills the view from side to side, or -1. */
export function occludedHeight(batches: readonly Batch[], view: View): number {
  const margin = (2 * MARGIN) / Math.min(view.viewport.width, view.viewport.height);
  let highest = -1;
  for (const batch of batches) {
    // One that is small for its distance cannot span the view, and a level may have thousands.
    const [x, y, z, ...halfExtent] = batch.box;
    const isLarge = 2 * vec3.length(halfExtent) > view.spread[0] * vec3.distance(view.eye, [x, y, z]);
    if (!isLarge || !isOccluder(batch)) continue;
    // Its outline is convex, so it fills any rectangle whose corners it covers.
    const covers = coverageTest(batch, view);
    const spans = (height: number) => covers(-1 - margin, height) && covers(1 + margin, height);
    if (!spans(-1 - margin)) continue;
    if (spans(1 + margin)) return 1;
    for (let step = 0, span = 1; step < SEARCH_STEPS; step++, span /= 2)
      if (spans(highest + span + margin)) highest += span;
  }
  return highest;
}
