// Blended instances, back to front.

import { rangesBackToFront } from "../../scene/culling.ts";
import { drawBatch } from "../draw-batch.ts";
import type { Frame } from "../frame.ts";

export function transparentPass(frame: Frame): void {
  const blended = frame.batches.filter((batch) => batch.blended);
  // An empty draw keeps the resources of a batch that is out of view.
  for (const batch of blended) drawBatch(frame, { batch, instances: batch.instances, count: 0 });
  for (const range of rangesBackToFront(blended, frame.view)) drawBatch(frame, range);
}
