// The visible instances of every opaque batch.

import { visibleRange } from "../../scene/culling.ts";
import { drawBatch } from "../draw-batch.ts";
import type { Frame } from "../frame.ts";
import { skyPass } from "./sky.ts";

export function opaquePass(frame: Frame): void {
  // At a silhouette, translucent lines would otherwise blend with the last frame's pixels.
  if (frame.batches.some(({ material }) => material.wire && material.wireOpacity < 1)) skyPass(frame);
  for (const batch of frame.batches) if (!batch.blended) drawBatch(frame, visibleRange(batch, frame.view));
}
