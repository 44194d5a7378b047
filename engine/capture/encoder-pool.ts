// Workers that turn raw frames into picture files or video planes while the next frames are drawn.

import { transfer } from "comlink";
import { connect } from "../formats/remote-worker.ts";
import type { Plan } from "./plan.ts";
import type { EncoderWorker } from "./worker.ts";

export interface EncoderPool {
  /** How many frames in flight keep every worker busy. */
  capacity: number;
  /** `fill` writes the frame's pixels. */
  encode(fill: (pixels: Uint8Array) => void): Promise<Uint8Array<ArrayBuffer>>;
  terminate(): void;
}

const MAX_WORKERS = 6;

export async function createEncoderPool(plan: Plan): Promise<EncoderPool> {
  const length = Math.max(1, Math.min(MAX_WORKERS, navigator.hardwareConcurrency - 1, plan.frames));
  const start = async () =>
    connect<EncoderWorker>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), "worker");
  const workers = await Promise.all(Array.from({ length }, start));
  const spare: ArrayBuffer[] = [];
  let turn = 0;
  return {
    capacity: length + 2,
    async encode(fill) {
      const buffer = spare.pop() ?? new ArrayBuffer(4 * plan.width * plan.height);
      fill(new Uint8Array(buffer));
      const { bytes, pixels } = await workers[turn++ % length]
        .call((encode) => encode(plan, transfer(buffer, [buffer])))
        .catch((cause: Error) =>
          Promise.reject(new Error(`A frame could not be encoded: ${cause.message}`, { cause })),
        );
      spare.push(pixels);
      return bytes;
    },
    terminate: () => workers.forEach((worker) => worker.terminate()),
  };
}
