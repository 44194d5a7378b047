// The Rapier shape of a Collider, fitted to the entity's Mesh.

import { ColliderDesc, TriMeshFlags } from "@dimforge/rapier3d-deterministic-compat";
import { vec3 } from "gl-matrix";
import type { Collider } from "../components/collider.ts";
import type { MeshValues } from "../components/mesh.ts";
import type { ValuesOf } from "../core/component.ts";
import type { Entity } from "../core/store.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { meshOf } from "../scene/geometry.ts";
import { toWorld, xyz, xyzw, type Pose } from "./pose.ts";

type Values = ValuesOf<typeof Collider>;

/** One Collider of a body. */
export interface Part {
  entity: Entity;
  values: Values;
  geometry?: Geometry;
  /** Relative to the body, with the scale that it has in the world. */
  pose: Pose;
}

/** The least thickness of a shape, so that a plane is solid. */
const THINNEST = 0.01;

export const isTerrain = ({ values: { shape }, geometry }: Pick<Part, "values" | "geometry">): boolean =>
  !!geometry?.lattice && (shape === "auto" || shape === "terrain" || shape === "mesh");

function automaticShape(drawn: MeshValues["shape"] | undefined, [x, y, z]: number[]): Values["shape"] {
  const isRound = (a: number, b: number) => Math.abs(a - b) <= 0.02 * a;
  if (drawn === "sphere") return isRound(x, y) && isRound(x, z) ? "sphere" : "hull";
  if (drawn === "cylinder") return isRound(x, z) ? "cylinder" : "hull";
  if (drawn === "cone") return "hull";
  return drawn === "model" || drawn === "torus" ? "mesh" : "box";
}

/** The middle and the extent of the Mesh, or of a unit cube, in the entity's own space. */
function meshBox(geometry?: Geometry): { middle: number[]; extent: number[] } {
  if (!geometry) return { middle: [0, 0, 0], extent: [1, 1, 1] };
  const { min, max, scale, offset } = geometry;
  return {
    middle: min.map((low, axis) => ((low + max[axis]) / 2) * scale[axis] + offset[axis]),
    extent: min.map((low, axis) => (max[axis] - low) * scale[axis]),
  };
}

/** A hull, or the triangles themselves, about their middle. Undefined if there is nothing to make one of. */
function fromVertices(geometry: Geometry | undefined, stretch: number[], isHull: boolean): ColliderDesc | undefined {
  if (geometry?.kind !== "mesh") return undefined;
  const { mesh, min, max, scale } = geometry;
  const points = mesh.positions.map((at, i) => (at - (min[i % 3] + max[i % 3]) / 2) * scale[i % 3] * stretch[i % 3]);
  if (isHull || mesh.indices.length === 0) return ColliderDesc.convexHull(points) ?? undefined;
  return ColliderDesc.trimesh(points, mesh.indices, TriMeshFlags.MERGE_DUPLICATE_VERTICES);
}

function fitShape({ values, geometry, pose }: Part) {
  const { middle, extent } = meshBox(geometry);
  const stretch = extent.map(
    (own, axis) => pose.scale[axis] * (values.size[axis] && own ? values.size[axis] / own : 1),
  );
  const size = extent.map((own, axis) => Math.abs((values.size[axis] || own) * pose.scale[axis]));
  const shape = values.shape === "auto" ? automaticShape(geometry && meshOf(geometry)?.shape, size) : values.shape;
  return { shape, middle, stretch, size };
}

/** How many of the Mesh's vertices the collider copies. */
export function colliderVertices(part: Part): number {
  const { geometry } = part;
  return geometry?.kind === "mesh" && ["mesh", "hull"].includes(fitShape(part).shape)
    ? geometry.mesh.positions.length / 3
    : 0;
}

/** `reach` is how far the shape extends from the body's origin. */
export function describeCollider(part: Part, isDynamic: boolean): { description: ColliderDesc; reach: number } {
  const { values, geometry, pose } = part;
  const { shape, middle, stretch, size } = fitShape(part);
  const [x, y, z] = size.map((side) => Math.max(side, THINNEST) / 2);
  const radius = Math.max(x, z);

  let description: ColliderDesc | undefined;
  if (shape === "sphere") description = ColliderDesc.ball(Math.max(radius, y));
  if (shape === "capsule") description = ColliderDesc.capsule(Math.max(0, y - radius), radius);
  if (shape === "cylinder") description = ColliderDesc.cylinder(y, radius);
  // Bare triangles have no inside, and so no mass. A flat mesh has no hull.
  if (shape === "mesh" && !isDynamic) description = fromVertices(geometry, stretch, false);
  else if ((shape === "mesh" || shape === "hull") && Math.min(...size) > 0)
    description = fromVertices(geometry, stretch, true);
  description ??= ColliderDesc.cuboid(x, y, z);

  const centre = toWorld(pose, vec3.add([], middle, values.offset));
  Object.assign(description, { translation: xyz(centre), rotation: xyzw(pose.rotation) });
  return { description, reach: vec3.length(centre) + vec3.length([x, y, z]) };
}
