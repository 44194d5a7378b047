import { expect, test } from "vitest";
import { apply, frames, openEngine } from "./support/pages.ts";
import { difference, greyPng, picture } from "./support/pictures.ts";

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

test("GPU resources are freed when nothing uses them", async () => {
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

/** Logs the calls that link a program or wait for one, in order. */
const watchLinks = (page) =>
  page.evaluate(() => {
    const { gl } = window.ridgeline;
    window.links = [];
    for (const name of ["linkProgram", "getProgramParameter"]) {
      const call = gl[name].bind(gl);
      gl[name] = (...values) => (window.links.push(name), call(...values));
    }
  });
const linked = (page) => page.evaluate(() => window.links.filter((name) => name === "linkProgram").length);
const load = (page, entities) => page.evaluate((entities) => window.ridgeline.load({ entities }), entities);

test.each([
  ["a point light", { Transform: { position: [1, 2, 2] }, Light: { kind: "point", color: "#ff8040", range: 3 } }],
  ["a sun that terrain casts shadows from", { Light: { kind: "sun", elevation: 8, shadows: true } }],
])("adding %s in mid-play links no program, and looks as if the level had always had it", async (_, light) => {
  const terrain = { shape: "terrain", source: "ridgeline:terrain/rings.png", size: 12 };
  const entities = [
    { ...camera, Transform: { position: [0, 6, 8] } },
    { Mesh: terrain },
    flat("phong", [-1, 2, 1], { shading: "phong", castShadow: false }),
    flat("gouraud", [1, 2, 0], { shading: "gouraud", specular: 1, castShadow: false }),
    { Transform: { position: [0, 1, 1] }, Light: { intensity: 0.4 } },
  ];
  const page = await openEngine({ entities }, small);
  const before = await picture(page);
  await watchLinks(page);
  await page.evaluate((light) => void window.api.spawn(window.ridgeline.world, light), light);
  const after = await picture(page);
  expect(await linked(page)).toBe(0);
  expect(difference(before, after, 0.02)).toBeGreaterThan(0.05);
  await load(page, [...entities, light]);
  expect(difference(await picture(page), after, 0.01)).toBe(0);
});

test("a level's programs all start linking before any is waited for, and outlive the level", async () => {
  const entities = [camera, { Sky: {} }, flat("a", [0, 0, 0]), flat("out of view", [99, 0, 0], { shading: "mirror" })];
  const page = await openEngine({ entities: [] }, small);
  await watchLinks(page);
  await load(page, entities);
  expect((await page.evaluate(() => window.links)).indexOf("getProgramParameter")).toBe(3);
  await load(page, [camera]);
  await load(page, entities);
  expect(await linked(page)).toBe(3);
});

test("a terrain's programs start linking before its maps are made", async () => {
  const page = await openEngine({ entities: [] }, small);
  await watchLinks(page);
  await page.evaluate(() => {
    const { gl } = window.ridgeline;
    const send = gl.texSubImage2D.bind(gl);
    gl.texSubImage2D = (...values) => (window.links.push("upload"), send(...values));
  });
  const Mesh = { shape: "terrain", source: "ridgeline:terrain/rings.png", size: 4, refine: false };
  await load(page, [
    camera,
    { Mesh, Material: { colorBy: "landscape" } },
    flat("box", [0, 1, 0], { shading: "phong" }),
  ]);
  const calls = await page.evaluate(() => window.links);
  expect(calls.lastIndexOf("linkProgram")).toBe(calls.indexOf("upload") - 1);
});

test("every shading model draws a shape, a grid and a terrain, with and without an atmosphere", async () => {
  const heights = (shape) => ({ shape, source: "ridgeline:terrain/rings.png", size: 4, resolution: 16 });
  const meshes = [{ shape: "box" }, heights("grid"), heights("terrain")];
  const page = await openEngine({ entities: [] }, { viewport: { width: 16, height: 16 } });
  for (const shading of await page.evaluate(() => window.api.Material.fields.shading.options)) {
    for (const atmosphere of [false, true]) {
      const surfaces = meshes.map((Mesh) => ({ Mesh: { ...Mesh, walls: false }, Material: { shading } }));
      await load(page, [camera, { Sky: { atmosphere } }, ...surfaces]);
      // A terrain that is shaded from its depth takes three draws.
      expect((await stats(page)).drawCalls, shading).toBeOneOf([4, 6]);
    }
  }
});

test("under an atmosphere a colour, an instance's colour and a texel are all decoded from sRGB", async () => {
  const level = (Material, count) => [
    camera,
    { Sky: { atmosphere: true, haze: 0 } },
    ...Array.from({ length: count }, (_, i) => flat(`box${i}`, [3 * i, 0, 0], { shader: "report", ...Material })),
  ];
  // A custom shader sees the colour before tone mapping. This one turns white if it is above a threshold.
  const report = {
    fragment: "vec4 paint(vec4 color, Surface surface) { return vec4(step(parameters.x, color.rgb), 1.0); }",
  };
  const page = await openEngine({ entities: [] }, small);
  await page.evaluate((report) => (window.ridgeline.dispose(), void window.start({ shaders: { report } })), report);
  const files = {
    "grey.png": new Uint8Array(
      greyPng([
        [128, 128],
        [128, 128],
      ]),
    ),
  };
  const exceeds = async (threshold, Material, count = 1) => {
    await page.evaluate(
      ([entities, files]) => window.ridgeline.load({ entities }, { files: new Map(Object.entries(files)) }),
      [level({ ...Material, parameters: [threshold, 0, 0, 0] }, count), files],
    );
    return (await picture(page)).at(80, 45)[0] > 128;
  };
  // 128 is 0.2159 in linear light, where squaring would give 0.252.
  for (const [Material, count] of [
    [{ color: "#808080" }, 1],
    [{ color: "#808080" }, 2],
    [{ texture: "grey.png" }, 1],
  ])
    expect([await exceeds(0.214, Material, count), await exceeds(0.218, Material, count)]).toEqual([true, false]);
});

test("a zero normal is lit by ambient light, and does not turn black", async () => {
  const obj = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nvn 1 0 0\nf 1//1 2//1 3//1\n";
  const entities = [
    camera,
    // Flattening takes every normal that lies in the plane to zero.
    { Transform: { scale: [1, 1, 0] }, Mesh: { shape: "model", source: "flat.obj" } },
    { Light: { kind: "ambient", intensity: 0.4 } },
  ];
  const page = await openEngine({ entities }, { ...small, files: { "flat.obj": Buffer.from(obj) } });
  expect((await page.evaluate(() => window.ridgeline.probe(0.5, 0.5))).normal.map(Math.abs)).toEqual([0, 0, 0]);
  expect((await picture(page)).at(80, 45)).toEqual([102, 102, 102]);
});

test("translucent lines at a silhouette blend with the sky, whatever was drawn before", async () => {
  const Material = { color: "#ffffff", wire: true, wireColor: "#ffffff", wireOpacity: 0.3 };
  const sky = { Sky: { zenith: "#ff0000", horizon: "#ff0000", nadir: "#ff0000" } };
  const page = await openEngine({ entities: [camera, sky, flat("box", [2, 1, 5], Material)] }, small);
  const first = await picture(page);
  expect(difference(await picture(page), first)).toBe(0);
  expect(first.data.filter((value, i) => i % 4 === 0 && value < 253)).toHaveLength(0);
});

test("a faceted surface is lit alike at any scale", async () => {
  const level = (size) => ({
    entities: [
      { Transform: { position: [size, size, 2 * size] }, Camera: { background: "#000000" } },
      { Mesh: { shape: "sphere", detail: 8, size }, Material: { faceted: true } },
    ],
  });
  const page = await openEngine(level(1), small);
  const expected = await picture(page);
  expect(expected.at(80, 45)[0]).toBeGreaterThan(50);
  for (const size of [1e-6, 1e6]) {
    await page.evaluate((level) => window.ridgeline.load(level), level(size));
    expect(difference(await picture(page), expected), `${size}`).toBeLessThan(0.002);
  }
});

test("with no terrain, the default haze leaves a small scene clear", async () => {
  const sky = { name: "sky", Sky: { atmosphere: true } };
  const page = await openEngine({ entities: [camera, sky, flat("box", [0, 0, 0], { color: "#cc6644" })] }, small);
  const hazy = (await picture(page)).at(80, 45);
  await apply(page, { "sky.Sky.haze": 0 });
  const clear = (await picture(page)).at(80, 45);
  for (const part of [0, 1, 2]) expect(Math.abs(hazy[part] - clear[part])).toBeLessThan(10);
});
