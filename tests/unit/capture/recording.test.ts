import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blobOutput } from "../../../engine/capture/outputs.ts";
import { toYuv } from "../../../engine/capture/pixels.ts";
import { frameName, planRecording } from "../../../engine/capture/plan.ts";
import { progressLine } from "../../../game/cli/progress.ts";

describe("a plan", () => {
  test("covers the whole reel by default", () => {
    expect(planRecording({}, 4).frames).toBe(60);
    expect(planRecording({}, 20)).toMatchObject({ format: "jpeg", width: 1280, height: 720, fps: 15, frames: 300 });
    expect(planRecording({ format: "mp4" }, 30)).toMatchObject({ width: 1920, height: 1080, fps: 30, frames: 900 });
    expect(planRecording({ fps: 24, start: 20 }, 30).frames).toBe(700);
    expect(planRecording({ seconds: 2 }, 30).frames).toBe(30);
  });

  test("names a frame alike in every range", () => {
    const names = [{}, { frames: 8 }, { start: 7, frames: 90_000 }].map((range) =>
      frameName(planRecording({ fps: 60, ...range }, 20), 7),
    );
    expect(names).toEqual(["0007.jpg", "0007.jpg", "0007.jpg"]);
  });

  test.each([
    [{ width: 4097 }, "1 to 4096"],
    [{ height: 0.5 }, "whole number"],
    [{ fps: NaN }, "frame rate"],
    [{ frames: 0 }, "length"],
    [{ frames: 5, seconds: 5 }, "not both"],
    [{ start: 300 }, "last frame is 299"],
    [{ start: -1 }, "first frame"],
    [{ supersample: 3 }, "1, 2 or 4"],
    [{ quality: 90 }, "0 to 1"],
    [{ format: "jpg" }, 'Did you mean "jpeg"'],
  ])("refuses %o", (settings, message) => expect(() => planRecording(settings, 20)).toThrow(message));
});

test("video planes follow BT.709 at any size", () => {
  const [byte, side] = [fc.nat(255), fc.integer({ min: 1, max: 5 })];
  const property = fc.property(byte, byte, byte, side, side, (r, g, b, width, height) => {
    const planes = toYuv(new Uint32Array(width * height).fill(r | (g << 8) | (b << 16) | (77 << 24)), width, height);
    const y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    const chroma = Math.ceil(width / 2) * Math.ceil(height / 2);
    const expected = [
      ...Array(width * height).fill(16 + (219 * y) / 255),
      ...Array(chroma).fill(128 + (224 * (b - y)) / 1.8556 / 255),
      ...Array(chroma).fill(128 + (224 * (r - y)) / 1.5748 / 255),
    ];
    return planes.length === expected.length && planes.every((value, i) => Math.abs(value - expected[i]) < 0.52);
  });
  fc.assert(property, { seed: 1 });
  expect([...toYuv(Uint32Array.of(0, 0, 0xffffff), 1, 3).subarray(0, 3)]).toEqual([235, 16, 16]);
});

test("a Blob takes chunks at any position, as a file does", async () => {
  const { stream, blob } = blobOutput("video/mp4");
  const writer = stream.getWriter();
  for (const [position, ...bytes] of [
    [2, 1, 1, 1],
    [3, 2],
    [4, 3, 3],
  ])
    await writer.write({ type: "write", position, data: Uint8Array.from(bytes) });
  expect([...new Uint8Array(await blob().arrayBuffer())]).toEqual([0, 0, 1, 2, 3, 3]);
});

test("the progress bar gives the time left, and never wraps", () => {
  const progress = { done: 150, frames: 300, secondsLeft: 75 };
  expect(progressLine(progress, 80)).toBe(`${"█".repeat(20)}${"░".repeat(20)} 150/300 frames, 1 min 15 s left`);
  expect(progressLine(progress, 20).length).toBeLessThan(20);
});
