import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { button, drop, opened, textOf } from "../player/stage.ts";
import { folderWith, run } from "../support/command.ts";
import { apply, get } from "../support/pages.ts";
import { difference, greyPng, picture } from "../support/pictures.ts";
import { reopening, workOf } from "../work/stage.ts";
import { downloaded, dragScene, openFlying, openTimeline, savedReel, saveLevel, scrub } from "./stage.ts";

const HILL = greyPng([
  [0, 40, 10],
  [30, 255, 90],
  [0, 60, 20],
]);

async function customise(page) {
  await openTimeline(page);
  await scrub(page, 1);
  await button(page, "Add keyframe").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("+");
  await apply(page, { "clock.time": 2.5 });
  await dragScene(page);
}

async function linkOf(page) {
  await button(page, "Save or share").click();
  await button(page, "Copy link").click();
  await button(page, "Copied").waitFor();
  const [url, caveat] = [await page.evaluate(() => navigator.clipboard.readText()), await textOf(page, ".caveat")()];
  await page.keyboard.press("Escape");
  return { url, caveat };
}

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

test("a saved level gives the same picture, by drop and on the command line", async () => {
  const page = await openFlying({}, CLIPBOARD);
  await drop(page, { readme: HILL }, "heights");
  await expect.poll(() => get(page, "terrain.Mesh.source")).toMatch(/readme$/);
  await opened(page);
  await page.keyboard.press("Escape");
  await customise(page);
  expect((await linkOf(page)).caveat).toMatch(/cannot travel in a link.*readme/);
  const before = await picture(page);
  const still = await downloaded(page, () => page.keyboard.press("k"));
  const work = await workOf(page);
  const { name, bytes } = await saveLevel(page);
  expect(name).toBe("readme.zip");

  await reopening(page, () => drop(page, { [name]: bytes }));
  expect(difference(await picture(page), before)).toBe(0);
  expect(await workOf(page)).toEqual(work);

  const folder = folderWith({ "saved.zip": bytes });
  expect(await run(folder, "shot saved.zip -o shot.png --size 480x400")).toMatchObject({ status: 0 });
  const [shot, expected] = [readFileSync(join(folder, "shot.png")), still.bytes].map((png) =>
    Buffer.from(decode(png).data),
  );
  expect(shot.equals(expected)).toBe(true);
});

test("the files beside a level are saved with it, a model's own and a child's sound included", async () => {
  const page = await openFlying();
  const model = {
    name: "model",
    Mesh: { source: "../models/a.obj" },
    Material: {},
    children: [{ Sound: { source: "a.wav" } }],
  };
  const served = {
    "levels/own.json": JSON.stringify({ version: 1, title: "Own", entities: [model] }),
    "models/a.obj": "mtllib a.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    "levels/a.wav": readFileSync("assets/sounds/beep.wav"),
    "models/a.mtl": "newmtl red\nKd 1 0 0\n",
  };
  for (const [path, body] of Object.entries(served)) await page.route(`**/${path}`, (route) => route.fulfill({ body }));
  await reopening(page, () => page.evaluate(() => window.ridgeline.load("own")));
  const { name, bytes } = await saveLevel(page);
  expect(Object.keys(unzipSync(bytes))).toEqual([
    "level.json",
    "files/1/data/a.obj",
    "files/1/data/a.mtl",
    "files/2/data/a.wav",
  ]);
  await reopening(page, () => drop(page, { [name]: bytes }));
  expect(await get(page, "model.Mesh.source")).toBe("files/1/data/a.obj");
});

test("a link gives the same picture, clock and reel, of a listed level and of a dropped one", async () => {
  const page = await openFlying({}, CLIPBOARD);
  await customise(page);
  const [before, reel] = [await picture(page), await savedReel(page)];
  const { url, caveat } = await linkOf(page);
  expect([url.length < 900, caveat]).toEqual([true, ""]);
  const saved = await saveLevel(page);

  // Pasted over the same level, and then loaded afresh.
  for (const open of [() => page.goto(url), () => page.reload()]) {
    await apply(page, { "terrain.Material.scale": 9 });
    await reopening(page, open);
    expect(difference(await picture(page), before)).toBe(0);
  }
  expect([await get(page, "clock.time"), await savedReel(page)]).toEqual([2.5, reel]);

  await reopening(page, () => drop(page, { [saved.name]: saved.bytes }));
  const whole = await linkOf(page);
  await reopening(page, () => page.goto(whole.url));
  expect(difference(await picture(page), before)).toBe(0);
});

test("a bad link gives a message, and leaves the running level as it was", async () => {
  const page = await openFlying();
  const packed = (link) => `1.${deflateSync(JSON.stringify(link)).toString("base64url")}`;
  const otherSite = `http://localhost:${new URL(page.url()).port}/a.png`;
  const requested = [];
  await page.route(otherSite, (route) => (requested.push(otherSite), route.abort()));
  for (const [text, message] of [
    [packed({ level: "small", edits: {} }).slice(0, -6), "cut off or damaged"],
    [packed({ level: "small", edits: { "terrain.Material.texture": otherSite } }), "another site"],
    [packed({ level: "small", edits: { "<b>x</b>.Material.scale": 1 } }), "<b>x</b>"],
  ]) {
    await page.evaluate((text) => (location.hash = `link=${text}`), text);
    await expect.poll(textOf(page, ".error")).toContain(message);
  }
  expect([requested, await get(page, "terrain.Material.texture")]).toEqual([[], ""]);
});
