// The recorder's public API. Its code is fetched on first use, so a page that never records does not pay for it.

import type * as Recorder from "./recorder.ts";

export type { Chunk, FrameSink, Output } from "./outputs.ts";
export type { Plan as RecordingPlan, RecordingSettings } from "./plan.ts";
export type { RecordingProgress, RecordOptions, StillOptions } from "./recorder.ts";
export type { Frame } from "./frames.ts";

const load = () => import("./recorder.ts");

/** The settings with their defaults filled in. It rejects, saying what would work, if they cannot work here. */
export const checkRecording: typeof Recorder.checkRecording = async (...all) => (await load()).checkRecording(...all);

/** Records the level's reel to a stream, as a video or a zip of pictures, or to a function that takes each picture. */
export const record: typeof Recorder.record = async (...all) => (await load()).record(...all);

/** Records the level's reel as a video or a zip of pictures, ready to download. */
export const recordBlob: typeof Recorder.recordBlob = async (...all) => (await load()).recordBlob(...all);

/** One picture of any size, with no interface in it. */
export const recordStill: typeof Recorder.recordStill = async (...all) => (await load()).recordStill(...all);
