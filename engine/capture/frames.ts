// Steps the world through a plan's frames. While one is drawn, the one before is read back and earlier ones are encoded.
// It waits on no animation frame or timer, so a hidden tab records at full speed.

import { trackReferences } from "../core/track.ts";
import type { World } from "../core/world.ts";
import type { Engine } from "../engine.ts";
import { createCaptureTarget } from "../gl/capture-target.ts";
import type { RenderTarget } from "../gl/render-target.ts";
import { loadFiles } from "../scene/budget.ts";
import { checkReferences } from "../level/references.ts";
import { reelOf, showReelAt } from "../animation/film.ts";
import { playingReel, stopReel } from "../animation/reel.ts";
import { needsOverlay } from "../systems/request-overlay.ts";
import { createEncoderPool, type EncoderPool } from "./encoder-pool.ts";
import { createOverlayCapture } from "./overlay.ts";
import { frameName, type Plan } from "./plan.ts";

export interface Frame {
  index: number;
  /** Such as "007.jpg". */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface FrameJob {
  engine: Engine;
  plan: Plan;
  /** Puts the world into the state that a frame shows. */
  pose(this: void, world: World, index: number): void | Promise<void>;
  signal?: AbortSignal;
}

const RESTORE_SECONDS = 30;
/** Give up on a frame that loses the context this many times in a row. */
const MAX_LOSSES = 3;

function contextRestored({ canvas, gl }: Engine, signal?: AbortSignal): Promise<void> | undefined {
  if (!gl.isContextLost()) return undefined;
  const deadline = AbortSignal.any([AbortSignal.timeout(RESTORE_SECONDS * 1000), ...(signal ? [signal] : [])]);
  return new Promise((resolve, reject) => {
    canvas.addEventListener("webglcontextrestored", () => resolve(), { once: true, signal: deadline });
    deadline.onabort = () =>
      reject(signal?.aborted ? signal.reason : new Error("The graphics device was lost, and did not come back."));
  });
}

/** Drawing may request a file that was not preloaded. The frame waits for it, and fails if the file does. */
async function drawLoaded(engine: Engine, target: RenderTarget): Promise<void> {
  const { assets } = engine.world;
  const { onError } = assets;
  const failures: unknown[] = [];
  assets.onError = (error) => failures.push(error);
  try {
    await assets.requestAll(() => engine.render(target));
  } finally {
    assets.onError = onError;
  }
  if (failures.length > 0) throw failures[0];
}

/** The frames from `first` on, until the end or until the context is lost. */
async function* renderUntilLoss({ engine, plan, pose, signal }: FrameJob, encoders: EncoderPool, first: number) {
  const { world, gl, canvas } = engine;
  const end = plan.start + plan.frames;
  const capture = createCaptureTarget(gl, plan);
  const captureOverlay = createOverlayCapture(world, plan);
  let wasLost = false;
  const lose = () => {
    wasLost = true;
    capture.release();
  };
  const isLost = () => wasLost || gl.isContextLost();
  canvas.addEventListener("webglcontextlost", lose);
  const encoding: Promise<Frame["bytes"]>[] = [];
  let readback: ReturnType<typeof capture.startReadback> | undefined;
  try {
    for (let drawn = first, index = first; index < end && !isLost(); drawn++) {
      signal?.throwIfAborted();
      if (engine.world !== world) throw new Error("The level changed, so the recording stopped.");
      if (drawn < end) {
        await pose(world, drawn);
        await drawLoaded(engine, capture.target);
      }
      const blendOverlay = drawn < end && plan.overlay && needsOverlay(world) ? await captureOverlay() : undefined;
      if (isLost()) return;
      const previous = readback;
      const read = drawn < end ? capture.startReadback() : undefined;
      readback =
        read &&
        ((pixels) => {
          read(pixels);
          blendOverlay?.(pixels);
        });
      if (previous) encoding.push(encoders.encode(previous));
      // A failure is thrown when that frame is awaited below.
      encoding.at(-1)?.catch(() => {});
      if (readback && encoding.length < encoders.capacity) continue;

      const bytes = await encoding.shift()!;
      // A context loss is reported late, so every frame in flight is discarded.
      if (isLost()) return;
      yield { index, name: frameName(plan, index++), bytes };
    }
  } catch (error) {
    if (!isLost() || signal?.aborted) throw error;
  } finally {
    canvas.removeEventListener("webglcontextlost", lose);
    capture.release();
  }
}

const recording = new WeakSet<Engine>();

/** Live play is paused until the last frame or until the caller stops, and then resumes as it was. */
export async function* renderFrames(job: FrameJob): AsyncGenerator<Frame> {
  const { engine, plan, signal } = job;
  if (recording.has(engine)) throw new Error("A recording is already under way.");
  const { world } = engine;
  const encoders = createEncoderPool(plan);
  const [clock, previewed] = [{ ...world.clock }, playingReel(world)?.time];
  const release = engine.hold();
  let edited = false;
  const unsubscribe = engine.on("edit", () => (edited = true));
  recording.add(engine);
  try {
    for (let next = plan.start, losses = 0; next < plan.start + plan.frames; losses++) {
      if (losses === MAX_LOSSES) throw new Error("The graphics device keeps failing. Try a smaller size.");
      signal?.throwIfAborted();
      await contextRestored(engine, signal);
      for await (const frame of renderUntilLoss(job, await encoders, next)) {
        if (edited) throw new Error("A setting or a file changed, so the recording stopped.");
        [next, losses] = [frame.index + 1, 0];
        yield frame;
      }
    }
  } finally {
    if (previewed === undefined) stopReel(world);
    else showReelAt(world, previewed);
    Object.assign(world.clock, clock);
    unsubscribe();
    recording.delete(engine);
    release();
    (await encoders).terminate();
  }
}

/** Loads the files that the reel's tracks name, so that a missing one is known before the first frame. */
export function loadReelFiles(world: World, signal?: AbortSignal): Promise<void> {
  return loadFiles(world, checkReferences(world, trackReferences(reelOf(world).tracks)), { signal });
}
