// Reads what was really drawn, and compares pictures.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { decode, encode } from "fast-png";
import pixelmatch from "pixelmatch";
import { expect } from "vitest";

/** The canvas at a scene time, or as it stands, as RGBA with the top row first. `at(x, y)` gives [r, g, b]. */
export async function picture(page, time) {
  const { width, height, bottomUp } = await page.evaluate((time) => {
    const { ridgeline } = window;
    if (time === undefined) ridgeline.render();
    else ridgeline.renderAt(time);
    const { gl } = ridgeline;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const pixels = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return { width, height, bottomUp: pixels };
  }, time);
  const data = new Uint8Array(bottomUp.length);
  for (let y = 0; y < height; y++)
    data.set(bottomUp.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  const at = (x, y) => [...data.subarray(4 * (Math.floor(y) * width + Math.floor(x))).subarray(0, 3)];
  return { width, height, data, at };
}

/** The share of pixels that differ by more than `threshold`, from 0 to 1. */
export function difference(a, b, threshold = 0) {
  return (
    pixelmatch(a.data, b.data, undefined, a.width, a.height, { threshold, includeAA: true }) / (a.width * a.height)
  );
}

export function savePicture(path, { width, height, data }) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, encode({ width, height, data }));
}

/** With UPDATE_PICTURES=1, writes the expected file instead. Look at it before committing it. */
export function expectPicture(actual, expectedPath) {
  if (process.env.UPDATE_PICTURES) savePicture(expectedPath, actual);
  const expected = existsSync(expectedPath) ? decode(readFileSync(expectedPath)) : undefined;
  const share =
    expected?.width === actual.width && expected.height === actual.height ? difference(actual, expected, 0.04) : 1;
  const kept = `tests/output/${basename(dirname(expectedPath))}-${basename(expectedPath)}`;
  if (share > 0.005) savePicture(kept, actual);
  expect(share, `share of pixels that differ from ${expectedPath}; see ${kept}`).toBeLessThanOrEqual(0.005);
}

/** A grey PNG from rows of values. */
export function greyPng(rows, depth = 8) {
  const data = (depth === 16 ? Uint16Array : Uint8Array).from(rows.flat());
  return encode({ width: rows[0].length, height: rows.length, data, channels: 1, depth });
}

/** Draws what tests/pictures/NAME/test.json describes. */
export async function drawPictureTest(page, name) {
  const description = JSON.parse(readFileSync(`tests/pictures/${name}/test.json`, "utf8"));
  const { level, size = [240, 160], time = 0, set = {}, keys } = description;
  await page.setViewportSize({ width: size[0], height: size[1] });
  await page.evaluate(
    async ([level, edits, keys]) => {
      await window.ridgeline.load(level, { edits });
      for (const key of keys) await window.ridgeline.press(key);
    },
    [level, set, keys?.split(" ") ?? []],
  );
  return picture(page, time);
}
