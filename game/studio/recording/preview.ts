// A small picture of the frame that was last recorded.

import type { Frame, RecordingPlan } from "ridgeline";
import { isVideo, YUV_COLOR_SPACE } from "ridgeline/tools";
import { html } from "../../player/ui/dom.ts";

const LONGEST_SIDE = 960;
/** Decoding every frame would slow the recording. */
const EVERY_MS = 200;

export function createPreview({ format, width, height }: RecordingPlan) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const canvas = html("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const layout = { format: "I420", codedWidth: width, codedHeight: height, colorSpace: YUV_COLOR_SPACE } as const;
  let due = 0;

  async function show({ bytes }: Frame): Promise<void> {
    if (performance.now() < due) return;
    due = performance.now() + EVERY_MS;
    const picture = isVideo(format)
      ? new VideoFrame(bytes, { ...layout, timestamp: 0 })
      : await createImageBitmap(new Blob([bytes]));
    canvas.getContext("2d")!.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
  }
  return { canvas, show };
}
