// What a recording will be: the user's choices with the defaults filled in, or the reason that they cannot work.

import { unknownName } from "../core/validation.ts";

export const FORMATS = ["jpeg", "png", "mp4", "webm"] as const;
export type Format = (typeof FORMATS)[number];

export interface RecordingSettings {
  /** "jpeg" by default. */
  format?: Format;
  /** 1280x720 for pictures and 1920x1080 for video by default. */
  width?: number;
  height?: number;
  /** 15 for pictures and 30 for video by default. */
  fps?: number;
  /** The number of the first frame. Frame i shows the reel at i / fps seconds. */
  start?: number;
  /** The length. By default it runs to the reel's end. */
  frames?: number;
  seconds?: number;
  /** Multisampling, on by default. */
  antialias?: boolean;
  /** Draws 2 or 4 times as wide and as tall, and averages. */
  supersample?: number;
  /** Of JPEG and video, from 0 to 1. */
  quality?: number;
  /** Whether a video has the level's sounds and music. On by default. */
  sound?: boolean;
  /** The length that music is fitted to. By default it is the recording's, or with a `start` the whole reel's. */
  filmSeconds?: number;
  /** Whether the title, labels, profile, credit and Hud are drawn. They are by default. */
  overlay?: boolean;
}

export interface Plan extends Required<Omit<RecordingSettings, "seconds">> {
  /** The digits in a frame's name. They follow from the reel and the rate alone, so every range of one recording agrees. */
  digits: number;
}

export const MAX_SIDE = 4096;
const MAX_FRAMES = 10_000_000;
const PICTURE_DEFAULTS = { width: 1280, height: 720, fps: 15, quality: 0.92 };
const VIDEO_DEFAULTS = { width: 1920, height: 1080, fps: 30, quality: 0.8 };

export const isVideo = (format: Format): format is "mp4" | "webm" => format === "mp4" || format === "webm";

export const frameName = ({ format, digits }: Plan, index: number): string =>
  `${String(index).padStart(digits, "0")}.${format === "jpeg" ? "jpg" : format}`;

function ensure(condition: boolean, message: string): void {
  if (!condition) throw new Error(message);
}

const isIntegerIn = (value: number, min: number, max: number) =>
  Number.isInteger(value) && value >= min && value <= max;

/** Throws if the settings cannot work on any device. */
export function planRecording(settings: RecordingSettings, reelSeconds: number): Plan {
  const { format = "jpeg", start = 0, seconds, antialias = true, supersample = 1, overlay = true } = settings;
  if (!FORMATS.includes(format)) throw new Error(unknownName("format", format, FORMATS));
  const defaults = isVideo(format) ? VIDEO_DEFAULTS : PICTURE_DEFAULTS;
  const { width = defaults.width, height = defaults.height, fps = defaults.fps, quality = defaults.quality } = settings;

  ensure(
    isIntegerIn(width, 1, MAX_SIDE) && isIntegerIn(height, 1, MAX_SIDE),
    `Each side is a whole number of pixels from 1 to ${MAX_SIDE}, so ${width}x${height} cannot be recorded.`,
  );
  const even = [width, height].map((side) => Math.max(2, side - (side % 2))).join("x");
  ensure(
    format !== "mp4" || even === `${width}x${height}`,
    `MP4 needs an even width and height. ${even} would work, and so would ${width}x${height} as WebM, JPEG or PNG.`,
  );
  ensure(fps >= 0.01 && fps <= 1000, `The frame rate is from 0.01 to 1000 frames a second, not ${fps}.`);
  ensure([1, 2, 4].includes(supersample), `Supersampling is 1, 2 or 4, not ${supersample}.`);
  ensure(quality >= 0 && quality <= 1, `The quality is from 0 to 1, not ${quality}.`);
  ensure(isIntegerIn(start, 0, MAX_FRAMES), `The first frame is a whole number from 0 to ${MAX_FRAMES}, not ${start}.`);
  ensure(seconds === undefined || settings.frames === undefined, "Give the length in frames or in seconds, not both.");
  ensure(seconds === undefined || seconds > 0, `The length is more than 0 seconds, not ${seconds}.`);

  const framesIn = (length: number) => Math.max(1, Math.round(length * fps));
  const end = framesIn(reelSeconds);
  const given = seconds === undefined ? settings.frames : framesIn(seconds);
  ensure(given !== undefined || start < end, `The last frame is ${end - 1}. To start at ${start}, also give a length.`);
  const frames = given ?? end - start;
  ensure(
    isIntegerIn(frames, 1, MAX_FRAMES),
    `The length is a whole number of frames from 1 to ${MAX_FRAMES}, not ${frames}.`,
  );

  const { sound = true, filmSeconds = Math.max(start + frames, settings.start === undefined ? 0 : end) / fps } =
    settings;
  ensure(filmSeconds > 0, `The film's length is more than 0 seconds, not ${filmSeconds}.`);

  const digits = Math.max(3, String(end - 1).length);
  return {
    format,
    width,
    height,
    fps,
    start,
    frames,
    antialias,
    supersample,
    quality,
    overlay,
    sound,
    filmSeconds,
    digits,
  };
}
