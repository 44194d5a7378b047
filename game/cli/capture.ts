// `ridgeline shot` and `ridgeline record`: the page's own recorder, run in a headless browser.

import { dirname, extname } from "node:path";
import type { Page } from "playwright-core";
import type { RecordingSettings } from "ridgeline";
import { isVideo, planRecording, type Format } from "ridgeline/tools";
import { fileDestination, folderDestination } from "./destination.ts";
import { inputTest, recordingFingerprint } from "./identity.ts";
import { type Input, type InputFlags } from "./input.ts";
import { duration, showProgress } from "./progress.ts";
import { serve, type Server } from "./server.ts";
import { stopOnSignals } from "./signals.ts";
import { gatherWithTiles } from "./tiles.ts";

interface CaptureFlags extends InputFlags, Omit<RecordingSettings, "width" | "height"> {
  output: string;
  size?: [width: number, height: number];
  overwrite?: boolean;
  software?: boolean;
  sandbox?: boolean;
  time?: number;
  reel?: boolean;
}

const PICTURES: Record<string, "png" | "jpeg" | undefined> = { ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg" };
const VIDEOS: Record<string, Format | undefined> = { ".mp4": "mp4", ".webm": "webm" };
/** An output with one of these extensions is not meant as a folder. */
const OTHER_MEDIA = /\.(png|jpe?g|gif|webp|avif|tiff?|bmp|mov|m4v|mkv|avi|mpe?g|wmv|ogv|tar|t?gz|7z|rar)$/i;

/** Playwright wraps the page's message in its own name and the page's stack. */
function plainError(cause: Error): Error {
  if (!cause.message.startsWith("page.")) return cause;
  const message = /^page\.\w+: (?:\w*Error: )?(.*?)(?:\n\s+at |\nCall log|$)/s.exec(cause.message)?.[1] ?? "";
  const died = /^Target (page, context or browser has been closed|crashed)/.test(message);
  return new Error(died ? "The browser stopped, perhaps for lack of memory. Nothing was saved." : message, { cause });
}

async function withHeadlessPage<Result>(
  input: Input,
  flags: CaptureFlags,
  work: (page: Page, server: Server, renderer: string) => Promise<Result>,
) {
  const { browser, page } = await (await import("./headless-browser.ts")).openHeadless(flags);
  const server = await serve(input);
  try {
    if (process.stderr.isTTY) await page.exposeFunction("showProgress", showProgress);
    let pageError: Error | undefined;
    page.once("pageerror", (error) => (pageError = error));
    await page.goto(`${server.url}headless.html${server.query}`, { timeout: 0 });
    if (!(await page.evaluate(() => window.started?.then(() => true))))
      throw pageError ?? new Error("The game did not start in the browser.");
    const { reports, renderer } = await page.evaluate(() => window.recorder.open());
    for (const report of reports) console.log(report);
    return await work(page, server, /swiftshader/i.test(renderer) ? "the software renderer" : renderer);
  } catch (error) {
    showProgress();
    throw plainError(error as Error);
  } finally {
    server.close();
    await browser.close();
  }
}

function pictureSettings({ size, antialias, supersample, quality, overlay }: CaptureFlags) {
  return { width: size?.[0], height: size?.[1], antialias, supersample, quality, overlay };
}

async function captureInput(inputs: string[], flags: CaptureFlags): Promise<Input> {
  stopOnSignals();
  const input = await gatherWithTiles(inputs, flags, dirname(flags.output));
  if (input.launch.level ?? input.launch.files[0]) return input;
  throw new Error("Name a level, such as oregon, a level file or data files.");
}

export async function shot(inputs: string[], flags: CaptureFlags): Promise<void> {
  const { output, time = 0, reel } = flags;
  const format = PICTURES[extname(output).toLowerCase()];
  if (!format) throw new Error(`${output}: a shot's name ends in .png or .jpg.`);
  if (time < 0) throw new Error(`--time is 0 or more seconds, not ${time}.`);
  const options = { ...pictureSettings(flags), format, time, reel };
  const { width, height } = planRecording(options, 1);
  const input = await captureInput(inputs, flags);
  const destination = fileDestination(output, { overwrite: flags.overwrite, isInput: inputTest(input) });
  await withHeadlessPage(input, flags, async (page, server) => {
    server.receive = destination.write;
    await page.evaluate((still) => window.recorder.shot(still), options);
  });
  destination.finish();
  console.log(`Saved ${output}: ${width}x${height}.`);
}

function recordingSettings(flags: CaptureFlags): RecordingSettings {
  const { output, fps, frames, seconds, start, sound } = flags;
  if (OTHER_MEDIA.test(output))
    throw new Error(
      `${output}: a recording is a folder, a .zip, an .mp4 or a .webm. For one picture, use ridgeline shot.`,
    );
  const video = /[/\\]$/.test(output) ? undefined : VIDEOS[extname(output).toLowerCase()];
  if (video && flags.format) throw new Error(`--format is for frames, and ${output} is a video.`);
  const settings = { ...pictureSettings(flags), format: video ?? flags.format, fps, frames, seconds, start, sound };
  // The reel's length is not known yet, but every other error can be reported before a browser starts.
  planRecording({ ...settings, frames: frames ?? (seconds === undefined ? 1 : undefined) }, 1);
  return settings;
}

export async function record(inputs: string[], flags: CaptureFlags): Promise<void> {
  const { output, overwrite } = flags;
  const began = performance.now();
  const settings = recordingSettings(flags);
  const input = await captureInput(inputs, flags);
  const asFrames = !isVideo(settings.format ?? "jpeg") && !/\.zip$/i.test(output);
  const options = { overwrite, isInput: inputTest(input), range: flags.start !== undefined };
  const file = asFrames ? undefined : fileDestination(output, options);
  const written = await withHeadlessPage(input, flags, async (page, server, renderer) => {
    const plan = await page.evaluate((asked) => window.recorder.check(asked), settings);
    const destination =
      file ?? folderDestination(output, plan, { ...options, recording: recordingFingerprint(input, plan) });
    const { frames, width, height, fps } = plan;
    console.log(`Recording ${frames} frames of ${width}x${height} at ${fps} a second, on ${renderer}.`);
    server.receive = destination.write;
    await page.evaluate(([asked, each]) => window.recorder.record(asked, each), [settings, asFrames] as const);
    return destination;
  });
  showProgress();
  written.finish();
  console.log(`Saved ${output} in ${duration((performance.now() - began) / 1000)}.`);
}
