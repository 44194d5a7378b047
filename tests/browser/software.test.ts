// The shortcuts for software renderers leave the picture as good as it was.

import { decode } from "fast-png";
import { expect, test } from "vitest";
import { apply, openEngine } from "./support/pages.ts";
import { difference, picture } from "./support/pictures.ts";

async function openHeld(level) {
  const page = await openEngine(level, { viewport: { width: 160, height: 120 }, antialias: true });
  await page.evaluate(() => void window.ridgeline.hold());
  return page;
}

const drawCalls = (page) => page.evaluate(() => window.ridgeline.stats.drawCalls);
const camera = { name: "camera", Transform: { position: [0, 1, 4] }, Camera: {} };
/** 260,000 triangles each. */
const balls = [-0.6, 0.6].map((x, i) => ({
  name: `ball${i}`,
  Transform: { position: [x, 0, -i] },
  Mesh: { shape: "sphere", detail: 512, size: 1.5 },
  Material: { specular: 1, shininess: 200 },
}));
const dense = { entities: [camera, { Sky: {} }, ...balls] };

/** Lines need multisampling, even where there are none to draw. */
async function multisampled(page) {
  await apply(page, { "camera.Camera.showColliders": true });
  const drawn = await picture(page);
  await apply(page, { "camera.Camera.showColliders": false });
  return drawn;
}

test("dense meshes are supersampled, with about the error of multisampling", async () => {
  const page = await openHeld(dense);
  const supersampled = await picture(page);
  expect(await drawCalls(page)).toBe(3);
  const plain = await multisampled(page);
  expect(await drawCalls(page)).toBe(2);

  const reference = decode(
    await page.evaluate(async () => {
      const still = { width: 160, height: 120, supersample: 4, antialias: false };
      return (await window.api.recordStill(window.ridgeline, still)).bytes();
    }),
  );
  function errorOf({ data }) {
    let squares = 0;
    for (let pixel = 0; pixel < data.length / 4; pixel++)
      for (const part of [0, 1, 2])
        squares += (data[4 * pixel + part] - reference.data[reference.channels * pixel + part]) ** 2;
    return Math.sqrt(squares);
  }
  expect(errorOf(supersampled)).toBeLessThan(1.1 * errorOf(plain));
});

test("a wireframe, or too few triangles in view, ends supersampling and frees its target", async () => {
  const page = await openHeld(dense);
  const usage = () => page.evaluate(() => (window.ridgeline.render(), window.ridgeline.stats));
  const before = await usage();
  await apply(page, { "ball1.Transform.position.x": 100 });
  expect(await usage()).toMatchObject({ drawCalls: 2, glObjects: before.glObjects - 3 });
  await apply(page, { "ball1.Transform.position.x": 0, "ball1.Material.wire": true });
  expect(await usage()).toMatchObject({ drawCalls: 4 });
});

test("a supersampled inset and split view keep their places", async () => {
  const Split = {
    enabled: true,
    divider: 0.4,
    compare: { path: "ball0.Material.color", left: "#ff0000", right: "#0000ff" },
  };
  const inset = {
    name: "inset",
    Transform: { position: [0, 4, 1] },
    Camera: { viewport: [0.55, 0.1, 0.4, 0.5] },
    Split,
  };
  const page = await openHeld({ entities: [{ ...camera, Split }, inset, { Sky: {} }, ...balls] });
  const supersampled = await picture(page);
  expect(await drawCalls(page)).toBe(12);
  await apply(page, { "inset.Camera.showColliders": true });
  expect(difference(await multisampled(page), supersampled, 0.25)).toBeLessThan(0.001);
});

test("the sky behind a floor is left out, and no pixel shows it", async () => {
  const floor = { Transform: { scale: [60, 1, 60] }, Mesh: { shape: "plane" } };
  const level = { entities: [camera, { Sky: {} }, floor] };
  const views = [[0, 1, 4], [0, 9, 3], [25, 3, 25], [0, -2, 4], [0, 50, 70], [0, 0.001, 1]]; // prettier-ignore
  const page = await openHeld(level);
  const drawAll = async () => {
    const pictures = [];
    for (const position of views) {
      await apply(page, { "camera.Transform.position": position });
      pictures.push(await picture(page));
    }
    return pictures;
  };
  const whole = await drawAll();
  // A game loads the shortcuts.
  await page.evaluate((level) => window.ridgeline.load(level, { systems: [{ frame() {} }] }), level);
  for (const [i, drawn] of (await drawAll()).entries())
    expect(difference(drawn, whole[i], 0.01), views[i].join()).toBe(0);

  await apply(page, { "camera.Transform.position": views[0] });
  const skyBottom = await page.evaluate(() => {
    const { gl } = window.ridgeline;
    window.ridgeline.render();
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    return gl.getUniform(program, gl.getUniformLocation(program, "skyBottom"));
  });
  expect(skyBottom).toBeGreaterThan(0.3);
});

test("a matt surface looks like one that is barely smoother", async () => {
  const ball = { name: "ball", Mesh: { shape: "sphere", size: 3 }, Material: { shading: "pbr", roughness: 0.75 } };
  const page = await openHeld({ entities: [camera, { Sky: {} }, ball] });
  const matt = await picture(page);
  await apply(page, { "ball.Material.roughness": 0.7499 });
  expect(difference(await picture(page), matt, 0.005)).toBe(0);
  await apply(page, { "ball.Material.roughness": 0.75, "ball.Material.metallic": 1 });
  expect(difference(await picture(page), matt, 0.05)).toBeGreaterThan(0.1);
});

test.each(["plane", "box"])("a huge %s looks like a small one from close by, and is probed as such", async (shape) => {
  const part = (name, Transform, color) => ({ name, Transform, Mesh: { shape }, Material: { color } });
  const position = [0, shape === "box" ? -0.5 : 0, 0];
  const page = await openHeld({
    entities: [
      camera,
      { Sky: {} },
      part("before", { position: [0, 9, 0] }, "#ffffff"),
      part("floor", { position, scale: [10_000, 1, 10_000] }, "#558844"),
      part("after", { position: [0, 0.5, 0], scale: [0.5, 0.5, 0.5] }, "#ffffff"),
      { Transform: { position: [1, 0, 0] }, Mesh: { shape: "sphere" }, Material: { color: "#dd4422" } },
    ],
  });
  async function lowerHalf(side) {
    await apply(page, { "floor.Transform.scale": [side, 1, side] });
    const { width, height, data } = await picture(page);
    return { width, height: height / 2, data: data.subarray(data.length / 2) };
  }
  const probed = (down) =>
    page.evaluate(async (down) => {
      const { entity, position } = await window.ridgeline.probe(0.5, down);
      return [window.ridgeline.world.nameOf(entity), position[1]];
    }, down);
  for (let angle = 0; angle < 6; angle += 0.7) {
    await apply(page, { "camera.Transform.position": [4 * Math.cos(angle), 1.1, 4 * Math.sin(angle)] });
    expect(difference(await lowerHalf(40), await lowerHalf(10_000), 0.1), `${angle}`).toBeLessThan(0.002);
    expect(await probed(0.9)).toEqual(["floor", expect.closeTo(0, 4)]);
  }
  await apply(page, { "camera.Camera.target": [0, 0.5, 0] });
  expect((await probed(0.5))[0]).toBe("after");
});
