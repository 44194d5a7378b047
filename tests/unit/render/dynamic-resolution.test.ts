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

const onDisplay = (hertz, work) => (scale) => Math.ceil(work * scale ** 2 * hertz) / hertz;

test.each([30, 50, 60])("full resolution returns on a %i Hz display once the scene is light", (hertz) => {
  const resolution = new DynamicResolution();
  expect(play(resolution, 6, onDisplay(hertz, 0.07)).at(-1)).toBeLessThan(1);
  expect(play(resolution, 20, onDisplay(hertz, 0.005)).at(-1)).toBe(1);
});

test("a step up that is too slow is undone at once, and tried ever more rarely", () => {
  const scales = play(new DynamicResolution(), 120, onDisplay(30, 0.07));
  expect(scales.filter((scale, i) => scale > scales[i - 1]).length).toBeLessThanOrEqual(4);
  expect(scales.filter((scale) => scale === 0.64).length / scales.length).toBeGreaterThan(0.97);
});
