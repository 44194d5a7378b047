import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { headers } from "../../../engine/formats/pictures/headers.ts";
import { frames, get, openEngine } from "../support/pages.ts";
import { difference, greyPng, picture } from "../support/pictures.ts";
import { ticking } from "./scenes.ts";

const SMALL = { format: "png", width: 64, height: 36, fps: 2, frames: 12 };

/** `hook` runs in the page after each frame, with its number. */
function recorded(page, settings, hook = () => {}) {
  return page.evaluate(`(async () => {
    const frames = [];
    await api.record(ridgeline, (frame) => (frames.push(frame), (${hook.toString()})(frame.index)), ${JSON.stringify(settings)});
    return frames;
  })()`);
}

const still = (page, options) =>
  page.evaluate(
    async (options) => new Uint8Array(await (await api.recordStill(ridgeline, options)).arrayBuffer()),
    options,
  );
const refusal = (page, settings) =>
  page.evaluate((settings) => api.checkRecording(ridgeline, settings).catch(({ message }) => message), settings);
const colourAt = ({ data, width, channels }, x, y) => [...data.subarray(channels * (y * width + x))].slice(0, 3);
const corners = (all) => all.map(({ bytes }) => colourAt(decode(bytes), 0, 0));
const TICKS = Array.from({ length: 12 }, (_, i) => [5 * i, 0, 255]);

test("frame i is at i / fps, the same when slow, in a hidden tab, and split into ranges", async () => {
  const page = await openEngine(ticking());
  const first = await recorded(page, SMALL);
  expect(corners(first)).toEqual(TICKS);
  expect(first.map(({ name }) => name).slice(9)).toEqual(["009.png", "010.png", "011.png"]);

  const slow = () => new Promise((resolve) => setTimeout(resolve, 20));
  expect(await recorded(page, SMALL, slow)).toEqual(first);
  const later = await recorded(page, { ...SMALL, start: 5, frames: 7 });
  expect([...(await recorded(page, { ...SMALL, frames: 5 })), ...later]).toEqual(first);
  expect(await still(page, { ...SMALL, reel: true, time: 3.5 })).toEqual(first[7].bytes);

  // A hidden tab has no animation frames, and its timers may wait a minute.
  await page.evaluate(() => {
    window.requestAnimationFrame = window.requestIdleCallback = window.setTimeout = window.setInterval = () => 0;
  });
  expect(await recorded(page, SMALL)).toEqual(first);
});

test("the size and framing are those asked for, whatever the window", async () => {
  const page = await openEngine(ticking(), { viewport: { width: 200, height: 225 }, deviceScaleFactor: 2 });
  const [{ name, bytes }] = await recorded(page, { frames: 1 });
  expect([name, headers.jpeg(bytes)]).toMatchObject(["000.jpg", { width: 1280, height: 720 }]);

  for (const [width, height] of [
    [160, 90],
    [91, 161],
  ]) {
    const shot = decode(await still(page, { width, height }));
    const green = (length, at) => Array.from({ length }, (_, i) => colourAt(shot, ...at(i))[1] / 255);
    const sum = (values) => values.reduce((a, b) => a + b);
    const across = sum(green(width, (x) => [x, height >> 1]));
    expect([shot.width, shot.height]).toEqual([width, height]);
    expect(across).toBeGreaterThan(20);
    expect(Math.abs(across - sum(green(height, (y) => [width >> 1, y])))).toBeLessThan(1.5);
  }
});

test("a still is the screen's picture, upright and opaque, with finer edges when supersampled", async () => {
  const level = ticking();
  level.entities[0].Transform = { position: [0.4, 0.5, 0] };
  level.entities[0].Material.opacity = 0.5;
  const size = { width: 97, height: 55 };
  const page = await openEngine(level, { viewport: size });
  const [screen, plain] = [await picture(page), decode(await still(page, { ...size, antialias: false }))];
  const rgba = screen.data.map((_, i) => (i % 4 === 3 ? 255 : plain.data[(i >> 2) * plain.channels + (i % 4)]));
  expect(difference({ ...size, data: rgba }, screen)).toBe(0);
  expect(plain.channels === 3 || plain.data.every((value, i) => i % 4 < 3 || value === 255)).toBe(true);

  const shades = ({ data }) => new Set(data).size;
  const smooth = decode(await still(page, size));
  expect(shades(smooth)).toBeGreaterThan(shades(plain));
  expect(shades(decode(await still(page, { ...size, supersample: 4 })))).toBeGreaterThan(shades(smooth));
});

test("cancelling aborts the file, frees everything, and play resumes as it was", async () => {
  const page = await openEngine(ticking(), { edits: { "clock.time": 7, "ball.Material.color": "#ff0000" } });
  const [before, stats] = [await picture(page), await page.evaluate(() => ridgeline.stats)];
  for (const format of ["jpeg", "webm"]) {
    const outcome = await page.evaluate(async (format) => {
      const [cancel, seen, endings] = [new AbortController(), [], []];
      const stream = new WritableStream({ close: () => endings.push("close"), abort: () => endings.push("abort") });
      const onProgress = (progress) => seen.push(progress) > 6 && cancel.abort();
      const options = { format, width: 64, height: 36, frames: 1800, signal: cancel.signal, onProgress };
      const error = await api.record(ridgeline, stream, options).catch(({ name }) => name);
      return { error, endings, last: seen.at(-1) };
    }, format);
    expect(outcome).toMatchObject({ error: "AbortError", endings: ["abort"], last: { done: 6, frames: 1800 } });
    expect(outcome.last.secondsLeft).toBeGreaterThan(0);
  }
  expect([await get(page, "clock.time"), await get(page, "clock.paused")]).toEqual([7, true]);
  expect(difference(await picture(page), before)).toBe(0);
  expect(await page.evaluate(() => ridgeline.stats)).toEqual(stats);
  await expect.poll(() => page.workers().length).toBe(0);
  await page.evaluate(() => ridgeline.set("clock.paused", false));
  await frames(page, 3);
  expect(await get(page, "clock.time")).toBeGreaterThan(7);
});

test("an edit in mid-recording stops it with a message", async () => {
  const page = await openEngine(ticking());
  const editing = recorded(page, SMALL, (index) => index === 2 && void ridgeline.set("ball.Mesh.size", 2));
  await expect(editing).rejects.toThrow("changed, so the recording stopped");
  expect(await recorded(page, SMALL)).toHaveLength(12);
});

test("drawing never runs far ahead of a slow output", async () => {
  const page = await openEngine(ticking());
  const lead = await page.evaluate(async () => {
    let lead = 0;
    const sink = async ({ index }) => {
      await new Promise(requestAnimationFrame);
      lead = Math.max(lead, ridgeline.get("clock.time") - index);
    };
    await api.record(ridgeline, sink, { width: 16, height: 9, fps: 1, frames: 30 });
    return lead;
  });
  expect(lead).toBeGreaterThan(0);
  expect(lead).toBeLessThanOrEqual(8);
});

test("what cannot work is told first, with what would", async () => {
  const page = await openEngine(ticking());
  expect(await refusal(page, { format: "mp4", width: 1281, height: 721 })).toMatch(/even.*1280x720 would work/);
  expect(await refusal(page, { width: 3840, height: 2160, supersample: 4 })).toMatch(/Supersampling 2 would work/);
  await page.evaluate(() => {
    VideoEncoder.isConfigSupported = async (config) => ({ config, supported: !config.codec.startsWith("avc") });
  });
  expect(await refusal(page, { format: "mp4" })).toMatch(/cannot encode MP4 at 1920x1080.*WebM; JPEG or PNG frames/);
  expect(await refusal(page, { format: "webm" })).toMatchObject({ width: 1920, height: 1080, fps: 30, frames: 600 });
});

test("right after a level switch, the first frame has the new level and the files that its reel names", async () => {
  const page = await openEngine({ entities: [] });
  const level = ticking();
  level.entities[0].Material.color = "#ffffff";
  level.reel.tracks.push({ path: "ball.Material.texture", keys: [[0, "grey.png"]] });
  const grey = greyPng([
    [90, 90],
    [90, 90],
  ]);
  await page.route("**/grey.png", (route) => route.fulfill({ body: Buffer.from(grey) }));
  const bytes = await page.evaluate(
    async ([level, settings]) => {
      void ridgeline.load(level);
      return new Uint8Array(await (await api.recordBlob(ridgeline, settings)).arrayBuffer());
    },
    [level, SMALL],
  );
  const zipped = unzipSync(bytes);
  expect(corners(Object.values(zipped).map((bytes) => ({ bytes })))).toEqual(TICKS);
  expect(colourAt(decode(zipped["000.png"]), 32, 18)).toEqual([90, 90, 90]);

  level.reel.tracks[1].keys.push([5, "missing.png"]);
  await page.evaluate((level) => ridgeline.load(level), level);
  const early = () => Promise.reject(new Error("A frame came first."));
  await expect(recorded(page, SMALL, early)).rejects.toThrow("missing.png: there is no such file");
});

test("a context that is lost and restored leaves the same frames", async () => {
  const page = await openEngine(ticking());
  const expected = await recorded(page, SMALL);
  await page.evaluate(() => {
    window.loser = ridgeline.gl.getExtension("WEBGL_lose_context");
    ridgeline.canvas.addEventListener("webglcontextlost", () => setTimeout(() => loser.restoreContext()));
  });
  const lose = (index) => {
    if (index % 3 === 0) loser.loseContext();
    // Once, it is back before the recorder looks.
    if (index === 3) return new Promise((back) => ridgeline.canvas.addEventListener("webglcontextrestored", back));
  };
  expect(await recorded(page, SMALL, lose)).toEqual(expected);
});
