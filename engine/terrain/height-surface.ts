// The drawn heights of any mesh that was made from heights: its triangles at full detail, with water as ground.
// `ground.ts` adds normals and rays, which camera tracks do without.

import { mat4 } from "gl-matrix";
import { displacedHeight, Material, type MaterialValues } from "../components/material.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Geometry, Lattice } from "../geometry/geometry.ts";
import { isDry } from "../geometry/terrain/basin-mask.ts";
import { applyGeometryTransform, invertModelMatrix } from "../scene/batch.ts";
import { geometryOf } from "../scene/geometry.ts";
import { currentWorldMatrix } from "../scene/transform.ts";
import { dryBasinsOf, waterLevelOf } from "../scene/water-level.ts";

export const [COLUMN, ROW] = [0, 2];

/** A terrain as it is placed now. Get a new one after moving, scaling or replacing it. */
export class HeightSurface {
  readonly lattice: Lattice;
  /** From (column, height, row) to the world, and back. */
  readonly toWorld: mat4;
  readonly toLattice: mat4;
  /** A stored height as it is drawn. Given its index in the lattice, a dry basin is left unflooded. */
  readonly displace: (height: number, at?: number) => number;
  /** The lowest and highest drawn heights. */
  protected readonly range: [number, number];

  constructor(geometry: Geometry, lattice: Lattice, matrix: mat4, displace: HeightSurface["displace"]) {
    const { min, max } = geometry;
    this.lattice = lattice;
    this.displace = displace;
    this.range = [Math.min(min[1], displace(min[1])), displace(max[1])];
    this.toWorld = mat4.scale(matrix, applyGeometryTransform(matrix, geometry), [lattice.step, 1, lattice.step]);
    this.toLattice = invertModelMatrix(this.toWorld);
  }

  /** A terrain that has been tipped over has no height under a point. */
  get isUpright(): boolean {
    return this.toWorld[5] > 100 * Math.hypot(this.toWorld[4], this.toWorld[6]);
  }

  /** Whether a point of the world lies over or under the data. */
  covers(x: number, z: number): boolean {
    const [column, row] = [this.latticeCoordinate(COLUMN, x, z), this.latticeCoordinate(ROW, x, z)];
    return column >= 0 && row >= 0 && column <= this.lattice.columns - 1 && row <= this.lattice.rows - 1;
  }

  /** The ground's y at a point of an upright terrain. Beyond the data it is the nearest edge's. */
  heightAt(x: number, z: number): number {
    const column = this.latticeCoordinate(COLUMN, x, z);
    const row = this.latticeCoordinate(ROW, x, z);
    const m = this.toWorld;
    return m[1] * column + m[5] * this.triangleAt(column, row).height + m[9] * row + m[13];
  }

  /** The column or row under a point of the world. */
  protected latticeCoordinate(axis: number, x: number, z: number): number {
    const m = this.toLattice;
    return m[axis] * x + m[4 + axis] * this.toWorld[13] + m[8 + axis] * z + m[12 + axis];
  }

  /** The height of the triangle over a lattice point, and its slopes. */
  protected triangleAt(x: number, z: number): { height: number; east: number; south: number } {
    const { columns, rows, heights } = this.lattice;
    const column = Math.max(0, Math.min(columns - 2, Math.floor(x)));
    const row = Math.max(0, Math.min(rows - 2, Math.floor(z)));
    const u = Math.max(0, Math.min(1, x - column));
    const v = Math.max(0, Math.min(1, z - row));
    const at = row * columns + column;
    const northEast = this.displace(heights[at + 1], at);
    const southWest = this.displace(heights[at + columns], at);
    const upper = u + v <= 1;
    const corner = this.displace(heights[upper ? at : at + columns + 1], at);
    const east = upper ? northEast - corner : corner - southWest;
    const south = upper ? southWest - corner : corner - northEast;
    return { height: northEast + east * (u - 1) + south * v, east, south };
  }
}

/** Makes a lookup of what an entity draws. It gives undefined if the Mesh is not made from heights or is still loading. */
export function surfaceLookup<Surface>(Type: new (...values: ConstructorParameters<typeof HeightSurface>) => Surface) {
  const cacheOf = perWorld(() => new WeakMap<Geometry, { material: MaterialValues; matrix: mat4; surface: Surface }>());
  return (world: World, entity: Entity): Surface | undefined => {
    const geometry = geometryOf(world, entity);
    if (!geometry?.lattice) return undefined;
    const material = world.get(entity, Material);
    const matrix = currentWorldMatrix(world, entity);
    const cached = cacheOf(world).get(geometry);
    if (cached?.material === material && mat4.exactEquals(cached.matrix, matrix)) return cached.surface;
    const water = (geometry.kind === "terrain" ? waterLevelOf(geometry, material) : undefined) ?? -Infinity;
    const basins = geometry.kind === "terrain" ? dryBasinsOf(geometry, material) : undefined;
    const { columns } = geometry.lattice;
    const displace = (height: number, at?: number) => {
      if (geometry.kind === "grid") return displacedHeight(material, height);
      return basins && at !== undefined && isDry(basins, at % columns, at / columns) ? height : Math.max(water, height);
    };
    const surface = new Type(geometry, geometry.lattice, mat4.copy([], matrix), displace);
    cacheOf(world).set(geometry, { material, matrix, surface });
    return surface;
  };
}

export const heightSurfaceOf = surfaceLookup(HeightSurface);
