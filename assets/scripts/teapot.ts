// Writes a smooth Utah teapot. The source holds 5 x 5 points on each of its 32 bicubic patches, and the polynomial
// through those points is the patch itself, so it can be cut more finely with no guesswork.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { type Point, surfaceQuads, writeOff } from "./lib/off.ts";
import { sourcePath } from "./lib/paths.ts";

const CELLS = 10;
const { positions } = createRequire(import.meta.url)(resolve(sourcePath("package/teapot.js"))) as {
  positions: Point[];
};

// Where a patch's points are stored, five to a row. Those at the base and the knob close to a pole.
const PLAIN = [0, 3, 5, 7, 9, 1, 2, 4, 6, 8, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24];
const BASE = [0, 3, 5, 7, 8, 1, 2, 4, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23];
const KNOB = [2, 1, 4, 6, 8, 2, 0, 3, 5, 7, 10, 9, 11, 12, 13, 15, 14, 16, 17, 18, 20, 19, 21, 22, 23];
const layouts = [PLAIN, PLAIN, PLAIN, BASE, PLAIN, PLAIN, KNOB, PLAIN].flatMap((layout) =>
  Array<number[]>(4).fill(layout),
);

/** The Lagrange weight at `t` of one of five evenly spaced points. */
function weight(point: number, t: number): number {
  return [0, 1, 2, 3, 4].reduce(
    (product, other) => (other === point ? product : (product * (4 * t - other)) / (point - other)),
    1,
  );
}

const faces = layouts.flatMap((layout) => {
  const stored = positions.splice(0, Math.max(...layout) + 1);
  return surfaceQuads(CELLS, CELLS, (u, v) =>
    [0, 1, 2].map(
      (axis) =>
        layout.reduce(
          (sum, index, i) => sum + weight(Math.floor(i / 5), u) * weight(i % 5, v) * stored[index][axis],
          0,
        ) / 5,
    ),
  );
});
writeOff("meshes/teapot.off", faces);
