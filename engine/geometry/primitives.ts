// The built-in shapes: centred in the cube from -0.5 to 0.5, Y up, and counter-clockwise from outside.
import type { MeshData } from "../formats/types.ts";
import { latticeTriangles } from "./lattice.ts";

type Vector = [number, number, number];

/** A lattice of vertices as seen from outside, top row first. */
interface ParametricSurface {
  columns: number;
  rows: number;
  vertex(column: number, row: number): { position: Vector; normal: Vector };
}

/** A point on the profile of a shape that is revolved about Y, with its outward normal. */
type ProfilePoint = [radius: number, y: number, normalRadius: number, normalY: number];

/** Each surface shows the whole texture. */
function tessellate(surfaces: ParametricSurface[]): MeshData {
  const count = surfaces.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
  const positions = new Float32Array(3 * count);
  const normals = new Float32Array(3 * count);
  const uvs = new Float32Array(2 * count);
  const indices: number[] = [];
  const differ = (a: number, b: number) =>
    positions[3 * a] !== positions[3 * b] ||
    positions[3 * a + 1] !== positions[3 * b + 1] ||
    positions[3 * a + 2] !== positions[3 * b + 2];

  let next = 0;
  for (const surface of surfaces) {
    const { columns, rows } = surface;
    const first = next;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, next++) {
        const { position, normal } = surface.vertex(column, row);
        positions.set(position, 3 * next);
        normals.set(normal, 3 * next);
        uvs.set([column / (columns - 1), 1 - row / (rows - 1)], 2 * next);
      }
    }
    const triangles = latticeTriangles(columns, rows).map((index) => first + index);
    for (let i = 0; i < triangles.length; i += 3) {
      // Where a row shrinks to a pole, half of its triangles have no area.
      const [a, b, c] = [triangles[i], triangles[i + 1], triangles[i + 2]];
      if (differ(a, c) && differ(b, c)) indices.push(a, b, c);
    }
  }
  return { kind: "mesh", positions, normals, uvs, indices: Uint32Array.from(indices) };
}

function square(normal: Vector, right: Vector, up: Vector, distance: number, segments = 1): ParametricSurface {
  const vertex = (column: number, row: number) => {
    const [x, y] = [column / segments - 0.5, 0.5 - row / segments];
    const along = (axis: number) => distance * normal[axis] + x * right[axis] + y * up[axis];
    return { position: [along(0), along(1), along(2)] as Vector, normal };
  };
  return { columns: segments + 1, rows: segments + 1, vertex };
}

/** Sine and cosine of a part of a turn. Exact at half and whole turns, so that poles and seams close. */
function sinCos(fraction: number): [number, number] {
  const angle = 2 * Math.PI * (fraction % 1);
  return [fraction === 0.5 ? 0 : Math.sin(angle), Math.cos(angle)];
}

/** Revolves a profile, given from the top down, about Y. The seam is at the back (-Z). */
function lathe(detail: number, profile: ProfilePoint[]): ParametricSurface {
  const vertex = (column: number, row: number) => {
    const [radius, y, normalRadius, normalY] = profile[row];
    const [sin, cos] = sinCos(column / detail);
    return {
      position: [-radius * sin, y, -radius * cos] as Vector,
      normal: [-normalRadius * sin, normalY, -normalRadius * cos] as Vector,
    };
  };
  return { columns: detail + 1, rows: profile.length, vertex };
}

/** Part of a circle as a profile, clockwise from its top. */
function arc(centre: number, radius: number, turns: number, segments: number): ProfilePoint[] {
  return Array.from({ length: segments + 1 }, (_, i) => {
    const [sin, cos] = sinCos((turns * i) / segments);
    return [centre + radius * sin, radius * cos, sin, cos];
  });
}

/** A straight profile from one radius and height to another. */
function line(fromRadius: number, fromY: number, toRadius: number, toY: number): ProfilePoint[] {
  const length = Math.hypot(toRadius - fromRadius, toY - fromY);
  const normal = [(fromY - toY) / length, (toRadius - fromRadius) / length] as const;
  return [
    [fromRadius, fromY, ...normal],
    [toRadius, toY, ...normal],
  ];
}

export function box(segments = 1): MeshData {
  return tessellate([
    square([1, 0, 0], [0, 0, -1], [0, 1, 0], 0.5, segments),
    square([-1, 0, 0], [0, 0, 1], [0, 1, 0], 0.5, segments),
    square([0, 1, 0], [1, 0, 0], [0, 0, -1], 0.5, segments),
    square([0, -1, 0], [1, 0, 0], [0, 0, 1], 0.5, segments),
    square([0, 0, 1], [1, 0, 0], [0, 1, 0], 0.5, segments),
    square([0, 0, -1], [-1, 0, 0], [0, 1, 0], 0.5, segments),
  ]);
}

/** Lies in XZ and faces +Y, with the top of its texture to the north. */
export function plane(segments = 1): MeshData {
  return tessellate([square([0, 1, 0], [1, 0, 0], [0, 0, -1], 0, segments)]);
}

/** Here and below, `detail` is the number of segments around: a whole number, 3 or more. */
export function sphere(detail: number): MeshData {
  return tessellate([lathe(detail, arc(0, 0.5, 0.5, 2 * Math.ceil(detail / 4)))]);
}

export function cylinder(detail: number): MeshData {
  const profiles = [line(0, 0.5, 0.5, 0.5), line(0.5, 0.5, 0.5, -0.5), line(0.5, -0.5, 0, -0.5)];
  return tessellate(profiles.map((profile) => lathe(detail, profile)));
}

/** Points up. */
export function cone(detail: number): MeshData {
  return tessellate([lathe(detail, line(0, 0.5, 0.5, -0.5)), lathe(detail, line(0.5, -0.5, 0, -0.5))]);
}

/** Lies in XY, with its hole along Z. `thickness` is the tube's radius over the outer radius, up to 0.5. */
export function torus(detail: number, thickness: number): MeshData {
  const tube = thickness / 2;
  const flat = lathe(detail, arc(0.5 - tube, tube, 1, 4 * Math.ceil(detail / 8)));
  const standUp = ([x, y, z]: Vector): Vector => [x, -z, y];
  const vertex = (column: number, row: number) => {
    const { position, normal } = flat.vertex(column, row);
    return { position: standUp(position), normal: standUp(normal) };
  };
  return tessellate([{ ...flat, vertex }]);
}

/** A square that faces +Z, with its centre at that height. */
export function quad(centreY: number): MeshData {
  const mesh = tessellate([square([0, 0, 1], [1, 0, 0], [0, 1, 0], 0)]);
  return { ...mesh, positions: mesh.positions.map((value, at) => (at % 3 === 1 ? value + centreY : value)) };
}
