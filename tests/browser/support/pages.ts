// Opens pages in one browser for each test file. A test fails if its page throws or reports a GL error.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect, inject } from "vitest";
import { launch } from "./launch.ts";

let browser;
const opened = [];

afterEach(async () => {
  const pages = opened.splice(0);
  for (const { context } of pages) await context.close();
  expect(pages.flatMap(({ faults }) => faults)).toEqual([]);
});
afterAll(async () => (await browser)?.close());

/** A blank page. `options` are Playwright's context options. */
export async function newPage(options = {}) {
  const context = await (
    await (browser ??= launch())
  ).newContext({ viewport: { width: 480, height: 270 }, baseURL: inject("site"), ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => /GL_INVALID|WebGL: INVALID/.test(message.text()) && faults.push(message.text()));
  opened.push({ context, faults });
  return page;
}

/** The player, at an address such as "?level=oregon", once its first frame is drawn. */
export async function openPlayer(address = "", options = {}) {
  const page = await newPage({ viewport: { width: 960, height: 540 }, ...options });
  await page.goto(`./${address}`);
  await page.waitForFunction(() => window.ridgeline);
  await page.evaluate(() => window.ridgeline.ready);
  return page;
}

/**
 * The engine with no interface, as `window.ridgeline`, running a level id or description, with the public API as
 * `window.api`. `files` maps addresses to bytes. The clock is held at 0.
 */
export async function openEngine(level, { files = {}, edits, antialias = false, ...options } = {}) {
  const page = await newPage(options);
  await page.goto("tests/browser/page/index.html");
  await page.evaluate(
    async ([level, files, edits, antialias]) => {
      await window
        .start({ antialias })
        .load(level, { files: new Map(Object.entries(files)), edits: { "clock.paused": true, ...edits } });
    },
    [
      level,
      Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, new Uint8Array(bytes)])),
      edits,
      antialias,
    ],
  );
  return page;
}

/** The script of the page that holds the engine alone. Added to the player, it gives that `api` and `games` too. */
export const apiScript = () =>
  /code\/[^"]+\.js/.exec(readFileSync(join(inject("siteFolder"), "tests/browser/page/index.html"), "utf8"))[0];

export const get = (page, path) => page.evaluate((path) => window.ridgeline.get(path), path);
export const apply = (page, settings) => page.evaluate((settings) => window.ridgeline.apply(settings), settings);

/** Sets the browser's real quota for the page's site. Without `bytes`, it lifts it. */
export async function limitStorage(page, bytes) {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: bytes });
}

/** Waits for that many live frames. */
export const frames = (page, count = 2) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);

/** Runs a frame with the code that a frame may ask for, such as a flight's or the controls', however late it comes. */
export const settle = (page) =>
  page.evaluate(async () => {
    window.ridgeline.advance(1e-3);
    await window.ridgeline.world.assets.settled();
    window.ridgeline.advance(1e-3);
  });

/** Reloads as a user would: if the page says that something is not stored yet, they wait and try again. */
export async function reloadWhenStored(page) {
  const warns = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  await expect.poll(() => page.evaluate(warns)).toBe(false);
  await page.reload();
}
