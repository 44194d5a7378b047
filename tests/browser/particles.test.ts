import { encode } from "fast-png";
import { expect, test } from "vitest";
import { apply, openEngine } from "./support/pages.ts";
import { difference, picture } from "./support/pictures.ts";

const viewport = { width: 120, height: 120 };
const camera = { name: "camera", Transform: { position: [0, 0, 6] }, Camera: { background: "#0000ff" } };
const drawCalls = (page) => page.evaluate(() => (window.ridgeline.render(), window.ridgeline.stats.drawCalls));

/** A red picture, twice as wide as it is tall. Where it is clear, it is green. */
function redPicture(alphaAt) {
  const texel = (i) => (alphaAt(i % 64, i >> 6) ? [255, 0, 0, alphaAt(i % 64, i >> 6)] : [0, 255, 0, 0]);
  return encode({
    width: 64,
    height: 32,
    data: Uint8Array.from(Array.from({ length: 2048 }, (_, i) => texel(i)).flat()),
  });
}

test("an emitter is one draw, and a function of time and its seed", async () => {
  const page = await openEngine({ entities: [camera, { name: "it", Emitter: {} }] }, { viewport });
  for (const kind of ["smoke", "fire", "sparks", "dust", "snow"]) {
    await apply(page, { "it.Emitter.kind": kind, "it.Emitter.seed": 1 });
    const first = await picture(page, 2);
    expect(difference(await picture(page, 9000), first), kind).toBeGreaterThan(0);
    expect(difference(await picture(page, 2), first), kind).toBe(0);
    expect(await drawCalls(page)).toBe(1);
    await apply(page, { "it.Emitter.seed": 2 });
    expect(difference(await picture(page, 2), first), kind).toBeGreaterThan(0);
  }
  await apply(page, { "it.Emitter.kind": "fire", "camera.Camera.target": [0, 0, 99], "it.Transform.position.z": -20 });
  expect(await drawCalls(page)).toBe(0);
});

test("a sprite faces the camera in its picture's proportions, and clear texels leave no fringe", async () => {
  const files = { "cutout.png": redPicture((x) => (x < 32 ? 255 : 0)), "veil.png": redPicture(() => 128) };
  const Material = { texture: "cutout.png", shading: "unlit" };
  const sprite = { name: "it", Transform: { rotation: [30, 50, 70] }, Mesh: { shape: "sprite", size: 4 }, Material };
  const page = await openEngine(
    { entities: [camera, sprite] },
    { viewport, files, edits: { "camera.Camera.fov": 90 } },
  );
  const front = await picture(page);
  expect([front.at(42, 52), front.at(42, 48), front.at(70, 60)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
    [0, 0, 255],
  ]);
  expect(front.data.some((value, i) => i % 4 === 1 && value > 0)).toBe(false);
  await apply(page, { "camera.Transform.position": [-3.6, 4.8, 0] });
  expect(difference(await picture(page), front)).toBeLessThan(0.002);

  await apply(page, { "it.Material.texture": "veil.png" });
  expect((await picture(page)).at(60, 60)).toEqual([128, 0, 127]);
});

test("a cutout casts the shadow of what it shows", async () => {
  const entities = [
    { Light: { kind: "sun", azimuth: 0, elevation: 45, shadows: true } },
    { Transform: { position: [0, 6, 1e-4] }, Camera: { fov: 90, projection: "orthographic" } },
    { Mesh: { shape: "plane", size: 20 } },
    { Transform: { position: [0, 3, -3] }, Mesh: { shape: "plane", size: 2 }, Material: { texture: "cutout.png" } },
  ];
  const page = await openEngine(
    { entities },
    { viewport, files: { "cutout.png": redPicture((x) => (x < 32 ? 255 : 0)) } },
  );
  const { at } = await picture(page);
  expect([at(55, 60)[0], at(65, 60)[0]]).toEqual([0, 180]);
});
