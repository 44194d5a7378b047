// Blended instances, back to front.

import type { Batch } from "../../scene/batch.ts";
import { rangesBackToFront } from "../../scene/culling.ts";
import { drawBatch } from "../draw-batch.ts";
import type { Frame } from "../frame.ts";

const hasBlendedParts = ({ geometry }: Batch) =>
  geometry.kind === "mesh" && geometry.mesh.model?.primitives.some(({ material }) => material.alphaMode === "blend");

export function transparentPass(frame: Frame): void {
  const blended = frame.batches.filter((batch) => batch.blended || hasBlendedParts(batch));
  // An empty draw keeps the resources of a batch that is out of view.
  for (const batch of blended) drawBatch(frame, { batch, instances: batch.instances, count: 0 }, undefined, true);
  for (const range of rangesBackToFront(blended, frame.view)) drawBatch(frame, range, undefined, true);
}
