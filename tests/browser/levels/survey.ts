// Measures a running level: what is drawn at a place, and with which GL calls.

import { expect } from "vitest";

/** Odd, so that one pixel's centre is the centre of the view. */
export const SMALL = { viewport: { width: 65, height: 65 } };

export const MAGENTA_SKY = { "sky.Sky.zenith": "#ff00ff", "sky.Sky.horizon": "#ff00ff", "sky.Sky.nadir": "#ff00ff" };
export const isMagenta = ([r, g, b]) => r > 250 && g < 5 && b > 250;

export const bytesOf = (text) => new TextEncoder().encode(text);
export const gridOf = (columns, rows, value) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => value(column, row)));

/** Settings for a map view, north up, whose shorter side covers `span`. */
export const fromAbove = (x, z, span) => ({
  "camera.Controls.mode": "orbit",
  "camera.Camera.projection": "orthographic",
  "camera.Camera.fov": 90,
  "camera.Transform.position": [x, span / 2, z],
  "camera.Camera.target": [x, 0, z],
});

export const probeCentre = (page, settings = {}) =>
  page.evaluate(async (settings) => {
    await window.ridgeline.apply(settings);
    return window.ridgeline.probe(0.5, 0.5);
  }, settings);

/** The surface over a point of the map, seen so closely that snapping to pixels does not matter. */
export const probeAt = (page, x, z, span = 0.02) => probeCentre(page, fromAbove(x, z, span));

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** The surface draws of one frame, with the GL state that each had. */
export const drawsOf = (page) =>
  page.evaluate(() => {
    const { gl } = window.ridgeline;
    const draws = [];
    const calls = { drawElementsInstanced: 1, drawArraysInstanced: 2 };
    for (const [name, countAt] of Object.entries(calls)) {
      gl[name] = (...args) => {
        const program = gl.getParameter(gl.CURRENT_PROGRAM);
        const mode = gl.getUniformLocation(program, "mode");
        draws.push({
          primitive: ["POINTS", "LINES", "TRIANGLES"].find((each) => gl[each] === args[0]),
          count: args[countAt],
          indexed: countAt === 1,
          mode: mode && gl.getUniform(program, mode),
          blended: gl.isEnabled(gl.BLEND),
          writesDepth: gl.getParameter(gl.DEPTH_WRITEMASK),
        });
        WebGL2RenderingContext.prototype[name].apply(gl, args);
      };
    }
    window.ridgeline.render();
    for (const name of Object.keys(calls)) delete gl[name];
    return draws;
  });

/** Every pixel as [colour, x, y]. */
export const pixelsOf = ({ width, height, at }) => gridOf(width, height, (x, y) => [at(x, y), x, y]).flat();

/** Expects a number, or each of a list, to be within `tolerance`. */
export function expectNear(actual, expected, tolerance = 0.002) {
  const [found, wanted] = [[actual].flat(), [expected].flat()];
  expect(found.map((value, i) => (Math.abs(value - wanted[i]) <= tolerance ? wanted[i] : value))).toEqual(wanted);
}
