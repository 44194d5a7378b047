import { expect, test } from "vitest";
import { openEngine } from "../browser/support/pages.ts";

test("8192 x 8192 costs about what 2049 x 2049 does for a like view, in 7 GPU bytes a sample and 66 MB", async () => {
  const page = await openEngine({ entities: [] }, { viewport: { width: 640, height: 360 } });
  const [small, large] = await page.evaluate(async () => {
    const { ridgeline, api } = window;
    const entities = [
      { Mesh: { shape: "terrain", source: "heights", size: 2 }, Material: { colorBy: "landscape", occlusion: 1 } },
      { Light: { kind: "sun", shadows: true } },
      { Transform: { position: [0, 0.6, 1.2] }, Camera: {} },
    ];
    const found = [];
    for (const side of [2049, 8192]) {
      // The same hills, with finer ripples wherever there are samples for them.
      const profile = Float32Array.from(
        { length: side },
        (_, i) => Math.sin((9 * i) / side) + 0.1 * Math.sin((97 * i) / side) + (4 / side) * Math.sin(i),
      );
      const heights = new Float32Array(side * side);
      for (let row = 0; row < side; row++)
        heights.set(
          profile.map((height) => height * profile[row]),
          row * side,
        );
      await ridgeline.load({ entities }, { data: { heights: api.heightfieldFrom(side, side, heights) } });
      const { triangles, gpuBytes } = ridgeline.stats;
      // The horizon and cover maps stop growing at 2048 a side.
      found.push({ triangles, bytesPerSample: (gpuBytes - 66e6) / side ** 2 });
    }
    return found;
  });
  expect(large.triangles / small.triangles).toBeLessThan(1.5);
  expect(Math.max(small.bytesPerSample, large.bytesPerSample)).toBeLessThan(7.1);
});
