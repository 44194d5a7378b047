// A terrain collides at full detail, as small heightfield tiles that exist only around moving bodies.
// So a terrain of any size costs the same in a step, and in a checkpoint.

import { ColliderDesc, Heightfield, HeightFieldFlags } from "@dimforge/rapier3d-deterministic-compat";
import { mat4, quat, vec3 } from "gl-matrix";
import { Collider } from "../components/collider.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { checkLevelLimit } from "../scene/budget.ts";
import { groundOf, type Ground } from "../terrain/ground.ts";
import { xyz, xyzw } from "./pose.ts";
import { GROUPS, withSurface, type Space, type TerrainRecord } from "./space.ts";

/** Cells along a tile's side. */
const TILE = 16;
const TILES_IN_A_ROW = 2 ** 16;
const MAX_TILES = 100_000;

/** The first and last column, then the first and last row. */
export type Cells = [number, number, number, number];

/** The cells within `reach` of a point, or undefined if there are none. */
export function cellsNear({ toLattice: m, lattice }: Ground, at: Readonly<vec3>, reach: number): Cells | undefined {
  const column = m[0] * at[0] + m[4] * at[1] + m[8] * at[2] + m[12];
  const row = m[2] * at[0] + m[6] * at[1] + m[10] * at[2] + m[14];
  const across = reach * (Math.abs(m[0]) + Math.abs(m[4]) + Math.abs(m[8]));
  const along = reach * (Math.abs(m[2]) + Math.abs(m[6]) + Math.abs(m[10]));
  const cells: Cells = [
    Math.max(0, Math.floor(column - across)),
    Math.min(lattice.columns - 2, Math.floor(column + across)),
    Math.max(0, Math.floor(row - along)),
    Math.min(lattice.rows - 2, Math.floor(row + along)),
  ];
  return cells[0] <= cells[1] && cells[2] <= cells[3] ? cells : undefined;
}

/** Those cells as a Rapier shape. It splits each cell along the same diagonal as the drawn terrain. */
export function heightfieldOf(ground: Ground, [west, east, north, south]: Cells) {
  const { lattice, displace, toWorld } = ground;
  const [columns, rows] = [east - west + 1, south - north + 1];
  const scale = mat4.getScaling([], toWorld);
  const stored = (column: number, row: number) =>
    displace(lattice.heights[(north + row) * lattice.columns + west + column]);
  // Heights are kept relative to a corner, where 32 bits resolve them best.
  const base = stored(0, 0);
  const heights = new Float32Array((columns + 1) * (rows + 1)).map(
    (_, i) => (stored(Math.floor(i / (rows + 1)), i % (rows + 1)) - base) * scale[1],
  );
  const size = xyz([columns * scale[0], 1, rows * scale[2]]);
  const unscaled = mat4.scale([], toWorld, vec3.inverse([], scale));
  return {
    shape: new Heightfield(rows, columns, heights, size, HeightFieldFlags.FIX_INTERNAL_EDGES),
    translation: xyz(vec3.transformMat4([], [west + columns / 2, base, north + rows / 2], toWorld)),
    rotation: xyzw(quat.normalize([], mat4.getRotation([], unscaled))),
  };
}

/** The highest terrain at a point's x and z, or -Infinity where there is none. */
export function surfaceHeightAt({ terrains }: Space, [x, , z]: Readonly<vec3>): number {
  let highest = -Infinity;
  for (const { ground } of terrains.values())
    if (ground.isUpright && ground.covers(x, z)) highest = Math.max(highest, ground.heightAt(x, z));
  return highest;
}

function removeTile(space: Space, { tiles }: TerrainRecord, tile: number): void {
  const handle = tiles.get(tile)!;
  space.simulation.removeCollider(space.simulation.getCollider(handle), true);
  space.byCollider.delete(handle);
  tiles.delete(tile);
}

/** Drops the tiles of a terrain that has changed or gone. */
export function syncTerrain(world: World, space: Space, entity: Entity, isTerrain: boolean): void {
  const known = space.terrains.get(entity);
  const ground = isTerrain ? groundOf(world, entity) : undefined;
  const { friction, bounce } = isTerrain ? world.get(entity, Collider) : Collider.defaults;
  if (known && ground?.equals(known.ground) && known.friction === friction && known.bounce === bounce) return;
  if (known) for (const tile of known.tiles.keys()) removeTile(space, known, tile);
  if (ground) space.terrains.set(entity, { ground, friction, bounce, tiles: new Map() });
  else space.terrains.delete(entity);
}

/** Makes the tiles within `reach` of a point, and lists their colliders in `needed`. */
export function addTilesNear(space: Space, at: Readonly<vec3>, reach: number, needed?: Set<number>): void {
  for (const [entity, terrain] of space.terrains) {
    const { ground, tiles } = terrain;
    const cells = cellsNear(ground, at, reach);
    if (!cells) continue;
    const spanned = ((cells[1] - cells[0]) * (cells[3] - cells[2])) / TILE ** 2;
    checkLevelLimit(
      Math.max(spanned, tiles.size),
      MAX_TILES,
      `tiles of ${TILE} x ${TILE} terrain cells near moving bodies`,
    );
    for (let row = cells[2] - (cells[2] % TILE); row <= cells[3]; row += TILE) {
      for (let column = cells[0] - (cells[0] % TILE); column <= cells[1]; column += TILE) {
        const tile = (row * TILES_IN_A_ROW + column) / TILE;
        if (!tiles.has(tile)) {
          const east = Math.min(column + TILE, ground.lattice.columns - 1) - 1;
          const south = Math.min(row + TILE, ground.lattice.rows - 1) - 1;
          const { shape, ...pose } = heightfieldOf(ground, [column, east, row, south]);
          const description = withSurface(Object.assign(new ColliderDesc(shape), pose), terrain);
          const { handle } = space.simulation.createCollider(description.setCollisionGroups(GROUPS.fixed));
          tiles.set(tile, handle);
          space.byCollider.set(handle, entity);
        }
        needed?.add(tiles.get(tile)!);
      }
    }
  }
}

export function removeTilesExcept(space: Space, needed: Set<number>): void {
  for (const terrain of space.terrains.values())
    for (const [tile, handle] of terrain.tiles) if (!needed.has(handle)) removeTile(space, terrain, tile);
}
