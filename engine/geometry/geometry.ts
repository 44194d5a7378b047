// What a Mesh component turns into. Vertices stay in the data's own units; `scale` and `offset` place them for display.

import type { Vec3 } from "../core/fields.ts";
import type { MeshData, Pixels } from "../formats/types.ts";
import type { Quadtree } from "./terrain/quadtree.ts";
import type { Site } from "./terrain/site.ts";
import type { TerrainStatistics } from "./terrain/statistics.ts";
import type { Lines } from "./bezier.ts";

export interface Box {
  min: Vec3;
  max: Vec3;
}

/** Heights over x = column * step, z = row * step. Each cell is split from its north-east to its south-west corner. */
export interface Lattice {
  columns: number;
  rows: number;
  step: number;
  heights: Float32Array;
  /** How many cells each of the file's was subdivided into, along a side. */
  subdivision?: number;
}

interface GeometryBase extends Box {
  scale: Vec3;
  offset: Vec3;
  /** The file's own value for a height y is `heightBase + y * heightSpan`. */
  heightBase: number;
  heightSpan: number;
}

export interface MeshGeometry extends GeometryBase {
  kind: "mesh";
  mesh: MeshData;
  /** For faces that came without normals: the mesh with them. It is made on first use, since facets need none. */
  withNormals?: () => MeshData;
  /** For an animated model: a box that holds it in every clip. */
  motionBounds?: Box;
  /** Watertight, so back faces may be culled. */
  closed?: boolean;
  /** Whether a file's mesh is watertight and wound outward. It is worked out on first use. */
  isSolid?: () => boolean;
  /** Quads that face the camera: `positions` holds their centres and `normals` their corners' offsets. */
  billboards?: boolean;
  /** A picture that turns to the camera, freely or about the vertical. */
  sprite?: "free" | "upright";
  lattice?: Lattice;
  /** The smooth surface that the triangles approximate. */
  exactAt?: (x: number, z: number) => { height: number; normal: Vec3 };
  /** Index pairs for a wireframe of these triangles. */
  edgesOf?: (indices: Uint32Array) => Uint32Array;
  normalLines?: () => Lines;
  controlNet?: () => Lines;
  patchBorders?: () => Lines;
}

/** One vertex for each sample, with heights from 0 to 1. */
export interface GridGeometry extends GeometryBase {
  kind: "grid";
  lattice: Lattice;
  colors?: Pixels;
}

/** Heights in the file's own values, drawn at the detail that each view needs. */
export interface TerrainGeometry extends GeometryBase, TerrainStatistics, Quadtree {
  kind: "terrain";
  lattice: Lattice;
  /** The distance between rows over that between columns. */
  aspect: number;
  tolerance: number;
  walls: boolean;
  site?: Site;
  metresPerUnit: number | null;
  /** On the ground, between columns. */
  metresPerCell: number | null;
  /** The vertical exaggeration, where true proportions are known. */
  exaggeration: number | null;
}

export type Geometry = MeshGeometry | GridGeometry | TerrainGeometry;

export function boundingBox(positions: Float32Array): Box {
  const [min, max] = [Infinity, -Infinity].map((far): [number, number, number] => [far, far, far]);
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i] < low) low = positions[i];
      if (positions[i] > high) high = positions[i];
    }
    [min[axis], max[axis]] = [low, high];
  }
  return { min, max };
}

/** A mesh at its own size and place, times `scale`. */
export function meshGeometry(mesh: MeshData, scale = 1): MeshGeometry {
  const [x, y, z] = mesh.origin ?? [0, 0, 0];
  const placement = {
    scale: [scale, scale, scale],
    offset: [x * scale, y * scale, z * scale],
    heightBase: y,
    heightSpan: 1,
  } as const;
  return { kind: "mesh", mesh, ...boundingBox(mesh.positions), ...placement };
}

/** Centres a mesh and fits it in a sphere of that diameter, so that it stays in view however it turns. */
export function fittedGeometry(mesh: MeshData, diameter: number): MeshGeometry {
  const geometry = meshGeometry(mesh);
  if (diameter === 0) return geometry;
  const [x, y, z] = geometry.min.map((low, axis) => (low + geometry.max[axis]) / 2);
  const { positions } = mesh;
  let farthest = 0;
  for (let i = 0; i < positions.length; i += 3) {
    const squared = (positions[i] - x) ** 2 + (positions[i + 1] - y) ** 2 + (positions[i + 2] - z) ** 2;
    if (squared > farthest) farthest = squared;
  }
  const scale = farthest > 0 ? diameter / 2 / Math.sqrt(farthest) : 1;
  return { ...geometry, scale: [scale, scale, scale], offset: [-x * scale, -y * scale, -z * scale] };
}
