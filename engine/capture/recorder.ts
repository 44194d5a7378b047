// The one recorder, for the page and the command line. It steps the clock, so a slow machine gives the same frames.

import { Clock } from "../core/clock.ts";
import { checked } from "../core/validation.ts";
import type { World } from "../core/world.ts";
import type { Engine } from "../engine.ts";
import { maxCaptureSide } from "../gl/capture-target.ts";
import { reelOf, showReelAt } from "../animation/film.ts";
import { stopReel } from "../animation/reel.ts";
import { blobOutput, type Chunk, type Output } from "./outputs.ts";
import { isVideo, planRecording, type Plan, type RecordingSettings } from "./plan.ts";
import { hasSound, Soundtrack, type SampleSink } from "./soundtrack.ts";
import { loadReelFiles, renderFrames, type Frame } from "./frames.ts";

export interface RecordingProgress {
  /** Frames finished, of `frames`. */
  done: number;
  frames: number;
  /** Undefined until two frames have been timed. */
  secondsLeft?: number;
  /** The latest, for a preview. Its bytes are a picture file, or for video I420 planes. */
  frame?: Frame;
}

export interface RecordOptions extends RecordingSettings {
  /** Aborting rejects with the signal's reason, and aborts the output's stream. */
  signal?: AbortSignal;
  onProgress?: (progress: RecordingProgress) => void;
}

export interface StillOptions extends Omit<
  RecordOptions,
  "fps" | "start" | "frames" | "seconds" | "sound" | "filmSeconds" | "onProgress"
> {
  /** "png" by default. */
  format?: "png" | "jpeg";
  /** The scene's time, or with `reel` the reel's. Without either, the scene as it stands. */
  time?: number;
  /** Gives the frame that a recording has. */
  reel?: boolean;
}

/** The time left is estimated from this many of the latest frames. */
const TIMING_WINDOW = 100;

/** Waits for the level that was last asked for. If that fails, the running one is recorded. */
async function levelSettled(engine: Engine): Promise<void> {
  for (let awaited; awaited !== engine.ready;) await (awaited = engine.ready).catch(() => {});
}

/** The settings with their defaults filled in. It rejects, saying what would work, if they cannot work here. */
export async function checkRecording(engine: Engine, settings: RecordingSettings = {}): Promise<Plan> {
  await levelSettled(engine);
  const plan = planRecording(settings, reelOf(engine.world).seconds);
  plan.sound &&= isVideo(plan.format) && hasSound(engine.world);
  const { width, height, supersample } = plan;
  const maxSide = maxCaptureSide(engine.gl);
  if (Math.max(width, height) * supersample > maxSide) {
    const fitting = [2, 1].find((factor) => Math.max(width, height) * factor <= maxSide);
    const advice = fitting ? `Supersampling ${fitting} would work.` : "Choose a smaller size.";
    throw new Error(
      `This device draws at most ${maxSide} pixels a side, not ${width * supersample}x${height * supersample}. ${advice}`,
    );
  }
  if (isVideo(plan.format)) await (await import("./video.ts")).chooseCodec(plan);
  return plan;
}

async function* reelFrames(
  engine: Engine,
  plan: Plan,
  { signal, onProgress }: RecordOptions,
  writeSound?: SampleSink,
): AsyncGenerator<Frame> {
  const { frames, fps, start } = plan;
  const times: number[] = [];
  await loadReelFiles(engine.world, signal);
  onProgress?.({ done: 0, frames });
  const soundtrack = writeSound && new Soundtrack(engine.world, plan, writeSound, signal);
  async function pose(world: World, index: number) {
    await soundtrack?.advanceTo(index);
    showReelAt(world, index / fps);
  }
  for await (const frame of renderFrames({ engine, plan, signal, pose })) {
    yield frame;
    if (times.push(performance.now()) > TIMING_WINDOW) times.shift();
    const done = frame.index + 1 - start;
    // Inside the loop, because live play resumes when that ends.
    if (done === frames) await soundtrack?.finish();
    const secondsPerFrame = (times[times.length - 1] - times[0]) / 1000 / (times.length - 1);
    onProgress?.({
      done,
      frames,
      frame,
      secondsLeft: times.length > 1 ? secondsPerFrame * (frames - done) : undefined,
    });
    signal?.throwIfAborted();
  }
}

async function writeZip(frames: AsyncGenerator<Frame>, plan: Plan, write: (chunk: Chunk) => Promise<void>) {
  try {
    await (await import("./zip.ts")).writeZip(frames, plan, write);
  } finally {
    await frames.return(undefined);
  }
}

/** Records the level's reel, from the settings that the user has now. A stream gets a video, or a zip of pictures. */
export async function record(engine: Engine, output: Output, options: RecordOptions = {}): Promise<Plan> {
  if (typeof output === "function") {
    const plan = await checkRecording(engine, options);
    if (isVideo(plan.format)) throw new Error("A video is one file, so it needs a stream, not a function.");
    for await (const frame of reelFrames(engine, plan, options)) await output(frame);
    return plan;
  }
  const writer = output.getWriter();
  try {
    const plan = await checkRecording(engine, options);
    const write = (chunk: Chunk) => writer.write(chunk);
    const frames = (writeSound?: SampleSink) => reelFrames(engine, plan, options, writeSound);
    if (isVideo(plan.format)) await (await import("./video.ts")).writeVideo(frames, plan, write);
    else await writeZip(frames(), plan, write);
    await writer.close();
    return plan;
  } catch (error) {
    // Closing would keep the partial file.
    await writer.abort(error).catch(() => {});
    throw error;
  }
}

export async function recordBlob(engine: Engine, options: RecordOptions = {}): Promise<Blob> {
  const { format = "jpeg" } = options;
  const output = blobOutput(isVideo(format) ? `video/${format}` : "application/zip");
  await record(engine, output.stream, options);
  return output.blob();
}

/** One picture, with no interface in it. */
export async function recordStill(engine: Engine, options: StillOptions = {}): Promise<Blob> {
  const { format = "png", time, reel, signal } = options;
  const plan = await checkRecording(engine, { ...options, format, start: 0, frames: 1 });
  if (time !== undefined) checked(Clock.fields.time.schema, time);
  if (reel) await loadReelFiles(engine.world, signal);
  function pose(world: World) {
    if (reel) return showReelAt(world, time ?? 0);
    if (time === undefined) return;
    stopReel(world);
    world.clock.time = time;
  }
  const parts: BlobPart[] = [];
  for await (const { bytes } of renderFrames({ engine, plan, pose, signal })) parts.push(bytes);
  return new Blob(parts, { type: `image/${format}` });
}
