// A worker of the encoder pool: one frame's pixels in, a picture file or video planes out.

import { expose, transfer } from "comlink";
import { flipRows, toYuv } from "./pixels.ts";
import { isVideo, type Plan } from "./plan.ts";

let context: OffscreenCanvasRenderingContext2D | undefined;

async function toPictureFile({ format, width, height, quality }: Plan, pixels: ArrayBuffer) {
  flipRows(new Uint32Array(pixels), width);
  // Kept in main memory: a canvas on the GPU would send the pixels there and back.
  context ??= new OffscreenCanvas(width, height).getContext("2d", { alpha: false, willReadFrequently: true })!;
  context.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  const blob = await context.canvas.convertToBlob({ type: `image/${format}`, quality });
  return new Uint8Array(await blob.arrayBuffer());
}

/** The pixel buffer is returned for reuse. */
async function encode(plan: Plan, pixels: ArrayBuffer) {
  const { format, width, height } = plan;
  const bytes = isVideo(format) ? toYuv(new Uint32Array(pixels), width, height) : await toPictureFile(plan, pixels);
  return transfer({ bytes, pixels }, [bytes.buffer, pixels]);
}

export type EncoderWorker = typeof encode;
expose(encode);
