// A second shadow atlas, of the casters that stay still. A map that keeps changing starts from a copy of it.

import type { Rect, RenderTarget } from "../../gl/render-target.ts";
import type { Batch } from "../../scene/batch.ts";

/** What a tile shows: a projection, and casters at their revisions. */
interface Content {
  key: string;
  revisions: ReadonlyMap<Batch, number>;
}

const isSame = (a: Content, b?: Content) =>
  a.key === b?.key &&
  a.revisions.size === b.revisions.size &&
  [...a.revisions].every(([batch, revision]) => b.revisions.get(batch) === revision);

/** Gives the atlas with that content in a tile, after calling `redraw` if it had other. */
export type StaticAtlas = (tile: Rect, content: Content, redraw: (target: RenderTarget) => void) => RenderTarget;

/** It has the first atlas's layout, since a triangle at another offset could round to other texels. Few levels need it. */
export function createStaticAtlas(createTarget: () => RenderTarget): StaticAtlas {
  const contents = new Map<Rect, Content>();
  let target: RenderTarget | undefined;
  return (tile, content, redraw) => {
    target ??= createTarget();
    if (!isSame(content, contents.get(tile))) redraw(target);
    contents.set(tile, content);
    return target;
  };
}
