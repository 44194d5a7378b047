import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { apply, get, openEngine } from "../support/pages.ts";
import { picture } from "../support/pictures.ts";
import { bytesOf, expectNear, fromAbove, isMagenta, MAGENTA_SKY, pixelsOf, press, probeAt, SMALL } from "./survey.ts";

const EXAMPLE = { "landscape.Mesh.source": "ridgeline:bezier/example.txt" };
const IN_PATCH_UNITS = { "landscape.Mesh.size": 0 };

test("the 3 x 3 example has the reference heights and slopes", async () => {
  const edits = { ...EXAMPLE, ...IN_PATCH_UNITS, "landscape.Mesh.analyticNormals": true };
  const page = await openEngine("bezier", { ...SMALL, edits });
  for (const [x, z, ...expected] of [
    [0.0001, 0.0001, 3, 0, 0],
    [0.5, 0.5, 2.943359375, 0.03515625, -0.33984375],
    [1, 1, 2.875, 1.125, -0.375],
    [0.5, 1.5, 2.08203125, 0.4921875, -0.75],
    [1.5, 1.5, 3.1484375, 0, -0.75],
    [1.5, 2, 2.15625, 0, -3.46875],
    [2.9999, 2.9999, 1, 0, 0],
  ]) {
    const { height, normal } = await probeAt(page, x, z, 0.005);
    expectNear([height, -normal[0] / normal[1], -normal[2] / normal[1]], expected, 0.001);
  }
});

test("a 3 x 2 grid has its rows along x, the first to the north, and roughness opens no crack", async () => {
  const files = { "grid.txt": bytesOf("3 2\n1 2 3\n4 5 6\n") };
  const page = await openEngine("bezier", {
    ...SMALL,
    files,
    edits: { "landscape.Mesh.source": "grid.txt", ...IN_PATCH_UNITS, ...MAGENTA_SKY },
  });
  for (const [x, z, height] of [
    [0.001, 0.001, 1],
    [2.999, 0.001, 3],
    [0.001, 1.999, 4],
    [2.999, 1.999, 6],
  ])
    expectNear((await probeAt(page, x, z)).height, height);

  await press(page, "u");
  expect(Math.abs((await probeAt(page, 1, 1)).height - 3)).toBeGreaterThan(0.001);
  await apply(page, {
    "camera.Transform.position": [1.7, 3.6, 1.05],
    "camera.Camera.target": [1.5, 3, 1],
    "camera.Camera.fov": 60,
  });
  expect(pixelsOf(await picture(page)).filter(([color]) => isMagenta(color))).toEqual([]);
});

test("a vertex has the colour of its elevation, lit by one distant and one ambient light, or that of its normal", async () => {
  const page = await openEngine("bezier", { ...SMALL, edits: { ...EXAMPLE, ...IN_PATCH_UNITS } });
  const light = async (name) =>
    vec3.scale([], await get(page, `${name}.Light.color`), await get(page, `${name}.Light.intensity`));
  const toSun = vec3.normalize([], await get(page, "sun.Transform.position"));
  const ramp = await get(page, "landscape.Material.ramp");
  for (const [x, z, [, paint]] of [
    [1.5, 1.5, ramp.at(-1)],
    [2.9999, 2.9999, ramp[0]],
  ]) {
    const { normal, color } = await probeAt(page, x, z, 0.005);
    expect(normal[1]).toBeGreaterThan(0);
    const shade = vec3.scaleAndAdd([], await light("ambient"), await light("sun"), vec3.dot(normal, toSun));
    expectNear(color, vec3.multiply([], shade, paint), 0.005);
  }
  await press(page, "j j");
  const { normal, color } = await probeAt(page, 1, 1);
  expectNear(
    color,
    normal.map((part) => (part + 1) / 2),
  );

  await apply(page, fromAbove(1.5, 1.5, 4));
  const triangles = () => page.evaluate(() => (window.ridgeline.render(), window.ridgeline.stats.triangles));
  expect(await triangles()).toBe(9 * 2 * 6 ** 2);
  await press(page, "+");
  expect(await triangles()).toBe(9 * 2 * 12 ** 2);
});

test("the default view is orthographic and just holds the landscape under any rotation", async () => {
  const page = await openEngine("bezier", {
    viewport: { width: 90, height: 120 },
    edits: { ...MAGENTA_SKY, "landscape.Mesh.tessellation": 2 },
  });
  expect(await get(page, "camera.Camera.projection")).toBe("orthographic");
  for (const settings of [{}, EXAMPLE]) {
    let reach = 0;
    for (let turn = 0; turn < 8; turn++) {
      await apply(page, { ...settings, "landscape.Transform.rotation": [47 * turn, 101 * turn, 29 * turn] });
      for (const [color, x, y] of pixelsOf(await picture(page)))
        if (!isMagenta(color)) reach = Math.max(reach, Math.hypot(x + 0.5 - 45, y + 0.5 - 60));
    }
    expectNear(reach, 43, 2);
  }
});
