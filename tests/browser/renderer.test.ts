import { expect, test } from "vitest";
import { apply, frames, openEngine } from "./support/pages.ts";
import { difference, picture } from "./support/pictures.ts";

const small = { viewport: { width: 160, height: 90 } };
const stats = (page) => page.evaluate(() => (window.ridgeline.render(), window.ridgeline.stats));
const camera = { name: "camera", Transform: { position: [0, 0, 10] }, Camera: { background: "#000000" } };
const flat = (name, position, Material) => ({
  name,
  Transform: { position },
  Mesh: { shape: "box" },
  Material: { shading: "unlit", ...Material },
});

test("entities that differ only in colour are one draw, and those out of view are left out", async () => {
  const boxes = Array.from({ length: 50 }, (_, i) =>
    flat(`box${i}`, [i < 20 ? i / 4 - 2.5 : 100 + i, 0, 0], { color: [i / 50, 0.5, 0] }),
  );
  const page = await openEngine({ entities: [camera, ...boxes] }, small);
  expect(await stats(page)).toMatchObject({ entities: 51, drawCalls: 1, triangles: 20 * 12 });
  await apply(page, { "box0.Material.shading": "phong", "box1.Mesh.visible": false });
  expect(await stats(page)).toMatchObject({ drawCalls: 2, triangles: 19 * 12 });
  await apply(page, { "camera.Camera.target": [0, 0, 20] });
  expect(await stats(page)).toMatchObject({ drawCalls: 0, triangles: 0 });
});

test("an instance is drawn as it would be alone, even when only a stretched end of it is in view", async () => {
  const arm = { name: "arm", Transform: { position: [30, 0, 0], rotation: [0, 0, 2], scale: [-4, 1, 1] } };
  const placings = [
    { parent: "arm", Transform: { scale: [14, 1, 2], rotation: [30, 0, 0] } },
    { Transform: { position: [-3, 1, 0], rotation: [20, 40, 60], scale: [1, 3, 0.5] } },
  ];
  const level = (shininess) => ({
    entities: [
      camera,
      arm,
      ...placings.map((placing, i) => ({ ...placing, Mesh: { shape: "box" }, Material: { shininess: shininess[i] } })),
    ],
  });
  const page = await openEngine(level([8, 9]), small);
  const alone = await picture(page);
  expect(await stats(page)).toMatchObject({ drawCalls: 2 });
  await page.evaluate((level) => window.ridgeline.load(level), level([8, 8]));
  expect(await stats(page)).toMatchObject({ drawCalls: 1, triangles: 24 });
  expect(difference(await picture(page), alone)).toBeLessThan(0.001);
});

test("moving one entity of many sends the GPU only its page of matrices", async () => {
  const boxes = Array.from({ length: 1500 }, (_, i) => flat(`box${i}`, [0, 100, 0]));
  const page = await openEngine({ entities: [camera, ...boxes] }, small);
  const pagesSent = await page.evaluate(() => {
    const { ridgeline, api } = window;
    const { gl, world } = ridgeline;
    const pages = [];
    const send = gl.texSubImage2D.bind(gl);
    gl.texSubImage2D = (...values) => (pages.push(values[5]), send(...values));
    world.set(world.entity("box3"), api.Transform, { position: [-2, 0, 0] });
    world.set(world.entity("box1400"), api.Transform, { position: [2, 0, 0] });
    ridgeline.render();
    ridgeline.render();
    return pages;
  });
  expect(pagesSent).toEqual([1, 1]);
  const { at } = await picture(page);
  expect([58, 80, 102].map((x) => at(x, 45)[0] > 0)).toEqual([true, false, true]);
});

test("blended surfaces are drawn back to front whatever their order, and a mirrored solid is not inside out", async () => {
  const entities = [
    flat("near", [0, 0, 2], { color: "#ff0000", opacity: 0.5 }),
    flat("far", [0, 0, -2], { color: "#0000ff", opacity: 0.5, glow: 0.001 }),
  ];
  const page = await openEngine({ entities: [camera, ...entities] }, small);
  const centre = async () => (await picture(page)).at(80, 45).map((part) => Math.round(part / 64));
  expect(await centre()).toEqual([2, 0, 1]);
  await apply(page, { "camera.Transform.position": [0, 0, -10] });
  expect(await centre()).toEqual([1, 0, 2]);
  await apply(page, { "far.Material.opacity": 1, "far.Transform.scale": [-1, 1, 1] });
  expect((await page.evaluate(() => window.ridgeline.probe(0.5, 0.5))).position[2]).toBeCloseTo(-2.5);
});

test("ambient, directional and point lights add up", async () => {
  const lights = [
    { Light: { kind: "ambient", color: [0.2, 0, 0] } },
    { Transform: { position: [0, Math.sqrt(3), 1] }, Light: { color: [0, 1, 0] } },
    { Transform: { position: [0, 0, 4.5] }, Light: { kind: "point", color: [0, 0, 0.8], range: 4 } },
  ];
  const page = await openEngine({ entities: [camera, flat("box", [0, 0, 0], { shading: "phong" }), ...lights] }, small);
  const { color } = await page.evaluate(() => window.ridgeline.probe(0.5, 0.5));
  color.forEach((part, channel) => expect(part).toBeCloseTo([0.2, 0.5, 0.4][channel], 2));
});

test("a still scene is not redrawn, and a change is", async () => {
  const page = await openEngine(
    { entities: [camera, flat("box", [0, 0, 0])] },
    { ...small, edits: { "clock.paused": false } },
  );
  await page.evaluate(() => {
    window.draws = 0;
    window.ridgeline.on("frame", ({ drawn }) => (window.draws += drawn));
  });
  await frames(page, 10);
  expect(await page.evaluate(() => window.draws)).toBe(0);
  await apply(page, { "box.Transform.position.x": 1 });
  await frames(page, 10);
  expect(await page.evaluate(() => window.draws)).toBe(1);
});

test("GPU copies go when nothing uses them", async () => {
  const page = await openEngine({ entities: [camera, { name: "ball", Mesh: { shape: "sphere" } }] }, small);
  const before = await stats(page);
  for (let detail = 8; detail <= 32; detail += 4) {
    await apply(page, { "ball.Mesh.detail": detail });
    await stats(page);
  }
  expect(await stats(page)).toEqual(before);
});

test("a shader's error names its file and line, and the running level is untouched", async () => {
  const page = await openEngine({ entities: [] }, small);
  await page.evaluate(
    (entities) => {
      window.ridgeline.dispose();
      return window
        .start({ shaders: { bad: { fragment: "vec4 paint(vec4 color, Surface surface) {\n  return oops;\n}" } } })
        .load({ entities });
    },
    [camera, flat("box", [0, 0, 0])],
  );
  const before = await picture(page);
  const loading = page.evaluate(
    (entities) => window.ridgeline.load({ entities }),
    [camera, flat("box", [1, 0, 0], { shader: "bad" })],
  );
  await expect(loading).rejects.toThrow(/custom fragment:2: 'oops'/);
  expect(difference(before, await picture(page))).toBe(0);
});
