// Back-face culling, and the limits of other browsers and drivers, against stand-ins for them.

import { expect, test } from "vitest";
import { apply, openEngine } from "./support/pages.ts";
import { difference, greyPng, picture } from "./support/pictures.ts";

const viewport = { width: 120, height: 90 };
const camera = { name: "camera", Transform: { position: [0, 1, 3] }, Camera: {} };

/** Draws with culling as the engine chooses, or with none. Says whether the engine culled. */
async function drawCulled(page, allowed) {
  await page.evaluate((allowed) => {
    const { gl } = window.ridgeline;
    gl.drawElementsInstanced = (...values) => {
      window.culled = gl.isEnabled(gl.CULL_FACE);
      if (!allowed) gl.disable(gl.CULL_FACE);
      WebGL2RenderingContext.prototype.drawElementsInstanced.apply(gl, values);
    };
  }, allowed);
  return { ...(await picture(page)), culled: await page.evaluate(() => window.culled) };
}

const bowl = greyPng(
  Array.from({ length: 9 }, (_, z) => Array.from({ length: 9 }, (_, x) => 7 * ((x - 4) ** 2 + (z - 4) ** 2))),
);
const ABOVE = [0.1, 2, 0.2];

// prettier-ignore
test.each([
  ["grid", "bowl.png", [[ABOVE, true], [[0, 6, 1.5], true], [[0, 1, 3], false], [[3, 0.2, 0], false], [[0.1, -2, 0], false]]],
  ["bezier", "bowl.png", [[ABOVE, true], [[0, 0.3, 3], false], [[0.1, -2, 0], false]]],
  ["model", "ridgeline:meshes/sphere.off", [[[0, 1, 3], true], [[0, 0.1, 0.3], false]]],
  ["model", "ridgeline:meshes/teapot.off", [[ABOVE, false]]],
])("the back faces of a %s from %s are culled only where none shows", async (shape, source, views) => {
  const entities = [camera, { Mesh: { shape, source, size: 2, relief: 0.5 } }];
  const page = await openEngine({ entities }, { viewport, files: { "bowl.png": bowl } });
  for (const [eye, culled] of views) {
    await apply(page, { "camera.Transform.position": eye });
    const chosen = await drawCulled(page, true);
    expect(chosen.culled, `from ${JSON.stringify(eye)}`).toBe(culled);
    expect(difference(chosen, await drawCulled(page, false), 0.02)).toBeLessThan(0.001);
  }
});

test("no call has more than the 30 million indices that Firefox allows", async () => {
  const page = await openEngine({ entities: [camera] }, { viewport });
  const calls = await page.evaluate(async () => {
    const { ridgeline } = window;
    let calls = [];
    ridgeline.gl.drawElementsInstanced = (mode, count, type, offset) => calls.push([count, offset / 4]);
    const mesh = { kind: "mesh", positions: new Float32Array(9).fill(1, 4), normals: new Float32Array(9) };
    const entities = [{ Camera: {}, Transform: { position: [0, 0, 5] } }, { Mesh: { shape: "model", source: "huge" } }];
    await ridgeline.load({ entities }, { data: { huge: { ...mesh, indices: new Uint32Array(30_000_003) } } });
    calls = [];
    ridgeline.render();
    return calls;
  });
  expect(calls).toEqual([
    [30_000_000, 0],
    [3, 30_000_000],
  ]);
});

test("flat varyings come from the first vertex where the driver prefers that", async () => {
  const page = await openEngine({ entities: [camera] }, { viewport });
  const convention = await page.evaluate(async () => {
    const { gl } = window.ridgeline;
    let chosen;
    const standIn = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (value) => (chosen = value) };
    const getExtension = gl.getExtension.bind(gl);
    gl.getExtension = (name) => (name === "WEBGL_provoking_vertex" ? standIn : getExtension(name));
    const faceted = { Mesh: {}, Material: { shading: "gouraud", faceted: true } };
    await window.ridgeline.load({ entities: [{ Camera: {}, Transform: { position: [0, 0, 5] } }, faceted] });
    return chosen;
  });
  expect(convention).toBe(0x8e4d);
});
