import { expect, test } from "vitest";
import { DynamicResolution } from "../../../engine/render/dynamic-resolution.ts";

/** Plays for a while on a device whose frame time depends on the scale, and returns the scales that were used. */
function play(resolution, seconds, frameTime) {
  const scales = [1];
  for (let elapsed = 0; elapsed < seconds; elapsed += frameTime(scales.at(-1)))
    scales.push(resolution.scaleAfter(frameTime(scales.at(-1)), true));
  return scales;
}

test("a quick device keeps full resolution, even through one stall", () => {
  const resolution = new DynamicResolution();
  play(resolution, 1, () => 1 / 60);
  resolution.scaleAfter(1, true);
  expect(new Set(play(resolution, 5, () => 1 / 60))).toEqual(new Set([1]));
});

test("a fill-limited device steps down until it is responsive, and a still picture is at full resolution", () => {
  const resolution = new DynamicResolution();
  expect(play(resolution, 8, (scale) => 0.09 * scale ** 2).at(-1)).toBe(0.64);
  expect(resolution.scaleAfter(0.3, false)).toBe(1);
});

test("when fewer pixels do not help, full resolution is restored", () => {
  const scales = play(new DynamicResolution(), 12, () => 0.1);
  expect(scales.filter((scale) => scale < 1).length / scales.length).toBeLessThan(0.1);
});
