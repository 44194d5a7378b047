// Builds the Geometry that a Mesh describes, once for all the entities that describe the same one.

import { displacedHeight, type MaterialValues } from "../components/material.ts";
import { Mesh, sourceRequest, type MeshValues } from "../components/mesh.ts";
import { signature } from "../core/component.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Heightfield, MeshData } from "../formats/types.ts";
import type { Box, Geometry } from "../geometry/geometry.ts";
import { gridGeometry } from "../geometry/grid.ts";
import { checkBudget } from "./budget.ts";
import { waterAndBaseOf } from "./water-level.ts";

export const loadMeshBuilder = () => import("../geometry/meshes.ts");
const loadTerrainBuilder = () => import("../geometry/terrain/terrain-geometry.ts");
const loadClimate = () => import("../geo/climate.ts");

function build(world: World, mesh: MeshValues, data?: MeshData | Heightfield): Geometry | undefined {
  checkBudget(world);
  const heights = data?.kind === "heightfield" ? data : undefined;
  if (mesh.shape === "grid") {
    const fill = heights?.missing ? world.assets.module(loadMeshBuilder)?.fillHoles : undefined;
    return heights && (fill || !heights.missing) ? gridGeometry(heights, mesh, fill) : undefined;
  }
  if (mesh.shape !== "terrain") return world.assets.module(loadMeshBuilder)?.buildMesh(mesh, data);
  caches(world).terrain = true;
  const builder = world.assets.module(loadTerrainBuilder);
  const crs = heights?.georeference?.crs;
  const onEarth = crs && !crs.planet;
  const climate = onEarth ? world.assets.module(loadClimate) : undefined;
  return heights && (climate || !onEarth) ? builder?.terrainGeometry(heights, mesh, climate) : undefined;
}

const caches = perWorld(() => ({
  byRecord: new WeakMap<MeshValues, { geometry: Geometry; assets: number }>(),
  // Held weakly, so that a geometry goes when the last batch that draws it does.
  bySignature: new Map<string, WeakRef<Geometry>>(),
  builtFrom: new WeakMap<Geometry, MeshData | Heightfield | undefined>(),
  terrain: false,
}));

const meshValues = new WeakMap<Geometry, MeshValues>();

/** The Mesh that a geometry was built from. */
export const meshOf = (geometry: Geometry): MeshValues | undefined => meshValues.get(geometry);

export const usesTerrain = (world: World): boolean => caches(world).terrain;

function sharedGeometry(world: World, mesh: MeshValues): Geometry | undefined {
  const { bySignature, builtFrom } = caches(world);
  const request = sourceRequest(mesh);
  const data = request && world.assets.find(request);
  const key = signature(Mesh, mesh, ["visible"]);
  const known = bySignature.get(key)?.deref();
  if (known && builtFrom.get(known) === data) return known;

  const geometry = build(world, mesh, data);
  if (!geometry) return undefined;
  bySignature.set(key, new WeakRef(geometry));
  builtFrom.set(geometry, data);
  meshValues.set(geometry, mesh);
  return geometry;
}

/** Undefined while the entity's file is loading, or if it has none. */
export function geometryOf(world: World, entity: Entity): Geometry | undefined {
  if (!world.has(entity, Mesh)) return undefined;
  const mesh = world.get(entity, Mesh);
  const { byRecord } = caches(world);
  const known = byRecord.get(mesh);
  if (known?.assets === world.assets.revision) return known.geometry;
  const geometry = sharedGeometry(world, mesh);
  if (geometry) byRecord.set(mesh, { geometry, assets: world.assets.revision });
  return geometry;
}

/** The box around what is drawn, in the data's own units. */
export function drawnBox(geometry: Geometry, material: MaterialValues): Box {
  const { kind, min, max } = geometry;
  if (kind === "mesh") return geometry.motionBounds ?? { min, max };
  if (kind === "terrain") return { min: [min[0], waterAndBaseOf(geometry, material).base, min[2]], max };
  return {
    min: [min[0], displacedHeight(material, min[1]), min[2]],
    max: [max[0], displacedHeight(material, max[1]), max[2]],
  };
}
