// From latitude and longitude to a terrain as it stands in the world.

import { vec3 } from "gl-matrix";
import { Mesh, sourceRequest } from "../components/mesh.ts";
import { toVec3, type Vec2, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Heightfield } from "../formats/types.ts";
import { isPlaced, placeToGrid, type PlacedRaster } from "../geo/georeference.ts";
import type { Place } from "../geo/place.ts";
import type { Lattice } from "../geometry/geometry.ts";
import { groundOf, type Ground } from "./ground.ts";

export type GridSize = Pick<Lattice, "columns" | "rows">;

/** The heights that an entity's Mesh is made from, once they are loaded. */
export function heightfieldOf(world: World, terrain: Entity): Heightfield | undefined {
  const request = world.has(terrain, Mesh) && sourceRequest(world.get(terrain, Mesh));
  const data = request ? world.assets.reading(request)?.data : undefined;
  return data?.kind === "heightfield" ? data : undefined;
}

/** Column and row. A lattice may have more vertices than its file has samples. */
export function placeToLattice(raster: PlacedRaster, { columns, rows }: GridSize, place: Place): Vec2 {
  const [column, row] = placeToGrid(raster, place);
  return [(column * (columns - 1)) / (raster.width - 1), (row * (rows - 1)) / (raster.height - 1)];
}

export const isOnLattice = ({ columns, rows }: GridSize, [column, row]: Vec2): boolean =>
  column >= 0 && row >= 0 && column <= columns - 1 && row <= rows - 1;

/** The point of the world on the ground at a column and row. */
export function groundPoint(ground: Ground, [column, row]: Vec2): Vec3 {
  return toVec3(vec3.transformMat4([], [column, ground.latticeHeight(column, row), row], ground.toWorld));
}

/**
 * The column and row of a place, or of shares of the way east and south. Undefined while the terrain loads, for a
 * place on a terrain with no coordinates, and for a point off it.
 */
export function latticePoint(world: World, terrain: Entity, where: Place | Vec2): Vec2 | undefined {
  const [lattice, field] = [groundOf(world, terrain)?.lattice, heightfieldOf(world, terrain)];
  if (!lattice) return undefined;
  if (!("lat" in where)) return [where[0] * (lattice.columns - 1), where[1] * (lattice.rows - 1)];
  const point = field && isPlaced(field) ? placeToLattice(field, lattice, where) : undefined;
  return point && isOnLattice(lattice, point) ? point : undefined;
}

export function placeOnTerrain(world: World, terrain: Entity, where: Place | Vec2): Vec3 | undefined {
  const point = latticePoint(world, terrain, where);
  return point && groundPoint(groundOf(world, terrain)!, point);
}
