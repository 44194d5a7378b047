// The far side of developers.ts: one frame's pixels in, a picture file or video planes out.

import { makeUpright, toYuv } from "./pixels.ts";
import { isVideo, type Plan } from "./plan.ts";

export type ToWorker = { plan: Plan; pixels: ArrayBuffer };
/** The pixels come back to be used again. */
export type FromWorker = { bytes: Uint8Array<ArrayBuffer>; pixels: ArrayBuffer } | { error: string };

let context: OffscreenCanvasRenderingContext2D | undefined;

async function develop({ plan: { format, width, height, quality }, pixels }: ToWorker) {
  if (isVideo(format)) return toYuv(new Uint32Array(pixels), width, height);
  makeUpright(new Uint32Array(pixels), width);
  // Kept in main memory: a canvas on the GPU would send the pixels there and back.
  context ??= new OffscreenCanvas(width, height).getContext("2d", { alpha: false, willReadFrequently: true })!;
  context.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  const blob = await context.canvas.convertToBlob({ type: `image/${format}`, quality });
  return new Uint8Array(await blob.arrayBuffer());
}

const send = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

/** Answers leave in the order that the frames came. */
let queue = Promise.resolve();

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  queue = queue
    .then(() => develop(data))
    .then((bytes) => send({ bytes, pixels: data.pixels }, [bytes.buffer, data.pixels]))
    .catch((error: Error) => send({ error: error.message }));
};
