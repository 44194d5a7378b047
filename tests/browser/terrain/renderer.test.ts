import { encode } from "fast-png";
import { expect, test } from "vitest";
import { fieldOf, wildField } from "../../unit/terrain/support.ts";
import { apply, openEngine } from "../support/pages.ts";
import { difference, greyPng, picture } from "../support/pictures.ts";

const METRES = { cellSize: [1, 1], metresPerUnit: 1 };
const small = { viewport: { width: 240, height: 160 } };

async function openTerrain(field, { Mesh = {}, Material = {}, camera = {}, others = [] }) {
  const page = await openEngine({ entities: [] }, small);
  const entities = [
    { name: "terrain", Mesh: { shape: "terrain", source: "heights", ...Mesh }, Material },
    { name: "camera", ...camera, Camera: { background: "#ff00ff", ...camera.Camera } },
    ...others,
  ];
  await page.evaluate(
    ([entities, heights]) =>
      window.ridgeline.load({ entities }, { data: { heights }, edits: { "clock.paused": true } }),
    [entities, { ...field, ...METRES }],
  );
  return page;
}

const magentaIn = ({ data }) => data.filter((red, at) => at % 4 === 0 && red === 255 && data[at + 1] === 0).length;
const overhead = (height) => ({ Transform: { position: [0, height, 1e-4] }, Camera: { projection: "orthographic" } });

test("flying past a cliff on a patch edge shows no crack and no pop", async () => {
  // The camera looks steeply down from well inside the data, so any magenta is a hole.
  const flight = (path, y, z) => ({
    path,
    curve: "linear",
    keys: [
      [0, [-210, y, z]],
      [1, [-150, y, z]],
    ],
  });
  const page = await openTerrain(wildField(513, 400, 5), {
    Mesh: { tolerance: 1.4, walls: false },
    camera: {
      Camera: { fov: 35 },
      Animator: { tracks: [flight("Transform.position", 70, 60), flight("Camera.target", 0, 10)] },
    },
  });
  const triangles = new Set();
  for (let time = 0; time < 1; time += 1 / 24) {
    expect(magentaIn(await picture(page, 0.3 + 0.7 * time))).toBe(0);
    triangles.add(await page.evaluate(() => window.ridgeline.stats.triangles));
  }
  expect(triangles.size).toBeGreaterThan(2);

  // Changing the tolerance with the camera still isolates what detail alone does: it must change by degrees.
  await apply(page, {
    "terrain.Material.shading": "unlit",
    "terrain.Material.colorBy": "jet",
    "terrain.Mesh.tolerance": 1,
  });
  // From straight above, no edge hides another, so colours can change only as the heights do.
  await apply(page, { "camera.Transform.position": [0, 400, 20], "camera.Camera.target": [0, 0, 19] });
  // A pop moves whole triangles. Three pixels are left out, as the rasteriser snaps the cliff's vertices.
  const largestChange = (a, b) =>
    Uint8Array.from(a.data, (part, at) => Math.abs(part - b.data[at]))
      .sort()
      .at(-10);
  const at = async (tolerance) => (await apply(page, { "terrain.Mesh.tolerance": tolerance }), picture(page));
  // Closing in on the sharpest change makes a morph vanish, where a pop would keep its size.
  for (const start of [0.7, 1, 1.4]) {
    let [low, high] = [
      { tolerance: start, seen: await at(start) },
      { tolerance: 2 * start, seen: await at(2 * start) },
    ];
    expect(largestChange(low.seen, high.seen)).toBeGreaterThan(30);
    for (let halving = 0; halving < 11; halving++) {
      const tolerance = (low.tolerance + high.tolerance) / 2;
      const middle = { tolerance, seen: await at(tolerance) };
      if (largestChange(low.seen, middle.seen) > largestChange(middle.seen, high.seen)) high = middle;
      else low = middle;
    }
    expect(largestChange(low.seen, high.seen)).toBeLessThan(10);
  }
});

test("parallax correction keeps shading in place, however coarse the mesh", async () => {
  const ripples = (x, z) => 6 * Math.sin(x / 9) * Math.sin(z / 11) + 0.3 * Math.sin(x / 1.5 + z);
  const page = await openTerrain(fieldOf(257, 257, ripples), {
    Mesh: { tolerance: 0.01, size: 256 },
    camera: { Transform: { position: [0, 90, 70] }, Camera: { fov: 35 } },
    others: [{ Light: { kind: "sun", azimuth: 160, elevation: 35 } }],
  });
  const triangles = () => page.evaluate(() => window.ridgeline.stats.triangles);
  const [full, all] = [await picture(page), await triangles()];
  await apply(page, { "terrain.Mesh.tolerance": 1.5 });
  const { data } = await picture(page);
  expect(await triangles()).toBeLessThan(all / 8);
  const meanMiss = data.reduce((sum, part, at) => sum + Math.abs(part - full.data[at]), 0) / data.length;
  expect(meanMiss).toBeLessThan(1);
});

test("the height query agrees with the drawn triangle, and again after rescaling", async () => {
  const page = await openTerrain(
    fieldOf(2, 2, (x, z) => x ^ z),
    { camera: overhead(1.5) },
  );
  for (const scale of [
    [1, 1, 1],
    [1.2, 0.3, 0.9],
  ]) {
    await apply(page, { "terrain.Transform.scale": scale });
    const pairs = await page.evaluate(() =>
      [
        [0.45, 0.4],
        [0.6, 0.62],
        [0.5, 0.5],
        [0.36, 0.7],
      ].map(([x, y]) => {
        const { ridgeline, api } = window;
        const { position, entity } = ridgeline.probe(x, y);
        return [position[1], api.groundOf(ridgeline.world, entity).heightAt(position[0], position[2])];
      }),
    );
    for (const [drawn, queried] of pairs) expect(drawn).toBeCloseTo(queried, 4);
  }
});

test("water level with flat ground is all water from any distance", async () => {
  const page = await openTerrain(
    fieldOf(65, 65, (x) => (x < 60 ? 1234.567 : 1240)),
    {
      Mesh: { size: 64 },
      Material: { water: "level", waterLevel: 0, color: "#ff0000", shading: "unlit", colorBy: "plain" },
    },
  );
  for (const distance of [30, 333, 4000]) {
    await apply(page, {
      "camera.Transform.position": [0, distance, distance / 2],
      "camera.Camera.fov": 1 + 1200 / distance,
    });
    const { at, width, height } = await picture(page);
    const colors = Array.from({ length: 400 }, (_, i) =>
      at(width / 2 - 10 + (i % 20), height / 2 - 10 + Math.floor(i / 20)),
    );
    expect(colors.filter(([red, , blue]) => red > 40 || blue < 80)).toEqual([]);
  }
});

test("a wall's shadow is as long as the sun and the exaggeration say, and shading uses every sample", async () => {
  const page = await openTerrain(
    fieldOf(121, 81, (x) => (x >= 100 ? 10 : x < 10 ? x % 4 : 0)),
    {
      Mesh: { tolerance: 100 },
      camera: overhead(40 / Math.tan(Math.PI / 8)),
      others: [{ name: "sun", Light: { kind: "sun", azimuth: 90, elevation: 20, shadows: true } }],
    },
  );
  const shadowLength = async () => {
    const { at } = await picture(page);
    const lit = at(30, 80)[0];
    return Array.from({ length: 170 }, (_, x) => at(30 + x, 80)[0]).filter((red) => red < lit / 2).length / 2;
  };
  expect(Math.abs((await shadowLength()) - 10 / Math.tan(Math.PI / 9))).toBeLessThan(2);
  await apply(page, { "terrain.Transform.scale.y": 2 });
  expect(Math.abs((await shadowLength()) - 20 / Math.tan(Math.PI / 9))).toBeLessThan(4);
  await apply(page, { "sun.Light.shadows": false, "sun.Light.elevation": 60 });
  const { at } = await picture(page);
  const ripples = Array.from({ length: 16 }, (_, x) => at(2 + x, 80)[0]);
  expect(Math.max(...ripples) - Math.min(...ripples)).toBeGreaterThan(60);
});

test("walls close the sides and the bottom", async () => {
  const page = await openTerrain(
    fieldOf(50, 37, (x, z) => 20 + x / 10 + 10 * Math.sin(z / 9)),
    { Mesh: { size: 50 }, camera: { Camera: { fov: 10 } } },
  );
  for (const position of [
    [80, 0, 0],
    [-80, 0, 0],
    [0, 0, 80],
    [0, 0, -80],
    [1, -80, 1],
  ]) {
    await apply(page, { "camera.Transform.position": position, "camera.Camera.target": [0, 1, 0] });
    expect(await page.evaluate(() => window.ridgeline.probe(0.5, 0.5)?.position.map(Math.abs))).toSatisfy(
      ([x, y, z]) => x > 24 || z > 18 || y < 0.5,
    );
  }
});

test("the full look takes under 24 GPU bytes a sample, and a plain one pays for no light map", async () => {
  const page = await openEngine("flyover", { viewport: { width: 64, height: 36 } });
  const bytesPerSample = () =>
    page.evaluate(() => (window.ridgeline.render(), window.ridgeline.stats.gpuBytes / 1201 ** 2));
  expect(await bytesPerSample()).toBeLessThan(24);
  await apply(page, {
    "sun.Light.shadows": false,
    "terrain.Material.colorBy": "plain",
    "terrain.Material.occlusion": 0,
  });
  expect(await bytesPerSample()).toBeLessThan(7.5);
});

test("a drape covers the ground colours of every look, and they show where it is transparent", async () => {
  const drape = (westAlpha) =>
    encode({ width: 2, height: 1, data: Uint8Array.of(150, 110, 70, westAlpha, 150, 110, 70, 255) });
  const page = await openEngine("flyover", {
    viewport: { width: 64, height: 64 },
    files: { "opaque.png": drape(255), "half.png": drape(0) },
    edits: {
      "terrain.Mesh.source": "ridgeline:terrain/crestone.png",
      "terrain.Material.textureFilter": "nearest",
      "camera.Transform.position": [0, 900, 1],
      "camera.Camera.target": [0, 0, 0],
    },
  });
  const westAndEast = async (texture, settings = {}) => {
    await apply(page, { "terrain.Material.texture": texture, ...settings });
    return page.evaluate(() => [0.3, 0.7].map((x) => window.ridgeline.probe(x, 0.5).color));
  };
  const near = (colors) => colors.map((color) => color.map((part) => expect.closeTo(part, 2)));
  for (const look of "450") {
    await page.evaluate((key) => window.ridgeline.press(key), look);
    const [bare, opaque, half] = [
      await westAndEast(""),
      await westAndEast("opaque.png"),
      await westAndEast("half.png"),
    ];
    const alone = await westAndEast("opaque.png", { "terrain.Material.colorBy": "plain" });
    expect(opaque).toEqual(near(alone));
    expect(half).toEqual(near([bare[0], alone[1]]));
    expect(bare).not.toEqual(near(alone));
  }
});

test("a software renderer's deferred path gives a GPU's picture, in an inset too, and hills still hide meshes", async () => {
  const entities = [
    {
      Mesh: { shape: "terrain", source: "heights" },
      Material: { colorBy: "landscape", water: "sea", occlusion: 1 },
    },
    { Transform: { position: [60, 12, 30] }, Mesh: { shape: "sphere", size: 50 }, Material: { color: "#ff0000" } },
    { Light: { kind: "sun", shadows: true } },
    { Sky: { atmosphere: true } },
    { Transform: { position: [0, 70, 190] }, Camera: {} },
    { Transform: { position: [200, 90, 0] }, Camera: { viewport: [0.6, 0.6, 0.35, 0.35] } },
  ];
  async function drawnBy(renderer) {
    const page = await openEngine({ entities: [] }, { ...small, antialias: true });
    const programs = await page.evaluate(
      async ([entities, heights, renderer]) => {
        const { gl } = window.ridgeline;
        const { UNMASKED_RENDERER_WEBGL } = gl.getExtension("WEBGL_debug_renderer_info");
        const [getParameter, shaderSource] = [gl.getParameter.bind(gl), gl.shaderSource.bind(gl)];
        const sources = [];
        gl.getParameter = (name) => (name === UNMASKED_RENDERER_WEBGL ? renderer : getParameter(name));
        gl.shaderSource = (shader, source) => (sources.push(source), shaderSource(shader, source));
        await window.ridgeline.load({ entities }, { data: { heights }, edits: { "clock.paused": true } });
        return sources.join();
      },
      [entities, { ...wildField(257, 257, 3), ...METRES }, renderer],
    );
    return { deferred: programs.includes("#define DEFERRED"), ...(await picture(page)) };
  }
  const [software, gpu] = [await drawnBy("SwiftShader"), await drawnBy("A GPU")];
  expect([software.deferred, gpu.deferred]).toEqual([true, false]);
  expect(difference(software, gpu, 0.12)).toBeLessThan(0.02);
  const reds = ({ data }) => data.filter((red, at) => at % 4 === 0 && red > 2 * data[at + 1]).length;
  expect(reds(gpu)).toBeGreaterThan(200);
  expect(reds(software) / reds(gpu)).toBeCloseTo(1, 1);
});

test("the shallows round an island fade out well before the border of its file", async () => {
  const cone = (x, y) => Math.round(255 * Math.max(0, 1 - Math.hypot(x - 32, y - 32) / 20));
  const rows = Array.from({ length: 65 }, (_, y) => Array.from({ length: 65 }, (_, x) => cone(x, y)));
  const entities = [
    {
      Mesh: { shape: "terrain", source: "island.png", size: 2, relief: 0.3 },
      Material: { colorBy: "landscape", water: "sea", occlusion: 1 },
    },
    { Transform: { position: [0, 1, 1e-4] }, Camera: { fov: 90, projection: "orthographic" } },
  ];
  const viewport = { width: 100, height: 100 };
  const { at } = await picture(await openEngine({ entities }, { viewport, files: { "island.png": greyPng(rows) } }));
  const [border, near, shore] = [0, 3, 16].map((x) => at(x, 50)[1]);
  expect(shore - border).toBeGreaterThan(20);
  expect(near - border).toBeLessThan(0.2 * (shore - border));
});
