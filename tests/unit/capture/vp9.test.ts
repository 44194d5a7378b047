import { expect, test } from "vitest";
import { tagAsBt709 } from "../../../engine/capture/vp9.ts";

test.each([
  ["an untagged key frame gets BT.709", "824983420013f0", "824983424013f0"],
  ["a key frame that is tagged BT.601 is left", "824983422013f0", "824983422013f0"],
  ["a frame that is not a key is left", "86004092002c00", "86004092002c00"],
])("%s", (_, before, after) => {
  const frame = Buffer.from(before, "hex");
  tagAsBt709(frame);
  expect(frame.toString("hex")).toBe(after);
});
