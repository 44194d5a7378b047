import fc from "fast-check";
import { vec3 } from "gl-matrix";
import { describe, expect, test } from "vitest";
import { bezierLandscape, controlNet, patchBorders, surfaceAt } from "../../../engine/geometry/bezier.ts";
import { corners, expectClose, faceNormal, groupsOf, openEdges } from "./measure.ts";

const example = { width: 3, height: 3, heights: [3, 3, 3, 2, 3.5, 2, 1, 1, 1] };
const asymmetric = { width: 3, height: 2, heights: [1, 2, 3, 4, 5, 6] };
const heightsOf = ({ positions }) => groupsOf(3, positions).map(([, y]) => y);

/** The surface's height, dy/dx and dy/dz at a point, as Bernstein sums over the patch's 16 control points. */
function bezierPoint(grid, x, z) {
  const net = controlNet(grid).positions;
  const [column, row] = [Math.min(Math.floor(x), grid.width - 1), Math.min(Math.floor(z), grid.height - 1)];
  const weights = (t, s = 1 - t) => [s ** 3, 3 * s * s * t, 3 * s * t * t, t ** 3];
  const slopes = (t, s = 1 - t) => [-3 * s * s, 3 * s * (s - 2 * t), 3 * t * (2 * s - t), 3 * t * t];
  const sum = (across, down) =>
    down(z - row)
      .flatMap((b, j) =>
        across(x - column).map((a, i) => a * b * net[3 * ((3 * row + j) * (3 * grid.width + 1) + 3 * column + i) + 1]),
      )
      .reduce((total, term) => total + term);
  return { height: sum(weights, weights), slopeX: sum(slopes, weights), slopeZ: sum(weights, slopes) };
}

test("the probe's exact height and normal are the formula's, between vertices too", () => {
  const [{ height, normal }, { slopeX, slopeZ }] = [surfaceAt, bezierPoint].map((at) => at(example, 1.889, 1.9103));
  expect(height).toBeCloseTo(2.2283, 3);
  expect(vec3.distance(normal, vec3.normalize([], [-slopeX, 1, -slopeZ]))).toBeLessThan(1e-5);
});

describe("the assignment's example", () => {
  const mesh = bezierLandscape(example, { tessellation: 2, analyticNormals: true });

  test.each([
    [0, 0, 3, 0, 0],
    [0.5, 0.5, 2.943359375, 0.03515625, -0.33984375],
    [1, 1, 2.875, 1.125, -0.375],
    [0.5, 1.5, 2.08203125, 0.4921875, -0.75],
    [1.5, 1.5, 3.1484375, 0, -0.75],
    [1.5, 2, 2.15625, 0, -3.46875],
    [3, 3, 1, 0, 0],
  ])("at %d, %d has height %d and slopes %d, %d", (x, z, height, slopeX, slopeZ) => {
    expectClose(Object.values(bezierPoint(example, x, z)), [height, slopeX, slopeZ], 1e-12);
    const vertex = 2 * z * 7 + 2 * x;
    expect(groupsOf(3, mesh.positions)[vertex]).toEqual([x, height, z]);
    expectClose(groupsOf(3, mesh.normals)[vertex], vec3.normalize([], [-slopeX, 1, -slopeZ]));
  });
});

describe("a grid of 3 by 2", () => {
  test("has its rows along x, with row 0 at z = 0 and t = 1", () => {
    const mesh = bezierLandscape(asymmetric, { tessellation: 1 });
    expect(heightsOf(mesh)).toEqual([1, 1.5, 2.5, 3, 2.5, 3, 4, 4.5, 4, 4.5, 5.5, 6]);
    expect(groupsOf(3, mesh.positions)[3]).toEqual([3, 3, 0]);
    expect([0, 3, 8].map((vertex) => groupsOf(2, mesh.uvs)[vertex]).flat()).toEqual([0, 1, 1, 1, 0, 0]);
    expect(mesh.indices.slice(0, 6)).toEqual(Uint32Array.of(0, 4, 1, 1, 4, 5));
  });

  test("has control points at thirds, each the mean of the patches that it touches", () => {
    const net = controlNet(asymmetric);
    const north = [1, 1, 1, 1.5, 2, 2, 2.5, 3, 3, 3];
    const rises = [0, 0, 0, 1.5, 3, 3, 3];
    const expected = rises.map((rise, row) => north.map((height, column) => [column / 3, height + rise, row / 3]));
    expectClose(net.positions, expected);
    expect(net.edges).toHaveLength(2 * (7 * 9 + 10 * 6));
  });

  test("has borders that run along the rough mesh at whole x and z", () => {
    const options = { tessellation: 4, roughness: 0.5, seed: 3 };
    const { positions, edges } = patchBorders(asymmetric, options);
    expect(positions).toEqual(bezierLandscape(asymmetric, options).positions);
    const points = groupsOf(3, positions);
    const segments = groupsOf(2, edges).map(([a, b]) => [points[a], points[b]]);
    expect(new Set(segments.map(String)).size).toBe(3 * 12 + 4 * 8);
    for (const [a, b] of segments) {
      expect([0, 2].some((axis) => a[axis] === b[axis] && Number.isInteger(a[axis]))).toBe(true);
      expect(Math.hypot(a[0] - b[0], a[2] - b[2])).toBe(0.25);
    }
  });
});

test("roughness leaves a sea at the lowest height calm", () => {
  const coast = { width: 3, height: 1, heights: [0, 0, 5] };
  const { positions } = bezierLandscape(coast, { tessellation: 4, roughness: 1 });
  expect([0, 1, 2, 3, 4].map((vertex) => positions[3 * vertex + 1] + 0)).toEqual([0, 0, 0, 0, 0]);
  expect(positions[3 * 12 + 1]).not.toBe(5);
});

test("roughness is off by default, bounded, and repeats with its seed", () => {
  const rough = (options) => heightsOf(bezierLandscape(example, { tessellation: 8, ...options }));
  const smooth = rough({});
  expect(smooth).toEqual(rough({ roughness: 0, seed: 5 }));
  expect(rough({ roughness: 1, seed: 5 })).toEqual(rough({ roughness: 1, seed: 5 }));
  expect(rough({ roughness: 1, seed: 5 })).not.toEqual(rough({ roughness: 1, seed: 6 }));
  const bumps = rough({ roughness: 0.8, seed: 5 }).map((y, i) => y - smooth[i]);
  expectClose([Math.min(...bumps), Math.max(...bumps)], [-0.1, 0.1], 0.003);
});

describe("on random grids that are not square", () => {
  const side = fc.integer({ min: 1, max: 5 });
  const level = fc.integer({ min: -500, max: 500 }).map((hundredths) => hundredths / 100);
  const grids = fc
    .record({ width: side, height: side, heights: fc.array(level, { minLength: 25, maxLength: 25 }) })
    .filter(({ width, height }) => width !== height)
    .map((grid) => ({ ...grid, heights: grid.heights.slice(0, grid.width * grid.height) }));
  const fraction = fc.integer({ min: 1, max: 999 }).map((thousandths) => thousandths / 1000);
  const options = fc.record({ tessellation: side, roughness: fc.constantFrom(0, 1), seed: fc.nat() });
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 40 });

  test("height and both slopes agree on the two sides of every border", () => {
    check(grids, fraction, (grid, along) => {
      const at = (x, z) => Object.values(bezierPoint(grid, x, z));
      const [someX, someZ] = [along * grid.width, along * grid.height];
      for (let x = 1; x < grid.width; x++) expectClose(at(x - 1e-9, someZ), at(x + 1e-9, someZ), 1e-5);
      for (let z = 1; z < grid.height; z++) expectClose(at(someX, z - 1e-9), at(someX, z + 1e-9), 1e-5);
    });
  });

  test("analytic normals follow the derivatives", () => {
    check(grids, side, (grid, tessellation) => {
      const { positions, normals } = bezierLandscape(grid, { tessellation, analyticNormals: true });
      const points = groupsOf(3, positions).map(([x, , z]) => bezierPoint(grid, x, z));
      const expected = points.map(({ slopeX, slopeZ }) => vec3.normalize([], [-slopeX, 1, -slopeZ]));
      expectClose(normals, expected, 1e-4);
    });
  });

  test("the vertices lie on the surface", () => {
    check(grids, side, (grid, tessellation) => {
      const mesh = bezierLandscape(grid, { tessellation });
      const expected = groupsOf(3, mesh.positions).map(([x, , z]) => bezierPoint(grid, x, z).height);
      expectClose(heightsOf(mesh), expected);
    });
  });

  test("the mesh is welded, faces up and is open only at its rim, however rough", () => {
    check(grids, options, (grid, some) => {
      const mesh = bezierLandscape(grid, some);
      const [across, down] = [grid.width * some.tessellation, grid.height * some.tessellation];
      expect(mesh.positions).toHaveLength(3 * (across + 1) * (down + 1));
      expect(mesh.indices).toHaveLength(6 * across * down);
      const open = openEdges(mesh);
      expect(open).toHaveLength(2 * (across + down));
      expect(open.flat().every(([x, , z]) => x % grid.width === 0 || z % grid.height === 0)).toBe(true);
      expect(corners(mesh).every((face) => faceNormal(face)[1] > 0)).toBe(true);
    });
  });

  test("each normal is the mean of the unit normals of the touching faces", () => {
    check(grids, options, (grid, some) => {
      const mesh = bezierLandscape(grid, some);
      const faces = corners(mesh).map(faceNormal);
      const sums = heightsOf(mesh).map(() => [0, 0, 0]);
      mesh.indices.forEach((vertex, corner) => vec3.add(sums[vertex], sums[vertex], faces[Math.floor(corner / 3)]));
      const means = sums.map((sum) => vec3.normalize([], sum));
      expectClose(mesh.normals, means);
    });
  });
});
