// One small picture for each feature of models, from a file that the test writes. They are in tests/model-pictures/.

import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { sphere } from "../../engine/geometry/primitives.ts";
import { utf8 } from "../bench/formats/writers.ts";
import { arm, modelWriter, SQUARE, turn } from "../unit/formats/model-writer.ts";
import { launch } from "./support/launch.ts";
import { difference, expectPicture, picture } from "./support/pictures.ts";

let browser, page;
beforeAll(async () => {
  browser = await launch();
  page = await browser.newPage({ baseURL: inject("site"), viewport: { width: 192, height: 96 } });
  await page.goto("tests/browser/page/index.html");
  await page.evaluate(() => void window.start().hold());
});
afterAll(() => browser.close());

const MODEL = { Mesh: { shape: "model", source: "a.glb" } };
const SUN = { Transform: { position: [-1, 1, 1.2] }, Light: { intensity: 0.8 } };
const FILL = { Light: { kind: "ambient", intensity: 0.2 } };

/** The view is 4 wide and 2 high about the origin. */
async function draw(writer, { entities = [MODEL], light = [SUN, FILL], time = 0, files = {} } = {}) {
  const camera = { Transform: { position: [0, 0, 10] }, Camera: { fov: 11.42, background: "#303848" } };
  await page.evaluate(
    ([level, files]) => window.ridgeline.load(level, { files: new Map(Object.entries(files)) }).then(() => {}),
    [
      { entities: [...entities, ...light, camera] },
      { ...files, ...(writer && { "a.glb": new Uint8Array(await writer.write()) }) },
    ],
  );
  const drawn = await picture(page, time);
  expect(await page.evaluate(() => window.ridgeline.gl.getError())).toBe(0);
  return drawn;
}

const matches = (name, drawn) => expectPicture(drawn, `tests/model-pictures/${name}.png`);

/** A model of up to eight things in two rows. `make(writer)` gives the values of their nodes. */
function sheet(make) {
  const writer = modelWriter();
  make(writer).forEach((values, i) =>
    writer.node({ translation: [(i % 4) - 1.5, 0.5 - (i >> 2), 0], scale: [0.9, 0.9, 0.9], ...values }),
  );
  return writer;
}

/** Red at the top left, then green; blue at the bottom left, then white. */
const quarters = (x, y) =>
  [
    [230, 40, 40],
    [40, 200, 40],
    [40, 40, 230],
    [240, 240, 240],
  ][(x >> 2) + 2 * (y >> 2)];
const { positions: POSITION, normals: NORMAL, indices } = sphere(24);
const BALL = { POSITION, NORMAL, indices };
const FINISHES = [0, 1].flatMap((metallic) => [0.05, 0.3, 0.6, 1].map((roughness) => ({ metallic, roughness })));
const balls = () =>
  sheet(({ mesh, material }) =>
    FINISHES.map(({ metallic, roughness }) => ({
      mesh: mesh(
        BALL,
        material({ metallicFactor: metallic, roughnessFactor: roughness, baseColorFactor: [1, 0.6, 0.2, 1] }),
      ),
    })),
  );

test.each([
  ["panorama", { pictures: ["ridgeline:skies/courtyard.jpg"] }],
  [
    "cube",
    { pictures: ["right", "left", "up", "down", "front", "back"].map((face) => `ridgeline:skies/letters/${face}.png`) },
  ],
  ["gradient", {}],
  ["atmosphere", { atmosphere: true, haze: 0 }],
])("paint and metal under a %s", async (name, Sky) => {
  matches(`sky-${name}`, await draw(balls(), { light: [SUN, { Sky }] }));
});

test("a built-in shape with the same fields looks like the glTF", async () => {
  const light = [SUN, { Sky: {} }];
  const entities = FINISHES.map((finish, i) => ({
    Transform: { position: [(i % 4) - 1.5, 0.5 - (i >> 2), 0] },
    Mesh: { shape: "sphere", detail: 24, size: 0.9 },
    Material: { ...finish, color: [1, 0.7977, 0.4845] },
  }));
  expect(difference(await draw(undefined, { entities, light }), await draw(balls(), { light }), 0.01)).toBeLessThan(
    0.002,
  );
});

test("maps: normals with and without tangents, occlusion, emission, metal, and an unlit colour", async () => {
  const writer = sheet(({ mesh, material, texture, extension }) => {
    const dome = (x, y) => [128 + 11 * (x - 7.5), 128 - 11 * (y - 7.5), 220].map(Math.round);
    const bumpy = material({
      normalTexture: texture(16, dome),
      roughnessFactor: 0.5,
      baseColorFactor: [0.5, 0.5, 0.5, 1],
    });
    const checks = texture(8, (x, y) => Array(3).fill((x >> 2) ^ (y >> 2) ? 255 : 40));
    const glowing = () =>
      material({
        baseColorFactor: [0, 0, 0, 1],
        emissiveFactor: [0.2, 0.2, 0.2],
        emissiveTexture: texture(8, quarters),
      });
    const strength = extension("KHR_materials_emissive_strength").createEmissiveStrength().setEmissiveStrength(4);
    const unlit = extension("KHR_materials_unlit").createUnlit();
    return [
      { mesh: mesh(SQUARE, bumpy) },
      { mesh: mesh({ ...SQUARE, TANGENT: Array(4).fill([1, 0, 0, 1]).flat() }, bumpy) },
      { mesh: mesh({ ...SQUARE, TANGENT: Array(4).fill([1, 0, 0, 1]).flat() }, bumpy), scale: [-0.9, 0.9, 0.9] },
      { mesh: mesh(SQUARE, material({ occlusionTexture: checks, baseColorFactor: [0.6, 0.6, 0.6, 1] })) },
      { mesh: mesh(SQUARE, glowing()) },
      { mesh: mesh(SQUARE, glowing().setExtension("KHR_materials_emissive_strength", strength)) },
      { mesh: mesh(SQUARE, material({ metallicFactor: 1, metallicRoughnessTexture: checks })) },
      {
        mesh: mesh(SQUARE, material({ baseColorFactor: [1, 0.2159, 0, 1] }).setExtension("KHR_materials_unlit", unlit)),
      },
    ];
  });
  const drawn = await draw(writer);
  matches("maps", drawn);
  expect(drawn.at(168, 72)).toEqual([255, 128, 0]);
  // Each dome is brightest toward the sun, at its top left.
  for (const x of [24, 72, 120]) expect(drawn.at(x - 12, 12)[0]).toBeGreaterThan(drawn.at(x + 12, 36)[0] + 50);
});

test("samplers, texture transforms and the second set of coordinates", async () => {
  const writer = sheet(({ mesh, material, texture, extension }) => {
    const baseColorTexture = texture(8, quarters);
    function square(set, attributes) {
      const painted = material({ baseColorTexture });
      set(painted.getBaseColorTextureInfo(), painted);
      return { mesh: mesh({ ...SQUARE, ...attributes }, painted) };
    }
    const twice = { TEXCOORD_0: SQUARE.TEXCOORD_0.map((at) => 2 * at) };
    const second = { TEXCOORD_1: [1, 0, 0, 0, 1, 1, 0, 1] };
    const transform = () => extension("KHR_texture_transform").createTransform();
    return [
      square((info) => info.setMagFilter(9728)),
      square((info) => info.setWrapS(33071), twice),
      square((info) => info.setWrapS(33648).setWrapT(33071), twice),
      square((info) => info.setTexCoord(1), second),
      square((info) => info.setExtension("KHR_texture_transform", transform().setOffset([0.5, 0]).setScale([0.5, 1]))),
      square((info) => info.setExtension("KHR_texture_transform", transform().setRotation(Math.PI / 2))),
      square(
        (_, painted) =>
          painted
            .setEmissiveFactor([0.5, 0.5, 0.5])
            .setEmissiveTexture(baseColorTexture)
            .getEmissiveTextureInfo()
            .setTexCoord(1),
        second,
      ),
    ];
  });
  matches("texture-coordinates", await draw(writer));
});

test("alpha modes, their shadows, and sidedness", async () => {
  const writer = sheet(({ mesh, material, texture, node }) => {
    const baseColorTexture = texture(16, (_, y) => [230, 60, 40, 17 * y]);
    const fading = (values) => ({ mesh: mesh(SQUARE, material({ baseColorTexture, ...values })) });
    const glass = (color) => mesh(SQUARE, material({ alphaMode: "BLEND", baseColorFactor: [...color, 0.6] }));
    const green = (doubleSided) => mesh(SQUARE, material({ baseColorFactor: [0.1, 0.7, 0.1, 1], doubleSided }));
    node({ mesh: mesh(SQUARE, material()), translation: [0, 0, -0.2], scale: [4, 1.5, 1] });
    // Listed first, but in front.
    node({ mesh: glass([0, 0, 1]), translation: [1.7, -0.6, 0.1], scale: [0.5, 0.5, 1] });
    return [
      fading({}),
      fading({ alphaMode: "BLEND" }),
      fading({ alphaMode: "MASK", alphaCutoff: 0.25 }),
      fading({ alphaMode: "MASK", alphaCutoff: 0.75 }),
      { mesh: green(false), rotation: [0, 1, 0, 0] },
      { mesh: green(true), rotation: [0, 1, 0, 0] },
      { mesh: green(false), scale: [-0.9, 0.9, 0.9] },
      { mesh: glass([1, 1, 0]) },
    ];
  });
  const drawn = await draw(writer, { light: [{ ...SUN, Light: { ...SUN.Light, shadows: true } }, FILL] });
  matches("alpha-and-sides", drawn);
  // The yellow glass shows through the blue.
  expect(drawn.at(178, 76)[0]).toBeGreaterThan(60);
});

test("characters in their own poses are one draw, with a rider on a joint", async () => {
  const poses = [{}, { clip: "left" }, { clip: "left", offset: 0.45 }, { clip: "right" }];
  const entities = poses.map((Animator, i) => ({
    ...MODEL,
    name: `arm${i}`,
    Transform: { position: [[-1.7, -0.6, 0.6, 1][i], -0.8, 0], scale: [0.7, 0.7, 0.7] },
    Animator,
  }));
  const rider = { parent: "arm1", Attachment: { joint: "hand" }, Mesh: { shape: "cone", size: 0.5 } };
  matches("skin", await draw(arm(), { entities: [...entities, rider], time: 0.5 }));
  expect(await page.evaluate(() => window.ridgeline.stats.drawCalls)).toBe(2);
});

test("a crowd's baked poses look like exact ones", async () => {
  const entities = Array.from({ length: 20 }, (_, i) => ({
    ...MODEL,
    Transform: { position: [(i % 10) * 0.38 - 1.6, i < 10 ? 0.1 : -0.9, i / 100], scale: [0.3, 0.3, 0.3] },
    Animator: { clip: i % 7 === 6 ? "right" : "left", offset: i / 20 },
  }));
  const baked = await draw(arm(), { entities, time: 0.25 });
  matches("crowd", baked);
  // A second material halves the batch, so that neither half is a crowd.
  const halves = entities.map((entity, i) => ({ ...entity, Material: { shininess: 10 + (i % 2) } }));
  expect(difference(await draw(arm(), { entities: halves, time: 0.25 }), baked, 0.05)).toBeLessThan(0.001);
});

test("morph targets and rigid nodes move together", async () => {
  const writer = modelWriter();
  const { node, mesh, material, clip } = writer;
  const blue = material({ baseColorFactor: [0.1, 0.3, 0.9, 1] });
  const targets = [
    { POSITION: [0, 0, 0, 0, 0, 0, 0.5, 0, 0, -0.5, 0, 0] },
    { POSITION: [0, -0.8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], NORMAL: [-1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] },
  ];
  const [first, second] = [-1.3, 0].map((x) =>
    node({ mesh: mesh({ ...SQUARE, targets }, blue), translation: [x, 0, 0] }),
  );
  const wheel = node({ translation: [1.3, 0, 0] });
  node({ mesh: mesh(SQUARE, blue), translation: [0, 0.4, 0], scale: [0.3, 0.8, 1] }, wheel);
  clip(
    "",
    [first, "weights", [0, 1], [0, 0, 1, 0]],
    [second, "weights", [0, 1], [0, 0, 0, 0.5]],
    [wheel, "rotation", [0, 1], [turn(0), turn(-45)]],
  );
  matches("morphs", await draw(writer, { entities: [{ ...MODEL, Animator: { clip: 0, loop: false } }], time: 1 }));
  expect(await page.evaluate(() => window.ridgeline.stats.drawCalls)).toBe(1);
});

test("a Material's colour, shading, texture and lines still apply to a glTF and an OBJ", async () => {
  const writer = modelWriter();
  const painted = writer.material({ baseColorTexture: writer.texture(8, quarters), baseColorFactor: [1, 1, 0.2, 1] });
  writer.node({ mesh: writer.mesh({ ...BALL, TEXCOORD_0: sphere(24).uvs }, painted) });
  const obj = "mtllib a.mtl\nv -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n";
  const files = { "a.obj": utf8(obj), "a.mtl": utf8("newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 1\n") };
  const materials = [
    { color: "#8080ff" },
    { shading: "gouraud", specular: 1 },
    { shading: "unlit", textureMode: "none" },
    { shading: "mirror", textureMode: "none" },
    { colorBy: "plain", textureMode: "none", faceted: true },
    { draw: "lines", opacity: 0.5 },
    { color: "#c0c0c0", wire: true },
    { metallic: 1 },
  ];
  const entities = materials.map((Material, i) => ({
    Transform: { position: [(i % 4) - 1.5, 0.5 - (i >> 2), 0], scale: [0.9, 0.9, 0.9] },
    Mesh: { shape: "model", source: i < 6 ? "a.glb" : "a.obj" },
    Material,
  }));
  matches("material-fields", await draw(writer, { entities, files }));
});

test("the probe finds a character where its pose puts it, in the colour that is drawn", async () => {
  const entities = [{ ...MODEL, Transform: { position: [0, -1, 0] }, Animator: { clip: "right" } }];
  const drawn = await draw(arm(), { entities, light: [SUN, { Sky: {} }] });
  const [forearm, atRest] = await page.evaluate(() => [
    window.ridgeline.probe(130.5 / 192, 48.5 / 96),
    window.ridgeline.probe(0.5, 0.1),
  ]);
  expect(atRest).toBeUndefined();
  expect(forearm.position[0]).toBeCloseTo(0.72, 1);
  forearm.color.forEach((channel, i) => expect(255 * channel).toBeCloseTo(drawn.at(130, 48)[i], -0.5));
});
