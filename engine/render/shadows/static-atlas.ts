// A second shadow atlas, of the casters that stay still. A map that keeps changing starts from a copy of it.

import type { Device } from "../../gl/device.ts";
import { createRenderTarget, type Rect, type RenderTarget } from "../../gl/render-target.ts";
import type { Batch } from "../../scene/batch.ts";

/** What one of its tiles shows: a projection, and casters at their revisions. */
export interface StaticTile {
  key: string;
  revisions: ReadonlyMap<Batch, number>;
}

const isSame = (a: StaticTile, b?: StaticTile) =>
  a.key === b?.key &&
  a.revisions.size === b.revisions.size &&
  [...a.revisions].every(([batch, revision]) => b.revisions.get(batch) === revision);

/** Calls `redraw` unless the tile shows that already. */
export function staticAtlasWith(
  device: Device,
  atlas: RenderTarget,
  tile: Rect,
  wanted: StaticTile,
  redraw: (target: RenderTarget) => void,
): RenderTarget {
  const { target, tiles } = device.cached(atlas, "static casters", (scope) => ({
    // It has the atlas's layout, since a triangle at another offset could round to other texels.
    target: createRenderTarget(scope, { width: atlas.width, height: atlas.height, colors: [] }),
    tiles: new Map<Rect, StaticTile>(),
  }));
  if (!isSame(wanted, tiles.get(tile))) redraw(target);
  tiles.set(tile, wanted);
  return target;
}
