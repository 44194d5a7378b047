import { readFileSync } from "node:fs";
import { convertIndexedToRgb, decode } from "fast-png";
import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { apply, get, openEngine } from "../support/pages.ts";
import { difference, picture } from "../support/pictures.ts";
import { box, FACES, placeCube, sphere, step, trace } from "./ray-trace.ts";
import { bytesOf, expectNear, gridOf, pixelsOf, press, probeCentre, SMALL } from "./survey.ts";

/** A cube from -1 to 1. */
const CUBE = { "object.Mesh.source": "ridgeline:meshes/cube.off", "object.Mesh.size": 2 * Math.sqrt(3) };
const NO_SKY = { "sky.Sky.pictures": [] };
const looking = (position, target = [0, 0, 0]) => ({
  "camera.Transform.position": position,
  "camera.Camera.target": target,
});

const openInPlaceCube = (edits) =>
  openEngine("reflection", {
    ...SMALL,
    files: { ...placeCube(), ...placeCube(true) },
    edits: { "sky.Sky.pictures": Object.keys(placeCube()), ...edits },
  });

test("the mirror and the cube around it agree with a ray trace, untinted and unlit", async () => {
  const view = { eye: [2, 1.5, 3.5], fov: 50, side: 65, halfSize: 10 };
  const page = await openInPlaceCube(looking(view.eye));
  const [sin, cos] = [Math.sin(Math.PI / 3), Math.cos(Math.PI / 3)];
  for (const [shape, settings] of [
    [
      box(
        [
          [cos, 0, -sin],
          [0, 1, 0],
          [sin, 0, cos],
        ],
        1,
      ),
      { ...CUBE, "object.Transform.rotation": [0, 60, 0] },
    ],
    [sphere(1.5), { "object.Mesh.shape": "sphere", "object.Mesh.size": 3, "object.Mesh.detail": 96 }],
  ]) {
    await apply(page, settings);
    const traced = pixelsOf(await picture(page)).map(([drawn, x, y]) => ({ drawn, ...trace(shape, view, x, y) }));
    for (const mirror of [true, false]) {
      const errors = traced
        .filter((pixel) => pixel.mirror === mirror)
        .map(({ drawn, color }) => vec3.distance(drawn, color));
      errors.sort((a, b) => a - b);
      expect(errors.length).toBeGreaterThan(1000);
      expect(errors[errors.length >> 1]).toBeLessThan(1.5);
      // At the outline one pixel spans much of the cube, and the picture is filtered.
      expect(errors[Math.floor(0.9 * errors.length)]).toBeLessThan(6);
    }
  }
});

test("a ray from (1, 0, 0) along +Z lands 0.05 of a face from the centre, and the plain lookup on it", async () => {
  const page = await openInPlaceCube({
    ...CUBE,
    "object.Transform.position": [1, 0, -1],
    ...looking([1, 0, 4], [1, 0, 0]),
  });
  const { position, color } = await probeCentre(page);
  expectNear(position, [1, 0, 0], 0.005);
  expectNear(color, [0.55, 0.5, 1], 0.004);
  await press(page, "i");
  expectNear((await probeCentre(page)).color, [0.5, 0.5, 1], 0.004);

  const upright = await picture(page);
  await apply(page, { "sky.Sky.pictures": Object.keys(placeCube(true)) });
  expect(difference(upright, await picture(page))).toBeGreaterThan(0.5);
  await press(page, "u");
  expect(difference(upright, await picture(page))).toBe(0);
});

test("the lettered faces read correctly from inside, and a flat mirror reverses them once", async () => {
  const pictures = Object.keys(FACES).map((name) => `ridgeline:skies/letters/${name}.png`);
  const edits = { "sky.Sky.pictures": pictures, "object.Mesh.visible": false, "camera.Camera.fov": 90 };
  const page = await openEngine("reflection", { viewport: { width: 64, height: 64 }, edits });
  /** Whether the view is nearer to the face's file as it is, or to its mirror image. */
  async function reads(name) {
    const file = decode(readFileSync(`assets/skies/letters/${name}.png`));
    const data = file.palette ? convertIndexedToRgb(file) : file.data;
    const fileAt = (x, y) => data.subarray((data.length / 1024 ** 2) * (1024 * (16 * y + 8) + 16 * x + 8));
    const drawn = pixelsOf(await picture(page));
    const [plain, mirrored] = [(x) => x, (x) => 63 - x].map(
      (across) => drawn.filter(([color, x, y]) => vec3.distance(color, fileAt(across(x), y)) > 90).length,
    );
    return plain < mirrored / 2 ? "plain" : mirrored < plain / 2 ? "mirrored" : `neither: ${plain}, ${mirrored}`;
  }
  for (const [name, [centre]] of Object.entries(FACES)) {
    await apply(page, looking([0, 0, 0], centre));
    expect(await reads(name), name).toBe("plain");
  }
  await apply(page, {
    ...CUBE,
    "object.Mesh.visible": true,
    "object.Transform.position": [0, 0, -1.05],
    ...looking([0, 0, 0], [0, 0, -1]),
  });
  expect(await reads("back")).toBe("mirrored");
});

test("Gouraud and Phong run one lighting function, with the light fixed to the camera", async () => {
  const eye = [0, 0, 4];
  const edits = {
    ...CUBE,
    ...NO_SKY,
    ...looking(eye),
    "object.Material.shading": "phong",
    "object.Material.shininess": 8,
  };
  const page = await openEngine("reflection", { ...SMALL, edits });
  const [paint, specular, ambient, intensity] = await Promise.all(
    ["object.Material.color", "object.Material.specular", "ambient.Light.intensity", "light.Light.intensity"].map(
      (path) => get(page, path),
    ),
  );
  const toward = (from, to) => vec3.normalize([], vec3.subtract([], to, from));
  /** On the cube's front, whose normal is +Z. */
  function lit(point, toLight = toward(point, vec3.add([], eye, [-10, 10, 10]))) {
    const halfway = vec3.normalize([], vec3.add([], toLight, toward(point, eye)));
    return paint.map((part) => part * (ambient + intensity * toLight[2]) + intensity * specular * halfway[2] ** 8);
  }
  const colorWith = async (settings) => (await probeCentre(page, settings)).color;

  expectNear(await colorWith({}), lit([0, 0, 1]));
  expectNear(await colorWith({ "object.Transform.rotation": [0, 90, 90] }), lit([0, 0, 1]));
  expectNear(await colorWith(looking([4, 0, 0])), lit([0, 0, 1]));
  expectNear(await colorWith({ "light.Light.kind": "directional" }), lit([0, 0, 1], toward([0, 0, 0], [-1, 1, 1])));

  // The centre of the face lies on one of its diagonals, halfway between two lit vertices.
  const gouraud = await colorWith({
    "light.Light.kind": "point",
    "object.Material.shading": "gouraud",
    ...looking(eye),
  });
  const diagonals = [1, -1].map((y) => vec3.lerp([], lit([1, y, 1]), lit([-1, -y, 1]), 0.5));
  expect(Math.min(...diagonals.map((color) => vec3.distance(color, gouraud)))).toBeLessThan(0.003);
  expect(vec3.distance(gouraud, lit([0, 0, 1]))).toBeGreaterThan(0.02);
});

test("any mesh is centred and fitted, and shades alike with outward, inward or mixed winding", async () => {
  const corners = gridOf(4, 2, (xy, z) => [xy & 1, xy >> 1, z]).flat();
  const faces = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  const off = (scale, reversed) => {
    const lines = [
      ...corners.map((corner) => step([70, -9, 3], corner, scale)),
      ...faces.map((face, i) => [4, ...(reversed(i) ? face.toReversed() : face)]),
    ];
    return bytesOf(`OFF\n8 6 0\n${lines.map((line) => line.join(" ")).join("\n")}\n`);
  };
  const files = { "inward.off": off(500, () => true), "mixed.off": off(0.25, (i) => i % 2) };
  const page = await openEngine("reflection", {
    ...SMALL,
    files,
    edits: { ...NO_SKY, "object.Transform.rotation": [20, 35, 0] },
  });
  for (const shading of ["gouraud", "phong", "mirror"]) {
    const drawn = async (source) => (
      await apply(page, { "object.Mesh.source": source, "object.Material.shading": shading }),
      picture(page)
    );
    const outward = await drawn("ridgeline:meshes/cube.off");
    for (const source of Object.keys(files))
      expect(difference(outward, await drawn(source), 0.04), `${shading} ${source}`).toBe(0);
  }
});

test("Tab cycles from the mirror while the scene has focus; Shift+Tab and Escape lead out", async () => {
  const page = await openEngine("reflection", { ...SMALL, edits: { ...CUBE, ...NO_SKY } });
  await page.evaluate(() => document.body.prepend(document.createElement("button")));
  const after = async (key) => (
    await press(page, key),
    [await get(page, "object.Material.shading"), await page.evaluate(() => document.activeElement.localName)]
  );
  await page.focus("button");
  expect(await after("Tab")).toEqual(["mirror", "canvas"]);
  for (const shading of ["gouraud", "phong", "mirror"]) expect(await after("Tab")).toEqual([shading, "canvas"]);
  expect(await after("Shift+Tab")).toEqual(["mirror", "button"]);
  expect(await after("Tab Escape")).toEqual(["mirror", "body"]);
});
