// The limits on cost hold while a level runs, whatever raises it.

import { Mesh } from "ridgeline";
import { expect, test } from "vitest";
import { editedSettings } from "../../../engine/core/edits.ts";
import { applySettings } from "../../../engine/apply-settings.ts";
import { batchesOf } from "../../../engine/scene/batching.ts";
import { showReelAt } from "../../../engine/animation/film.ts";
import { setReel } from "../../../engine/animation/reel.ts";
import { heights, simulate, TERRAIN } from "./worlds.ts";

const DISTINCT = /10,000,000 vertices in distinct/;
const balls = (more = {}) =>
  Array.from({ length: 100 }, (_, i) => ({
    name: `b${i}`,
    Mesh: { shape: "sphere", detail: 4, size: 1 + i },
    ...more,
  }));
const raising = (path) => ({ path, curve: "step", keys: [4, 512].map((detail, time) => [time, detail]) });
const finest = (world) => Math.max(...batchesOf(world).map(({ geometry }) => geometry.mesh.positions.length / 3));

test("a track that goes past a limit builds nothing, and the level runs again when it comes back", async () => {
  const { world, seek } = await simulate(balls({ Animator: { tracks: [raising("Mesh.detail")] } }));
  expect(() => seek(1)).toThrow(DISTINCT);
  expect(() => seek(2)).toThrow(DISTINCT);
  expect(finest(world)).toBeLessThan(100);
  seek(0);
  expect(batchesOf(world)).toHaveLength(100);
});

test("the reel and world.set are held to the limits too", async () => {
  const { world, advance } = await simulate(balls());
  setReel(world, { seconds: 2, tracks: balls().map(({ name }) => raising(`${name}.Mesh.detail`)) });
  showReelAt(world, 1);
  expect(() => advance(0)).toThrow(DISTINCT);

  const other = await simulate(balls());
  for (const ball of other.world.query(Mesh)) other.world.set(ball, Mesh, { detail: 512 });
  expect(() => other.advance(0)).toThrow(DISTINCT);
});

test("an edit that goes past a limit is refused whole", async () => {
  const { world, advance, get } = await simulate(balls());
  const settings = Object.fromEntries(balls().map(({ name }) => [`${name}.Mesh.detail`, 512]));
  expect(() => applySettings(world, { "b0.Transform.position.x": 1, ...settings })).toThrow(DISTINCT);
  advance(0);
  expect([get("b0.Mesh.detail"), get("b0.Transform.position.x"), editedSettings(world)]).toEqual([4, 0, {}]);
});

test.each([
  ["ball", 8000, /with every copy/],
  ["eye", 100, /at most 64 cameras/],
  ["pair", 200_000, /250,000 entities, with scattered copies/],
])("scattering too many of the template %s by an edit is refused", async (template, count, message) => {
  const templates = { ball: { Mesh: { shape: "sphere", detail: 512 } }, eye: { Camera: {} }, pair: { children: [{}] } };
  const wood = { name: "wood", Scatter: { template, over: "land", count: 1 } };
  const { world, advance } = await simulate([TERRAIN, wood], { templates, data: { land: heights((x) => x) } });
  const before = world.entityCount;
  expect(() => applySettings(world, { "wood.Scatter.count": count })).toThrow(message);
  advance(0);
  expect(world.entityCount).toBe(before);
});

test("an edit cannot ask for more files than a level can", async () => {
  const entities = Array.from({ length: 1001 }, (_, i) => ({ name: `e${i}`, Material: {} }));
  const { world } = await simulate(entities);
  const settings = Object.fromEntries(entities.map(({ name }) => [`${name}.Material.texture`, `${name}.png`]));
  await expect(applySettings(world, settings)).rejects.toThrow("at most 1,000 files");
});
