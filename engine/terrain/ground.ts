// Height, normal and ray queries on any mesh that was made from heights. They follow the drawn triangles
// at full detail, and water counts as ground.

import { mat4, vec3, vec4 } from "gl-matrix";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { NO_ENTITY, type World } from "../core/world.ts";
import { COLUMN, HeightSurface, ROW, surfaceLookup } from "./height-surface.ts";

export interface GroundHit {
  position: Vec3;
  normal: Vec3;
  /** How far along the ray, in lengths of its direction. */
  distance: number;
}

const transformDirection = ([x, y, z]: Readonly<vec3>, m: mat4) => vec4.transformMat4([], [x, y, z, 0], m);

/** A terrain as it is placed now. Get a new one after moving, scaling or replacing it. */
export class Ground extends HeightSurface {
  /** The drawn height at a column and row, in the lattice's own units. */
  latticeHeight(column: number, row: number): number {
    return this.triangleAt(column, row).height;
  }

  /** Whether both are the same surface. */
  equals(other: Ground): boolean {
    const isAlike = (height: number) => this.displace(height) === other.displace(height);
    return (
      this.lattice === other.lattice && mat4.exactEquals(this.toWorld, other.toWorld) && [-1e30, 0, 1].every(isAlike)
    );
  }

  normalAt(x: number, z: number): Vec3 {
    return this.#normal(this.latticeCoordinate(COLUMN, x, z), this.latticeCoordinate(ROW, x, z));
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
    const lows = [0, this.range[0] - 1e-6, 0];
    const highs = [this.lattice.columns - 1, this.range[1] + 1e-6, this.lattice.rows - 1];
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
      from[1] + t * along[1] - this.triangleAt(from[0] + t * along[0], from[2] + t * along[2]).height;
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

  #point(column: number, row: number): { position: Vec3; normal: Vec3 } {
    const position = vec3.transformMat4([], [column, this.triangleAt(column, row).height, row], this.toWorld);
    return { position: toVec3(position), normal: this.#normal(column, row) };
  }

  #normal(column: number, row: number): Vec3 {
    const { east, south } = this.triangleAt(column, row);
    const m = this.toLattice;
    const x = m[1] - m[0] * east - m[2] * south;
    const y = m[5] - m[4] * east - m[6] * south;
    const z = m[9] - m[8] * east - m[10] * south;
    const inverseLength = 1 / Math.sqrt(x * x + y * y + z * z);
    return [x * inverseLength, y * inverseLength, z * inverseLength];
  }
}

/** The ground that an entity draws, or undefined if its Mesh is not made from heights or is still loading. */
export const groundOf = surfaceLookup(Ground);

export const groundNamed = (world: World, name: string) => groundOf(world, world.find(name) ?? NO_ENTITY);
