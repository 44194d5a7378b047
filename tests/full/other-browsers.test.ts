// The main paths in Firefox and WebKitGTK. One that is not installed is skipped.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decode } from "fast-png";
import { createSimulation } from "ridgeline";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { LEVELS } from "../../game/levels.ts";
import { BROWSERS, findXvfb } from "../../scripts/other-browsers.ts";
import { drop } from "../browser/player/stage.ts";
import { ALP, TUMBLING, WALKER } from "../browser/support/levels.ts";
import { apiScript, get } from "../browser/support/pages.ts";
import { difference, drawPictureTest, picture, savePicture } from "../browser/support/pictures.ts";
import { openRemotePage } from "../browser/support/remote-page.ts";
import { WALK } from "../browser/support/tile-server.ts";

const PICTURES = readdirSync("tests/pictures");

describe.for(BROWSERS)("$name", (browser) => {
  if (!browser.find() || !findXvfb())
    return test("runs", ({ skip }) => skip(`Install Debian's xvfb, xauth and ${browser.packages} to run this.`));

  const hasWebM = browser.name !== "WebKitGTK";
  let page;
  beforeAll(async () => void (page = await openRemotePage(browser)));
  afterAll(() => page?.close());
  afterEach(async () => expect(await page.faults()).toEqual([]));

  const until = (found, argument) => expect.poll(() => page.evaluate(found, argument), { timeout: 90_000 });
  const shownError = () => page.evaluate(() => document.querySelector(".error")?.textContent ?? "");

  async function openEngine() {
    await page.goto("tests/browser/page/index.html");
    await until(() => !!window.start).toBe(true);
    await page.evaluate(() => void window.start().hold());
  }

  async function playerReady() {
    await until(() => !!window.ridgeline).toBe(true);
    await page.evaluate(async (script) => {
      ridgeline.hold();
      document.head.append(Object.assign(document.createElement("script"), { type: "module", src: script }));
      await ridgeline.ready;
    }, apiScript());
    await until(() => !!window.api && !!document.querySelector(".level-ui")).toBe(true);
  }

  async function openPlayer(level) {
    await page.setViewportSize({ width: 320, height: 240 });
    await page.goto(`?level=${level}`);
    await playerReady();
  }

  test("every picture test draws what Chromium draws", async () => {
    await openEngine();
    for (const name of PICTURES) {
      const drawn = await drawPictureTest(page, name);
      const kept = `tests/output/${browser.name}/${name}.png`;
      savePicture(kept, drawn);
      // Another rasterizer places samples, thin lines and mip levels a little differently.
      const share = difference(drawn, decode(readFileSync(`tests/pictures/${name}/expected.png`)), 0.15);
      expect.soft(share, kept).toBeLessThan(0.01);
      expect.soft(await page.evaluate(() => ridgeline.gl.getError()), name).toBe(0);
    }
  });

  test.each(LEVELS)("%s opens, and its probe reads the colour that is drawn", async (level) => {
    await openPlayer(level);
    const { width, height, at } = await picture(page, 1);
    const places = [0.45, 0.5, 0.55].flatMap((x) =>
      [0.5, 0.65, 0.8].map((y) => [Math.floor(x * width) + 0.5, Math.floor(y * height) + 0.5]),
    );
    const colors = await page.evaluate(
      (shares) => shares.map(([x, y]) => ridgeline.probe(x, y)?.color),
      places.map(([x, y]) => [x / width, y / height]),
    );
    // Multisampling blends the pixels on edges.
    const agreeing = colors.filter((color, i) =>
      color?.every((value, k) => Math.abs(255 * value - at(...places[i])[k]) < 9),
    );
    expect(agreeing.length, JSON.stringify([colors, places.map((each) => at(...each))])).toBeGreaterThan(
      colors.filter(Boolean).length / 2,
    );
    expect(await shownError()).toBe("");
  });

  test("a dropped model opens, and is Recent work after a reload", async () => {
    await openPlayer("heightfield");
    await drop(page, { "mine.glb": WALKER });
    await expect.poll(() => get(page, "model.Mesh.source").catch(shownError)).toMatch(/mine\.glb$/);
    const before = await picture(page, 0.3);
    expect(difference(await picture(page, 0.9), before)).toBeGreaterThan(0);
    await until(() => !!history.state && dispatchEvent(new Event("beforeunload", { cancelable: true }))).toBe(true);
    await page.reload();
    await playerReady();
    expect(await get(page, "model.Mesh.source")).toMatch(/mine\.glb$/);
    expect(await shownError()).toBe("");
  });

  test.each(hasWebM ? ["mp4", "webm"] : ["mp4"])(
    "a dropped route and its terrain give a film in %s, with text and sound",
    async (format) => {
      await openPlayer("heightfield");
      await drop(page, { "alp.asc": ALP, "walk.gpx": WALK });
      await expect.poll(() => get(page, "route.Route.source").catch(shownError)).toMatch(/walk\.gpx$/);
      const size = { width: 320, height: 180 };
      const [film, frames, bare] = await page.evaluate(
        async ([format, size]) => {
          await ridgeline.set("overlay.Title.text", "A walk");
          const bytesOf = async (blob) => new Uint8Array(await (await blob).arrayBuffer());
          const still = (overlay) => bytesOf(api.recordStill(ridgeline, { ...size, reel: true, time: 1.5, overlay }));
          const video = api.recordBlob(ridgeline, { ...size, format, fps: 2, seconds: 3, quality: 1 });
          return [await bytesOf(video), await still(true), await still(false)];
        },
        [format, size],
      );
      const cwd = mkdtempSync(join(tmpdir(), "ridgeline-test-"));
      onTestFinished(() => rmSync(cwd, { recursive: true }));
      for (const [name, bytes] of Object.entries({ film, frames, bare })) writeFileSync(join(cwd, name), bytes);
      const tool = (name, args) => execFileSync(name, `-v error ${args}`.split(" "), { cwd, maxBuffer: 1 << 26 });
      const pixels = (input) => ({
        ...size,
        data: tool("ffmpeg", `-i ${input} -frames:v 1 -pix_fmt rgba -f rawvideo -`),
      });

      const { streams } = JSON.parse(tool("ffprobe", "-show_streams -count_frames -of json film"));
      expect(streams).toMatchObject([{ ...size, nb_read_frames: "6", color_range: "tv" }, { codec_type: "audio" }]);
      expect(difference(pixels("frames"), pixels("bare"), 0.1)).toBeGreaterThan(0.005);
      expect(difference(pixels("film -ss 1.5"), pixels("frames"), 0.1)).toBeLessThan(0.005);
      const samples = new Int16Array(new Uint8Array(tool("ffmpeg", "-i film -ac 1 -ar 8000 -f s16le -")).buffer);
      expect(samples.length / 8000).toBeCloseTo(3, 1);
      expect(Math.max(...samples)).toBeGreaterThan(100);
    },
  );

  test.runIf(!hasWebM)("WebM, which its encoders would smear, is refused with what would work", async () => {
    await openEngine();
    const refusal = await page.evaluate(() => api.checkRecording(ridgeline, { format: "webm" }).catch(String));
    expect(refusal).toMatch(/cannot encode WebM.*would work: MP4/);
  });

  test("physics gives the same numbers as in Node", async () => {
    const paths = ["box0", "box3", "walker"].map((name) => `${name}.Transform.position`);
    const run = await createSimulation(TUMBLING);
    run.seek(6);
    await openEngine();
    const inPage = await page.evaluate(
      async ([level, paths]) => {
        await ridgeline.load(level);
        ridgeline.renderAt(6);
        return paths.map((path) => ridgeline.get(path));
      },
      [TUMBLING, paths],
    );
    expect(inPage).toEqual(paths.map(run.get));
    expect(inPage[1][1]).toBeLessThan(4);
  });
});
