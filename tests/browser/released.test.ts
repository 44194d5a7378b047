// Everything that the released version stores opens whole. See tests/released/README.md.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { button, drop } from "./player/stage.ts";
import { openTimeline, saveLevel } from "./studio/stage.ts";
import { get, newPage, openPlayer } from "./support/pages.ts";

const VIEW = { viewport: { width: 480, height: 400 } };
const fixture = (name) => readFileSync(`tests/released/${name}`);
const [links, storage] = ["links.json", "storage.json"].map((name) => JSON.parse(fixture(name)));

/** A saved level or zip, as its level and the contents of its data files by name. */
function unpack(bytes) {
  const { "level.json": text, ...files } = bytes[0] === 0x50 ? unzipSync(bytes) : { "level.json": bytes };
  const named = Object.entries(files).map(([path, content]) => [path.split("/").at(-1), content]);
  return { level: JSON.parse(strFromU8(text)), files: Object.fromEntries(named) };
}

async function expectEdits(page, edits) {
  const close = (part) => (typeof part === "number" ? expect.closeTo(part, 4) : part);
  for (const [path, value] of Object.entries(edits))
    expect([path, await get(page, path)].flat()).toEqual([path, value].flat().map(close));
}

/** Each track's keys by its path. A later version may add to a reel, but keeps these. */
const keysOf = (reel) => Object.fromEntries(reel.tracks.map(({ path, keys }) => [path, keys]));

async function dropped(name) {
  const page = await openPlayer("", VIEW);
  await drop(page, { [name]: fixture(name) });
  await page.locator(".level-ui").waitFor();
  return page;
}

test.each(["level.json", "terrain.zip", "model.zip"])("%s keeps its edits, reel and files", async (name) => {
  const { level, files } = unpack(fixture(name));
  const page = await dropped(name);
  await expectEdits(page, level.edits);
  const again = unpack((await saveLevel(page)).bytes);
  expect(keysOf(again.level.reel)).toMatchObject(keysOf(level.reel));
  expect(again.files).toEqual(files);
});

test.each(["reel", "flyover"])("the link to a %s keeps its edits and reel", async (name) => {
  const { edits, reel } = JSON.parse(inflateSync(Buffer.from(links[name].split("#link=1.")[1], "base64url")));
  const page = await openPlayer(links[name], VIEW);
  await page.locator(".level-ui").waitFor();
  await expectEdits(page, edits);
  expect(keysOf(unpack((await saveLevel(page)).bytes).level.reel)).toMatchObject(keysOf(reel));
});

test.each([
  ["saved", () => dropped("run.json")],
  ["linked", () => openPlayer(links.run, VIEW)],
])("a %s run replays to the same time", async (_, open) => {
  const page = await open();
  await page.locator(".level-ui").waitFor();
  await page.evaluate(() => window.ridgeline.renderAt(101));
  expect(await get(page, "glider.Race.phase")).toBe("finished");
  expect(await get(page, "glider.Race.time")).toBeCloseTo(98.529312, 5);
});

async function withStorage(level) {
  const page = await newPage(VIEW);
  await page.goto("tests/browser/page/index.html");
  await page.evaluate((items) => void Object.assign(localStorage, items), storage);
  await page.goto(`./?level=${level}`);
  await page.locator(".level-ui").waitFor();
  return page;
}

test("a draft is offered, and restores its reel", async () => {
  const [{ reel }] = JSON.parse(storage["ridgeline:drafts"]).value;
  const page = await withStorage("flyover");
  await button(page, "Restore").click();
  expect(keysOf(unpack((await saveLevel(page)).bytes).level.reel)).toMatchObject(keysOf(reel));

  // Undoing does not lose it.
  await openTimeline(page);
  await button(page, "Undo").click();
  await button(page, "Earlier reels").click();
  await button(page, "Restore").click();
  expect(keysOf(unpack((await saveLevel(page)).bytes).level.reel)).toMatchObject(keysOf(reel));
});

test("the best time and the sound settings hold", async () => {
  const page = await withStorage("ridge-run");
  expect(await page.evaluate(() => [window.ridgeline.sound.muted, window.ridgeline.sound.volume])).toEqual([
    true,
    0.35,
  ]);
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator(".ridgeline-hud").innerText()).toContain("Best 1:38.53");
});
