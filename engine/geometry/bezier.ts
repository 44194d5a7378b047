// A C1 landscape of bicubic Bezier patches, one for each height of a grid.
// Everything is in patch units: x runs from 0 to the grid's width, and z from 0 (row 0, north) to its height.
import { seededRandom } from "../core/random.ts";
import type { MeshData } from "../formats/types.ts";
import { latticeLines, latticeTriangles } from "./lattice.ts";
import { averageNormals, normalizeAll } from "./normals.ts";

export interface PatchGrid {
  width: number;
  height: number;
  heights: ArrayLike<number>;
}

export interface LandscapeOptions {
  /** Cells along each side of a patch: a whole number, 1 or more. */
  tessellation: number;
  /** The most that a vertex is moved up or down, in cells, so that it looks alike at any tessellation. */
  roughness?: number;
  seed?: number;
  /** Takes normals from the smooth surface's derivatives instead of averaging the faces. */
  analyticNormals?: boolean;
}

/** Points, and the index pairs that join them. */
export interface Lines {
  positions: Float32Array;
  edges: Uint32Array;
}

/**
 * Control points lie at thirds of a patch, and each is the mean of the patches that it touches: one inside a patch,
 * two on a border, four at a corner. At the rim, counting a patch twice is the same as leaving out the missing one.
 */
function controlHeight({ width, height, heights }: PatchGrid, column: number, row: number): number {
  const west = Math.max(Math.ceil(column / 3) - 1, 0);
  const east = Math.min(Math.floor(column / 3), width - 1);
  const north = width * Math.max(Math.ceil(row / 3) - 1, 0);
  const south = width * Math.min(Math.floor(row / 3), height - 1);
  return (heights[north + west] + heights[north + east] + heights[south + west] + heights[south + east]) / 4;
}

/** The cubic Bezier curve whose four control values start at `at`. */
function cubic(controls: ArrayLike<number>, at: number, t: number): number {
  const s = 1 - t;
  return (
    s * s * (s * controls[at] + 3 * t * controls[at + 1]) + t * t * (3 * s * controls[at + 2] + t * controls[at + 3])
  );
}

function cubicSlope(controls: ArrayLike<number>, at: number, t: number): number {
  const s = 1 - t;
  const first = controls[at + 1] - controls[at];
  const second = controls[at + 2] - controls[at + 1];
  const third = controls[at + 3] - controls[at + 2];
  return 3 * (s * s * first + 2 * s * t * second + t * t * third);
}

/** The patch that holds a coordinate. The far rim belongs to the last one. */
const patchAt = (coordinate: number, patches: number) => Math.max(0, Math.min(Math.floor(coordinate), patches - 1));

/** The four control heights, north to south, of each column of control points in a row of patches. */
function controlColumns(grid: PatchGrid, row: number): Float64Array {
  const controls = new Float64Array(4 * (3 * grid.width + 1));
  for (let at = 0; at < controls.length; at++) controls[at] = controlHeight(grid, at >> 2, 3 * row + (at & 3));
  return controls;
}

/** The height and unit normal of the smooth surface. */
export function surfaceAt(grid: PatchGrid, x: number, z: number) {
  const [column, row] = [patchAt(x, grid.width), patchAt(z, grid.height)];
  const controls = controlColumns(grid, row);
  const along = (curve: typeof cubic) => [0, 1, 2, 3].map((i) => curve(controls, 4 * (3 * column + i), z - row));
  const [east, south] = [cubicSlope(along(cubic), 0, x - column), cubic(along(cubicSlope), 0, x - column)];
  const length = Math.hypot(east, 1, south);
  return { height: cubic(along(cubic), 0, x - column), normal: [-east / length, 1 / length, -south / length] as const };
}

/** Rises from 0 to 1 over the lowest twentieth of the heights, so that roughness leaves a sea calm. */
function roughnessMask({ heights }: PatchGrid): (height: number) => number {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < heights.length; i++) [low, high] = [Math.min(low, heights[i]), Math.max(high, heights[i])];
  return (height) => (high > low ? Math.min(1, (20 * (height - low)) / (high - low)) : 1);
}

/** One row-major lattice over all the patches. Neighbours share their border's vertices, so no crack can open. */
function tessellate(grid: PatchGrid, { tessellation, roughness = 0, seed = 0, analyticNormals }: LandscapeOptions) {
  const columns = grid.width * tessellation + 1;
  const rows = grid.height * tessellation + 1;
  const positions = new Float32Array(3 * columns * rows);
  const uvs = new Float32Array(2 * columns * rows);
  const normals = analyticNormals ? new Float32Array(positions.length) : undefined;
  const mask = roughnessMask(grid);
  const random = seededRandom(seed);
  // A line of constant z is a chain of cubics. These are their control values, and d/dz of them.
  const heights = new Float64Array(3 * grid.width + 1);
  const slopes = new Float64Array(3 * grid.width + 1);

  function fillRow(first: number, z: number) {
    for (let column = 0, vertex = first; column < columns; column++, vertex++) {
      const x = column / tessellation;
      const patch = patchAt(x, grid.width);
      const height = cubic(heights, 3 * patch, x - patch);
      const bump = (roughness / tessellation) * (2 * random() - 1) * mask(height);
      positions[3 * vertex] = x;
      positions[3 * vertex + 1] = height + bump;
      positions[3 * vertex + 2] = z;
      uvs[2 * vertex] = x / grid.width;
      uvs[2 * vertex + 1] = 1 - z / grid.height;
      if (!normals) continue;
      normals[3 * vertex] = -cubicSlope(heights, 3 * patch, x - patch);
      normals[3 * vertex + 1] = 1;
      normals[3 * vertex + 2] = -cubic(slopes, 3 * patch, x - patch);
    }
  }

  for (let patch = 0, row = 0; patch < grid.height; patch++) {
    const controls = controlColumns(grid, patch);
    for (; row < rows && patchAt(row / tessellation, grid.height) === patch; row++) {
      const z = row / tessellation;
      for (let column = 0; column < heights.length; column++) {
        heights[column] = cubic(controls, 4 * column, z - patch);
        slopes[column] = cubicSlope(controls, 4 * column, z - patch);
      }
      fillRow(row * columns, z);
    }
  }
  return { columns, rows, positions, uvs, normals: normals && normalizeAll(normals) };
}

/** The landscape as triangles, over a lattice of (width x tessellation + 1) by (height x tessellation + 1) vertices. */
export function bezierLandscape(grid: PatchGrid, options: LandscapeOptions): MeshData {
  const { columns, rows, positions, uvs, normals } = tessellate(grid, options);
  const indices = latticeTriangles(columns, rows);
  return { kind: "mesh", positions, indices, uvs, normals: normals ?? averageNormals(positions, indices) };
}

/** The patches' outlines, through the vertices that `bezierLandscape` makes from the same options. */
export function patchBorders(grid: PatchGrid, options: LandscapeOptions): Lines {
  const { columns, rows, positions } = tessellate(grid, { ...options, analyticNormals: false });
  return { positions, edges: latticeLines(columns, rows, options.tessellation) };
}

/** Every control point, in a row-major lattice of (3 x width + 1) by (3 x height + 1). */
export function controlNet(grid: PatchGrid): Lines {
  const columns = 3 * grid.width + 1;
  const rows = 3 * grid.height + 1;
  const positions = new Float32Array(3 * columns * rows);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      positions[at++] = column / 3;
      positions[at++] = controlHeight(grid, column, row);
      positions[at++] = row / 3;
    }
  }
  return { positions, edges: latticeLines(columns, rows) };
}
