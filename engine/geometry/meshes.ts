// The Geometry of built-in shapes, models and Bezier patches, and what a grid with holes needs. It is downloaded on first use.

import type { Heightfield, MeshData } from "../formats/types.ts";
import { uniqueEdges } from "./edges.ts";
import { fittedGeometry, meshGeometry, type MeshGeometry } from "./geometry.ts";
import { normalLines } from "./guides.ts";
import { motionBounds } from "./motion-bounds.ts";
import { withCreasedNormals } from "./normals.ts";
import { patchGeometry, type PatchOptions } from "./patches.ts";
import { box, cone, cylinder, plane, quad, sphere, torus } from "./primitives.ts";
import { puffs } from "./puffs.ts";
import { isSolid } from "./solid.ts";

export { fillHoles } from "../formats/fill-holes.ts";

export interface MeshOptions extends Required<PatchOptions> {
  shape: string;
  upright: boolean;
  detail: number;
  thickness: number;
  creaseAngle: number;
}

const solid = (data: MeshData, { size }: MeshOptions): MeshGeometry => ({
  ...meshGeometry(data, size || 1),
  closed: true,
});

const fromShape = {
  box: (mesh) => solid(box(), mesh),
  sphere: (mesh) => solid(sphere(mesh.detail), mesh),
  cylinder: (mesh) => solid(cylinder(mesh.detail), mesh),
  cone: (mesh) => solid(cone(mesh.detail), mesh),
  torus: (mesh) => solid(torus(mesh.detail, mesh.thickness), mesh),
  plane: ({ size }) => meshGeometry(plane(), size || 1),
  sprite: ({ size, upright }) => ({
    ...meshGeometry(quad(upright ? 0.5 : 0), size || 1),
    sprite: upright ? "upright" : "free",
    min: [-0.5, upright ? 0 : -0.5, -0.5],
    max: [0.5, upright ? 1 : 0.5, 0.5],
  }),
  puffs: ({ seed, size }) => ({
    ...meshGeometry(puffs(seed), size || 1),
    billboards: true,
    min: [-0.55, -0.2, -0.4],
    max: [0.55, 0.4, 0.4],
  }),
} satisfies Record<string, (mesh: MeshOptions) => MeshGeometry>;

function geometryOf(mesh: MeshOptions, data?: MeshData | Heightfield): MeshGeometry | undefined {
  if (!data) return fromShape[mesh.shape as keyof typeof fromShape]?.(mesh);
  if (data.kind === "heightfield") return patchGeometry(data, mesh);
  let watertight: boolean | undefined;
  const geometry = fittedGeometry(data, mesh.size);
  // A model's materials say which of its sides show.
  if (!data.model) geometry.isSolid = () => (watertight ??= isSolid(data));
  if (data.model?.skin) geometry.motionBounds = motionBounds(data.model, data.model.skin, geometry);
  if (data.normals || data.indices.length === 0) return geometry;
  let creased: MeshData | undefined;
  return { ...geometry, withNormals: () => (creased ??= withCreasedNormals(data, mesh.creaseAngle)) };
}

/** Undefined for a shape that is made from a file, when there is none. */
export function buildMesh(mesh: MeshOptions, data?: MeshData | Heightfield): MeshGeometry | undefined {
  const geometry = geometryOf(mesh, data);
  return geometry && { ...geometry, normalLines: () => normalLines(geometry), edgesOf: uniqueEdges };
}
