import { expect, test } from "vitest";
import { Pacer } from "../../../engine/render/dynamic-resolution.ts";

/** Plays for a while on a device whose frame time depends on the scale, and returns the scales that were used. */
function play(pacer, seconds, frameTime) {
  const scales = [1];
  for (let elapsed = 0; elapsed < seconds; elapsed += frameTime(scales.at(-1)))
    scales.push(pacer.scaleAfter(frameTime(scales.at(-1)), true));
  return scales;
}

test("a quick device keeps full resolution, even through one stall", () => {
  const pacer = new Pacer();
  play(pacer, 1, () => 1 / 60);
  pacer.scaleAfter(1, true);
  expect(new Set(play(pacer, 5, () => 1 / 60))).toEqual(new Set([1]));
});

test("a device that is short of pixels steps down until it is responsive, and a resting picture is sharp", () => {
  const pacer = new Pacer();
  expect(play(pacer, 8, (scale) => 0.09 * scale ** 2).at(-1)).toBe(0.64);
  expect(pacer.scaleAfter(0.3, false)).toBe(1);
});

test("when fewer pixels do not help, the picture is not blurred for nothing", () => {
  const scales = play(new Pacer(), 12, () => 0.1);
  expect(scales.filter((scale) => scale < 1).length / scales.length).toBeLessThan(0.1);
});
