// Data that is passed in memory is held to the sizes that files are.

import { heightfieldFrom } from "ridgeline";
import { expect, test } from "vitest";
import { Assets } from "../../../engine/core/assets.ts";
import { geometryOf } from "../../../engine/scene/geometry.ts";
import { simulate, TERRAIN } from "./worlds.ts";

const ramp = (width, rise = 1) => {
  const heights = Float32Array.from({ length: 2 * width }, (_, at) => (rise * (at % width)) / (width - 1));
  return heightfieldFrom(width, 2, heights, { cellSize: [1, 1] });
};
const pixels = (width) => ({ kind: "pixels", width, height: 2, data: new Uint8Array(8 * width).fill(200) });
const triangle = { kind: "mesh", positions: new Float32Array(9), indices: Uint32Array.of(0, 1, 2) };

async function loaded(data, request, maxSide = 64) {
  const assets = Object.assign(new Assets(() => Promise.reject(new Error("No file is read."))), { maxSide });
  assets.provide("it", data);
  await assets.load([{ source: "it", ...request }]);
  return assets.find({ source: "it", ...request });
}

test("heights, pictures and a mesh's texture shrink to the device's largest texture", async () => {
  expect(await loaded(ramp(127), { as: "heights" })).toMatchObject({ width: 64, min: 0, max: 1, cellSize: [2, 1] });
  expect(await loaded(pixels(128), { as: "picture" })).toMatchObject({ width: 64, height: 1 });
  const mesh = await loaded({ ...triangle, texture: pixels(128) }, { as: "mesh" });
  expect(mesh).toMatchObject({ indices: triangle.indices, texture: { width: 64 } });
  expect((await loaded({ ...ramp(8), colors: pixels(128) }, { as: "heights" })).colors.width).toBe(64);
});

test("what fits is used as it is, and a shape's own limit applies on any device", async () => {
  const small = ramp(64);
  expect(await loaded(small, { as: "heights" })).toBe(small);
  expect((await loaded(ramp(12_000), { as: "heights", maxSide: 11_000 }, 16_384)).width).toBe(11_000);
});

test("large heights that are provided again replace the old, even while those are being reduced", async () => {
  const { world, advance } = await simulate([TERRAIN], { data: { land: ramp(3000) } });
  const request = { source: "land", as: "heights", maxSide: 2048 };
  expect(world.assets.find(request)).toMatchObject({ width: 2048, max: 1 });
  for (const rise of [2, 3]) {
    world.assets.provide("land", ramp(3000, rise));
    advance(0);
  }
  await world.assets.settled();
  expect(world.assets.find(request)).toMatchObject({ width: 2048, max: 3 });
  expect(geometryOf(world, world.entity("land")).kind).toBe("grid");
});

test("data of the wrong kind gets a message", async () => {
  await expect(simulate([TERRAIN], { data: { land: pixels(4) } })).rejects.toThrow("land is a picture, not heights");
});

test.each([
  [{ ...pixels(4), data: new Uint8Array(24) }, "it needs 32 bytes of RGBA, not 24"],
  [{ ...ramp(4), width: 5 }, "it needs 10 heights, not 8"],
  [{ ...ramp(4), colors: { ...pixels(4), height: 1 } }, "it needs 16 bytes of RGBA, not 32"],
  [{ ...triangle, positions: new Float32Array(8) }, "it needs 9 numbers in positions, not 8"],
  [{ ...triangle, uvs: new Float32Array(9) }, "it needs 6 numbers in uvs, not 9"],
  [{ ...triangle, indices: Uint32Array.of(1, 2, 3) }, "it has 3 vertices, but an index of 3"],
])("arrays that disagree get a message: %#", async (data, message) => {
  await expect(loaded(data, { as: "mesh" })).rejects.toThrow(message);
});
