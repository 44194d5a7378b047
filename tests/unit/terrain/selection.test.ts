import fc from "fast-check";
import { expect, test } from "vitest";
import { latticeTriangles } from "../../../engine/geometry/lattice.ts";
import { groundPatch } from "../../../engine/terrain/patch-mesh.ts";
import { PATCH_CELLS } from "../../../engine/geometry/terrain/decimate.ts";
import { buildQuadtree } from "../../../engine/geometry/terrain/quadtree.ts";
import { PATCH_FLOATS, selectPatches } from "../../../engine/terrain/selection.ts";
import { fieldOf, latticeOf, wildField } from "./support.ts";

const lodView = (eye, more = {}) => ({
  eye,
  scale: [1, 1, 1],
  pixelsPerRadian: 60,
  tolerance: 0.7,
  planes: new Float64Array(0),
  base: -1,
  water: -Infinity,
  ...more,
});

const treeOf = (lattice) => ({ ...lattice, ...buildQuadtree(lattice, 4) });

function patchesFor(tree, view) {
  const { patches } = selectPatches(tree, view);
  return Array.from({ length: patches.length / PATCH_FLOATS }, (_, i) => [
    ...patches.values.subarray(i * PATCH_FLOATS, (i + 1) * PATCH_FLOATS),
  ]);
}

/** The triangles that shaders/landscape/patch.glsl would make. */
function trianglesOf({ columns, rows, heights, residuals, maxResidual }, patches) {
  const { positions, indices } = groundPatch();
  return patches.flatMap(([column, row, stride, morph, west, east, north, south]) => {
    const sample = (u, v, step) => {
      const wanted = [column + u * stride, row + v * stride];
      const [x, z] = [Math.min(wanted[0], columns - 1), Math.min(wanted[1], rows - 1)];
      const map = residuals[Math.log2(step) - 1];
      const at =
        map && Math.min(wanted[1] / step, map.rows - 1) * map.columns + Math.min(wanted[0] / step, map.columns - 1);
      return [x, heights[z * columns + x] + (map ? (maxResidual * step * map.data[at]) / 127 : 0), z];
    };
    const vertices = Array.from({ length: positions.length / 3 }, (_, vertex) => {
      const [u, v] = [positions[3 * vertex], positions[3 * vertex + 2]];
      const amount = Math.max(
        morph,
        (u === 0) * west + (u === PATCH_CELLS) * east + (v === 0) * north + (v === PATCH_CELLS) * south,
      );
      const [coarse, fine] = [sample(u + (u % 2), v - (v % 2), 2 * stride), sample(u, v, stride)];
      if (amount === 0) return fine;
      return coarse.map((part, axis) => part + (fine[axis] - part) * Math.max(0, 1 - amount));
    });
    return Array.from({ length: indices.length / 3 }, (_, t) =>
      [0, 1, 2].map((corner) => vertices[indices[3 * t + corner]]),
    );
  });
}

const area = ([a, b, c]) => ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;

test("patches cover data of any size exactly once, and every inner edge is shared", () => {
  const side = fc.integer({ min: 2, max: 260 });
  const along = fc.double({ min: -0.2, max: 1.2, noNaN: true });
  fc.assert(
    fc.property(side, side, along, along, fc.nat(), (columns, rows, x, z, seed) => {
      const tree = treeOf(latticeOf(wildField(columns, rows, seed)));
      const triangles = trianglesOf(tree, patchesFor(tree, lodView([x * columns, 25, z * rows])));
      expect(triangles.reduce((sum, triangle) => sum + Math.abs(area(triangle)), 0)).toBeCloseTo(
        (columns - 1) * (rows - 1),
        3,
      );

      // Each edge that is walked one way must be walked back, unless it lies on the border.
      const open = new Map();
      for (const triangle of triangles) {
        triangle.forEach((from, corner) => {
          const to = triangle[(corner + 1) % 3];
          const border = [
            [0, 0],
            [0, columns - 1],
            [2, 0],
            [2, rows - 1],
          ].some(([axis, at]) => from[axis] === at && to[axis] === at);
          const [a, b] = [from.join(), to.join()];
          const key = a < b ? `${a} ${b}` : `${b} ${a}`;
          if (!border && a !== b) open.set(key, (open.get(key) ?? 0) + (a < b ? 1 : -1));
        });
      }
      expect([...open].filter(([, balance]) => balance !== 0)).toEqual([]);
    }),
    { seed: 6, numRuns: 14 },
  );
});

test("the surface does not jump when the set of patches changes", () => {
  const tree = treeOf(latticeOf(wildField(200, 130, 3)));
  const at = (x) => patchesFor(tree, lodView([x, 30, 50]));
  const names = (x) =>
    at(x)
      .map((patch) => patch.slice(0, 3).join())
      .sort()
      .join(" ");
  // Volume and its moments: any vertex that jumped would change them.
  const shape = (x) =>
    trianglesOf(tree, at(x)).reduce(
      (sums, t) => {
        const mean = (value) => (value(t[0]) + value(t[1]) + value(t[2])) / 3;
        return [sums[0] + area(t) * mean((p) => p[1]), sums[1] + area(t) * mean((p) => p[1] ** 2)];
      },
      [0, 0],
    );

  let changes = 0;
  for (let x = -150; x < 200; x += 25) {
    let [before, after] = [x, x + 25];
    if (names(before) === names(after)) continue;
    while (after - before > 1e-7) {
      const middle = (before + after) / 2;
      if (names(middle) === names(before)) before = middle;
      else after = middle;
    }
    changes++;
    const [was, is] = [shape(before), shape(after)];
    expect(is[0]).toBeCloseTo(was[0], 2);
    expect(is[1]).toBeCloseTo(was[1], 1);
  }
  expect(changes).toBeGreaterThan(5);
});

test("flat ground is one patch, and a tight tolerance reaches every sample", () => {
  const flat = treeOf(latticeOf(fieldOf(513, 513, () => 7)));
  expect(patchesFor(flat, lodView([100, 8, 100]))).toHaveLength(1);
  const rough = treeOf(latticeOf(fieldOf(65, 65, (x, z) => (x * 7 + z * 13) % 5)));
  const strides = patchesFor(rough, lodView([30, 10, 30], { pixelsPerRadian: 2000, tolerance: 0.1 })).map(
    ([, , stride]) => stride,
  );
  expect(strides).toEqual(Array((64 / PATCH_CELLS) ** 2).fill(1));
});

test("patches come nearest first, and only from inside the frustum", () => {
  const tree = treeOf(latticeOf(wildField(257, 257, 1)));
  const all = patchesFor(tree, lodView([250, 40, 250]));
  const [column, row, stride] = all[0];
  expect([column + stride * PATCH_CELLS, row + stride * PATCH_CELLS]).toEqual([256, 256]);
  const east = patchesFor(tree, lodView([250, 40, 250], { planes: Float64Array.of(1, 0, 0, -200) }));
  expect(east).toEqual(all.filter(([x, , step]) => x + step * PATCH_CELLS >= 200));
});

test("fitted heights have less error on rolling ground than plain subsampling", () => {
  const height = (x, z) => 9 * Math.sin(x / 6) * Math.cos(z / 7);
  const tree = treeOf(latticeOf(fieldOf(129, 129, height)));
  const patches = Array.from({ length: 16 }, (_, i) => [32 * (i & 3), 32 * (i >> 2), 4, 0, 0, 0, 0, 0]);
  const miss = (triangles) =>
    Math.hypot(
      ...triangles.map((corners) => {
        const [x, y, z] = [0, 1, 2].map((axis) => (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3);
        return y - height(x, z);
      }),
    );
  expect(miss(trianglesOf(tree, patches))).toBeLessThan(0.5 * miss(trianglesOf({ ...tree, maxResidual: 0 }, patches)));
});

test("a patch has the triangles of any lattice, in another order", () => {
  const sorted = (indices) =>
    Array.from({ length: indices.length / 3 }, (_, i) => {
      const corners = [...indices.subarray(3 * i, 3 * i + 3)];
      // From its least corner, which keeps the winding.
      return [...corners, ...corners]
        .slice(corners.indexOf(Math.min(...corners)))
        .slice(0, 3)
        .join();
    }).sort();
  expect(sorted(groundPatch().indices)).toEqual(sorted(latticeTriangles(PATCH_CELLS + 1, PATCH_CELLS + 1)));
});
