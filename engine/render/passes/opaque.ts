// The visible instances of every opaque batch.

import { visibleRange } from "../../scene/culling.ts";
import { drawBatch } from "../draw-batch.ts";
import type { Frame } from "../frame.ts";

export function opaquePass(frame: Frame): void {
  for (const batch of frame.batches) if (!batch.blended) drawBatch(frame, visibleRange(batch, frame.view));
}
