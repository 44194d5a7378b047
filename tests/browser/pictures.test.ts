// Draws each tests/pictures/NAME/test.json and compares it with the expected.png beside it.
// A test names a `level`, and may give a `size`, a scene `time`, paths to `set` and `keys` to press.

import { readdirSync } from "node:fs";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { launch } from "./support/launch.ts";
import { drawPictureTest, expectPicture } from "./support/pictures.ts";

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
  expectPicture(await drawPictureTest(page, name), `tests/pictures/${name}/expected.png`);
  expect(await page.evaluate(() => window.ridgeline.gl.getError())).toBe(0);
});
