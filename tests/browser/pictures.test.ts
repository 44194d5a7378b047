// Draws each tests/pictures/NAME/test.json and compares it with the expected.png beside it.
// A test names a `level`, and may give a `size`, a scene `time`, paths to `set` and `keys` to press.

import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { launch } from "./support/launch.ts";
import { expectPicture, picture } from "./support/pictures.ts";

// One page serves every picture, since opening one costs more than drawing.
let browser, page;

beforeAll(async () => {
  browser = await launch();
  page = await browser.newPage({ baseURL: inject("site") });
  await page.goto("tests/browser/page/index.html");
  await page.evaluate(() => void window.start().hold());
});
afterAll(() => browser.close());

test.each(readdirSync("tests/pictures"))("%s", async (name) => {
  const folder = `tests/pictures/${name}`;
  const { level, size = [240, 160], time = 0, set, keys } = JSON.parse(readFileSync(`${folder}/test.json`, "utf8"));
  await page.setViewportSize({ width: size[0], height: size[1] });
  await page.evaluate(
    async ([level, edits, keys]) => {
      await window.ridgeline.load(level, { edits });
      for (const key of keys) await window.ridgeline.press(key);
    },
    [level, set, keys?.split(" ") ?? []],
  );
  expectPicture(await picture(page, time), `${folder}/expected.png`);
  expect(await page.evaluate(() => window.ridgeline.gl.getError())).toBe(0);
});
