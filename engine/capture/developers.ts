// Workers that turn raw frames into picture files or video planes while the next frames are drawn.

import type { Plan } from "./plan.ts";
import type { FromWorker, ToWorker } from "./worker.ts";

export interface Developers {
  /** How many frames keep them all busy. */
  capacity: number;
  /** `fill` writes the frame's pixels. */
  develop(fill: (pixels: Uint8Array) => void): Promise<Uint8Array<ArrayBuffer>>;
  dismiss(): void;
}

const MAX_WORKERS = 6;

async function startWorker() {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const waiting: ((answer: FromWorker) => void)[] = [];
  let failure: FromWorker | undefined;
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => waiting.shift()?.(data);
  worker.onerror = ({ message }) => {
    failure = { error: message || "the encoder could not be loaded" };
    for (const answer of waiting.splice(0)) answer(failure);
  };
  const ask = (job: ToWorker) =>
    new Promise<FromWorker>((answer) => {
      if (failure) return answer(failure);
      waiting.push(answer);
      worker.postMessage(job, [job.pixels]);
    });
  return { worker, ask };
}

export async function hireDevelopers(plan: Plan): Promise<Developers> {
  const length = Math.max(1, Math.min(MAX_WORKERS, navigator.hardwareConcurrency - 1, plan.frames));
  const workers = await Promise.all(Array.from({ length }, startWorker));
  const spare: ArrayBuffer[] = [];
  let turn = 0;
  return {
    capacity: length + 2,
    async develop(fill) {
      const pixels = spare.pop() ?? new ArrayBuffer(4 * plan.width * plan.height);
      fill(new Uint8Array(pixels));
      const answer = await workers[turn++ % length].ask({ plan, pixels });
      if ("error" in answer) throw new Error(`A frame could not be encoded: ${answer.error}`);
      spare.push(answer.pixels);
      return answer.bytes;
    },
    dismiss: () => workers.forEach(({ worker }) => worker.terminate()),
  };
}
