// Height, normal and ray queries on any mesh that was made from heights. They follow the drawn triangles
// at full detail, and water counts as ground.

import { mat4, vec3, vec4 } from "gl-matrix";
import { displacedHeight, Material, type MaterialValues } from "../components/material.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import type { Geometry, Lattice } from "../geometry/geometry.ts";
import { isDry } from "../geometry/terrain/basin-mask.ts";
import { applyGeometryTransform, invertModelMatrix } from "../scene/batch.ts";
import { geometryOf } from "../scene/geometry.ts";
import { currentWorldMatrix } from "../scene/transform.ts";
import { dryBasinsOf, waterLevelOf } from "../scene/water-level.ts";

export interface GroundHit {
  position: Vec3;
  normal: Vec3;
  /** How far along the ray, in lengths of its direction. */
  distance: number;
}

const [COLUMN, ROW] = [0, 2];

const transformDirection = ([x, y, z]: Readonly<vec3>, m: mat4) => vec4.transformMat4([], [x, y, z, 0], m);

/** A terrain as it is placed now. Get a new one after moving, scaling or replacing it. */
export class Ground {
  readonly lattice: Lattice;
  /** From (column, height, row) to the world, and back. */
  readonly toWorld: mat4;
  readonly toLattice: mat4;
  /** A stored height as it is drawn. Given its index in the lattice, a dry basin is left unflooded. */
  readonly displace: (height: number, at?: number) => number;
  readonly #range: [number, number];

  constructor(geometry: Geometry, lattice: Lattice, matrix: mat4, displace: Ground["displace"]) {
    const { min, max } = geometry;
    this.lattice = lattice;
    this.displace = displace;
    this.#range = [Math.min(min[1], displace(min[1])), displace(max[1])];
    this.toWorld = mat4.scale(matrix, applyGeometryTransform(matrix, geometry), [lattice.step, 1, lattice.step]);
    this.toLattice = invertModelMatrix(this.toWorld);
  }

  /** A terrain that has been tipped over has no height under a point. */
  get isUpright(): boolean {
    return this.toWorld[5] > 100 * Math.hypot(this.toWorld[4], this.toWorld[6]);
  }

  /** Whether a point of the world lies over or under the data. */
  covers(x: number, z: number): boolean {
    const [column, row] = [this.#latticeCoordinate(COLUMN, x, z), this.#latticeCoordinate(ROW, x, z)];
    return column >= 0 && row >= 0 && column <= this.lattice.columns - 1 && row <= this.lattice.rows - 1;
  }

  /** The ground's y at a point of an upright terrain. Beyond the data it is the nearest edge's. */
  heightAt(x: number, z: number): number {
    const column = this.#latticeCoordinate(COLUMN, x, z);
    const row = this.#latticeCoordinate(ROW, x, z);
    const m = this.toWorld;
    return m[1] * column + m[5] * this.#triangleAt(column, row).height + m[9] * row + m[13];
  }

  /** The drawn height at a column and row, in the lattice's own units. */
  latticeHeight(column: number, row: number): number {
    return this.#triangleAt(column, row).height;
  }

  /** Whether both are the same surface. */
  equals(other: Ground): boolean {
    const isAlike = (height: number) => this.displace(height) === other.displace(height);
    return (
      this.lattice === other.lattice && mat4.exactEquals(this.toWorld, other.toWorld) && [-1e30, 0, 1].every(isAlike)
    );
  }

  normalAt(x: number, z: number): Vec3 {
    return this.#normal(this.#latticeCoordinate(COLUMN, x, z), this.#latticeCoordinate(ROW, x, z));
  }

  /** The stretch of a ray that passes within `margin` of the box around the ground. */
  clip(
    origin: Readonly<vec3>,
    direction: Readonly<vec3>,
    maxDistance: number,
    margin = 0,
  ): [number, number] | undefined {
    const m = this.toLattice;
    const from = vec3.transformMat4([], origin, m);
    const along = transformDirection(direction, m);
    const lows = [0, this.#range[0] - 1e-6, 0];
    const highs = [this.lattice.columns - 1, this.#range[1] + 1e-6, this.lattice.rows - 1];
    let [near, far] = [0, maxDistance];
    for (let axis = 0; axis < 3; axis++) {
      const grown = margin * vec3.length([m[axis], m[4 + axis], m[8 + axis]]);
      const sides = [lows[axis] - grown, highs[axis] + grown];
      if (along[axis] === 0 && (from[axis] < sides[0] || from[axis] > sides[1])) return undefined;
      if (along[axis] === 0) continue;
      const ends = sides.map((side) => (side - from[axis]) / along[axis]);
      [near, far] = [Math.max(near, Math.min(...ends)), Math.min(far, Math.max(...ends))];
    }
    return near <= far && far < Infinity ? [near, far] : undefined;
  }

  /** Where a ray first meets the ground, from above or below. */
  raycast(origin: Vec3, direction: Vec3, maxDistance = Infinity): GroundHit | undefined {
    const stretch = this.clip(origin, direction, maxDistance);
    if (!stretch) return undefined;
    const [near, far] = stretch;
    const from = vec3.transformMat4([], origin, this.toLattice);
    const along = transformDirection(direction, this.toLattice);

    // The ground is flat between columns, rows and diagonals, so the gap is linear between their crossings.
    const gridLines = [
      [from[0], along[0]],
      [from[2], along[2]],
      [from[0] + from[2], along[0] + along[2]],
    ];
    const gapAt = (t: number) =>
      from[1] + t * along[1] - this.#triangleAt(from[0] + t * along[0], from[2] + t * along[2]).height;
    for (let t = near, gap = gapAt(t); ;) {
      let next = far;
      for (const [start, speed] of gridLines) {
        const line = Math.sign(speed) * (Math.floor(Math.sign(speed) * (start + t * speed) + 1e-7) + 1);
        if (speed !== 0) next = Math.min(next, (line - start) / speed);
      }
      const nextGap = gapAt(next);
      if (gap * nextGap <= 0) {
        const distance = gap === 0 ? t : t + ((next - t) * gap) / (gap - nextGap);
        return { ...this.#point(from[0] + distance * along[0], from[2] + distance * along[2]), distance };
      }
      if (next >= far || next <= t) return undefined;
      [t, gap] = [next, nextGap];
    }
  }

  /** The column or row under a point of the world. */
  #latticeCoordinate(axis: number, x: number, z: number): number {
    const m = this.toLattice;
    return m[axis] * x + m[4 + axis] * this.toWorld[13] + m[8 + axis] * z + m[12 + axis];
  }

  #point(column: number, row: number): { position: Vec3; normal: Vec3 } {
    const position = vec3.transformMat4([], [column, this.#triangleAt(column, row).height, row], this.toWorld);
    return { position: toVec3(position), normal: this.#normal(column, row) };
  }

  #normal(column: number, row: number): Vec3 {
    const { east, south } = this.#triangleAt(column, row);
    const m = this.toLattice;
    const x = m[1] - m[0] * east - m[2] * south;
    const y = m[5] - m[4] * east - m[6] * south;
    const z = m[9] - m[8] * east - m[10] * south;
    const inverseLength = 1 / Math.sqrt(x * x + y * y + z * z);
    return [x * inverseLength, y * inverseLength, z * inverseLength];
  }

  /** The height of the triangle over a lattice point, and its slopes. */
  #triangleAt(x: number, z: number): { height: number; east: number; south: number } {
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

const groundCache = perWorld(() => new WeakMap<Geometry, { material: MaterialValues; matrix: mat4; ground: Ground }>());

/** The ground that an entity draws, or undefined if its Mesh is not made from heights or is still loading. */
export function groundOf(world: World, entity: Entity): Ground | undefined {
  const geometry = geometryOf(world, entity);
  if (!geometry?.lattice) return undefined;
  const material = world.get(entity, Material);
  const matrix = currentWorldMatrix(world, entity);
  const cached = groundCache(world).get(geometry);
  if (cached?.material === material && mat4.exactEquals(cached.matrix, matrix)) return cached.ground;
  const water = (geometry.kind === "terrain" ? waterLevelOf(geometry, material) : undefined) ?? -Infinity;
  const basins = geometry.kind === "terrain" ? dryBasinsOf(geometry, material) : undefined;
  const { columns } = geometry.lattice;
  const displace = (height: number, at?: number) => {
    if (geometry.kind === "grid") return displacedHeight(material, height);
    return basins && at !== undefined && isDry(basins, at % columns, at / columns) ? height : Math.max(water, height);
  };
  const ground = new Ground(geometry, geometry.lattice, mat4.copy([], matrix), displace);
  groundCache(world).set(geometry, { material, matrix, ground });
  return ground;
}

export const groundNamed = (world: World, name: string) => groundOf(world, world.find(name) ?? NO_ENTITY);
