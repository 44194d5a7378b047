// Writes surfaces as OFF meshes of quads, with vertices at one position welded.
import { writeFileSync } from "node:fs";
import { assetPath } from "./paths.ts";

export type Point = number[];
export type Face = Point[];

/** The quads of a surface over the unit square, counter-clockwise from the side where u runs right and v up. */
export function surfaceQuads(across: number, up: number, pointAt: (u: number, v: number) => Point): Face[] {
  const at = (column: number, row: number) => pointAt(column / across, row / up);
  return Array.from({ length: across * up }, (_, index) => {
    const [column, row] = [index % across, Math.floor(index / across)];
    return [at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)];
  });
}

/** `colorOf` gives each face a colour, from 0 to 1. */
export function writeOff(path: string, faces: Face[], colorOf?: (face: Face) => number[]): void {
  const vertices = new Map<string, number>();
  const vertexOf = (point: Point) => {
    // Rounding twice stops two copies of a point from falling on either side of a half.
    const line = point.map((value) => Math.round(Math.round(value * 1e8) / 1e4) / 1e4).join(" ");
    if (!vertices.has(line)) vertices.set(line, vertices.size);
    return vertices.get(line);
  };
  // A quad at a pole becomes a triangle, and a triangle there is dropped.
  const faceLines = faces.flatMap((face) => {
    const corners = new Set(face.map(vertexOf));
    const color = colorOf?.(face).map((channel) => Math.round(255 * channel)) ?? [];
    return corners.size < 3 ? [] : [corners.size, ...corners, ...color].join(" ");
  });
  const lines = ["OFF", `${vertices.size} ${faceLines.length} 0`, ...vertices.keys(), ...faceLines];
  writeFileSync(assetPath(path), `${lines.join("\n")}\n`);
}
