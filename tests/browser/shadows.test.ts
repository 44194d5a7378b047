import { expect, test } from "vitest";
import { apply, openEngine } from "./support/pages.ts";
import { difference, greyPng, picture } from "./support/pictures.ts";

const viewport = { width: 160, height: 120 };
const drawn = (page) => page.evaluate(() => (window.ridgeline.render(), window.ridgeline.stats));
const placed = (name, position, scale, rest = {}) => ({ name, Transform: { position, scale }, Mesh: {}, ...rest });
const lights = (elevation) => [
  { name: "sun", Light: { kind: "sun", azimuth: 270, elevation, shadows: true } },
  { Light: { kind: "ambient", intensity: 0.2 } },
];
const floor = (size) => placed("floor", [0, 0, 0], [size, 1, size], { Mesh: { shape: "plane" } });
/** Straight down, with a unit of `size` 10 pixels wide and the origin in the middle. */
const overhead = (size) => ({
  name: "camera",
  Transform: { position: [0, 6 * size, 1e-4 * size] },
  Camera: { fov: 90, projection: "orthographic" },
});
/** Posts out to 200 units, so that several cascades are in use. */
const posts = Array.from({ length: 40 }, (_, i) =>
  placed(`post${i}`, [Math.sin(2.4 * i) * (3 + 5 * i), 1, Math.cos(2.4 * i) * (3 + 5 * i)], [0.5, 2, 0.5]),
);
const walker = { name: "camera", Transform: { position: [0, 3, 8] }, Camera: {} };

test("a shadow starts at its caster's foot and has the right length, at any scale and in any material", async () => {
  const page = await openEngine({ entities: [] }, { viewport });
  for (const [size, shading] of [
    [0.01, "phong"],
    [1, "gouraud"],
    [1000, "phong"],
  ]) {
    const post = placed("post", [-0.5 * size, size, 0], [size, 2 * size, size]);
    const entities = [...lights(30), overhead(size), { ...floor(30 * size), Material: { shading } }, post];
    await page.evaluate((level) => window.ridgeline.load(level), { entities });
    const { at } = await picture(page);
    // It ends 2 / tan 30 = 3.46 units to the east.
    expect([80, 95, 113].map((x) => at(x, 60)[0])).toEqual([51, 51, 51]);
    for (const x of [60, 75, 116]) expect(Math.abs(at(x, 60)[0] - 178.5)).toBeLessThan(1);
  }
});

test("a caster does not shadow its own lit faces, however low the sun", async () => {
  const slab = placed("slab", [0, -1, 0], [12, 2, 9], { Transform: { scale: [12, 2, 9], rotation: [4, 25, 0] } });
  const page = await openEngine({ entities: [...lights(5), overhead(1), slab] }, { viewport });
  for (const elevation of [4, 15, 45, 90]) {
    await apply(page, { "sun.Light.elevation": elevation, "sun.Light.shadows": false });
    const plain = await picture(page);
    await apply(page, { "sun.Light.shadows": true });
    expect(difference(await picture(page), plain, 0.01)).toBe(0);
  }
});

test("meshes shadow a terrain, unless they opt out", async () => {
  const ground = { Mesh: { shape: "terrain", source: "flat.png", size: 30, relief: 0.0001 } };
  const entities = [...lights(30), overhead(1), ground, placed("post", [-0.5, 1, 0], [1, 2, 1], { Material: {} })];
  const files = { "flat.png": greyPng(Array.from({ length: 8 }, (_, row) => Array(8).fill(row))) };
  const page = await openEngine({ entities }, { viewport, files });
  expect((await picture(page)).at(100, 60)[0]).toBe(51);
  await apply(page, { "post.Material.castShadow": false });
  expect((await picture(page)).at(100, 60)[0]).toBeGreaterThan(170);
});

test("shadows stay where they are as the camera moves", async () => {
  const page = await openEngine({ entities: [...lights(25), overhead(1), floor(500), ...posts] }, { viewport });
  await apply(page, { "sun.Light.azimuth": 233, "post0.Transform.position": [0.5, 1, 1] });
  const before = await picture(page);
  await apply(page, { "camera.Transform.position": [3.7, 6, 1e-4], "camera.Camera.target": [3.7, 0, 0] });
  const after = await picture(page);
  let [shaded, changed] = [0, 0];
  // The part that is in the same cascade both times.
  for (let y = 35; y < 85; y++) {
    for (let x = 87; x < 112; x++) {
      shaded += Number(before.at(x, y)[0] < 100);
      changed += Number(Math.abs(before.at(x, y)[0] - after.at(x - 37, y)[0]) > 2);
    }
  }
  expect(shaded).toBeGreaterThan(50);
  expect(changed).toBe(0);
});

test("maps are redrawn only where casters changed, and frames do not depend on their order", async () => {
  const Animator = { tracks: [{ path: "Transform.position.x", keys: [[0, -3], [4, 3]] }] }; // prettier-ignore
  const ball = placed("ball", [0, 1, 0], [1, 1, 1], { Mesh: { shape: "sphere", detail: 4 }, Animator });
  const level = { entities: [...lights(25), walker, floor(500), ...posts, ball] };
  const page = await openEngine(level, { viewport });
  await apply(page, { "sun.Light.shadows": false });
  const unshadowed = await drawn(page);
  await apply(page, { "sun.Light.shadows": true });
  const whole = await drawn(page);
  expect(await drawn(page)).toMatchObject({ drawCalls: unshadowed.drawCalls });
  expect(whole.gpuBytes).toBeGreaterThan(unshadowed.gpuBytes);

  for (const time of [0.5, 3, 1]) await picture(page, time);
  const patched = await picture(page, 1.2);
  await page.evaluate((level) => window.ridgeline.load(level, { edits: { "clock.time": 1.2 } }), level);
  expect(difference(await picture(page, 1.2), patched)).toBe(0);
});

test("among casters that keep moving, the still ones are drawn once, and again when one of them changes", async () => {
  const field = (name, count, rest) =>
    Array.from({ length: count }, (_, i) =>
      placed(`${name}${i}`, [Math.sin(2.4 * i) * (i % 9), 0.5, Math.cos(2.4 * i) * (i % 9)], [0.2, 1, 0.2], rest),
    );
  const Animator = { tracks: [{ path: "Transform.position.y", keys: [[0, 0.5], [4, 3]] }] }; // prettier-ignore
  const rising = field("cone", 20, { Mesh: { shape: "cone", detail: 3 }, Animator });
  const level = { entities: [...lights(60), overhead(2), floor(50), ...field("post", 250), ...rising] };
  const page = await openEngine(level, { viewport });
  // Live frames would count toward how long a caster has been still.
  await page.evaluate(() => void window.ridgeline.hold());
  async function play(times) {
    let last;
    for (const time of times) last = await picture(page, time);
    return { last, triangles: await page.evaluate(() => window.ridgeline.stats.triangles) };
  }
  const moved = { "post1.Transform.position": [5, 0.5, -7] };
  const before = await play([0.1, 0.2, 0.3, 0.4, 0.5]);
  await apply(page, moved);
  const during = await play([0.6]);
  const after = await play([0.7, 0.8, 0.9, 1]);
  expect(after.triangles).toBe(before.triangles);
  expect(during.triangles - before.triangles).toBe(250 * 12);

  async function drawnAfresh(time, edits) {
    await page.evaluate(
      ([level, edits]) => window.ridgeline.load(level, { edits }),
      [level, { ...edits, "clock.time": time }],
    );
    return picture(page, time);
  }
  expect(difference(await drawnAfresh(0.5), before.last)).toBe(0);
  expect(difference(await drawnAfresh(0.6, moved), during.last)).toBe(0);
  expect(difference(await drawnAfresh(1, moved), after.last)).toBe(0);
});

test("while the sun moves, casters that shadow nothing in view are left out", async () => {
  const Animator = { tracks: [{ path: "Light.azimuth", keys: [[0, 0], [4, 360]] }] }; // prettier-ignore
  const [sun, ambient] = lights(12);
  const level = { entities: [{ ...sun, Animator }, ambient, walker, floor(500), ...posts] };
  const page = await openEngine(level, { viewport });
  const triangles = () => page.evaluate(() => window.ridgeline.stats.triangles);
  let saved = 0;
  for (const time of [0.5, 1.3, 2.1, 3.2]) {
    await picture(page, time - 0.1);
    const [moving, culled] = [await picture(page, time), await triangles()];
    const [still, whole] = [await picture(page, time), await triangles()];
    expect(difference(moving, still)).toBe(0);
    saved += whole - culled;
  }
  expect(saved).toBeGreaterThan(200);
});

test("each half of a split view has its own shadows", async () => {
  const Split = { compare: { path: "sun.Light.azimuth", left: 100, right: 250 } };
  const page = await openEngine(
    { entities: [...lights(25), { ...walker, Split }, floor(500), ...posts] },
    { viewport },
  );
  await apply(page, { "camera.Split.enabled": true });
  await picture(page);
  const split = await picture(page);
  for (const [azimuth, from] of [
    [100, 0],
    [250, 80],
  ]) {
    await apply(page, { "camera.Split.enabled": false, "sun.Light.azimuth": azimuth });
    const half = ({ at }) => Array.from({ length: 80 * 120 }, (_, i) => at(from + (i % 80), i / 80)[0]).join();
    expect(half(split) === half(await picture(page))).toBe(true);
  }
});

test("a small caster's shadow stays sharp on a huge floor that casts too, with a speck at the eye", async () => {
  const eye = [1, 1.7, 4];
  const entities = [
    ...lights(30),
    { ...walker, Transform: { position: eye } },
    placed("slab", [0, -0.5, 0], [60, 1, 60]),
    placed("crate", [0, 0.5, 0], [1, 1, 1]),
    placed("speck", eye, [0, 0, 0]),
  ];
  const page = await openEngine({ entities }, { viewport });
  async function lowerPart() {
    const { width, height, data } = await picture(page);
    return { width, height: (2 * height) / 3, data: data.subarray(data.length / 3) };
  }
  const small = await lowerPart();
  await apply(page, { "slab.Transform.scale": [20_000, 1, 20_000] });
  await page.evaluate(() => (window.ridgeline.render(), window.ridgeline.world.assets.settled()));
  expect(difference(await lowerPart(), small, 0.15)).toBeLessThan(0.003);
  await apply(page, { "sun.Light.shadows": false });
  expect(difference(await lowerPart(), small, 0.15)).toBeGreaterThan(0.02);
});
