// One cascade's tile of the shadow atlas. It redraws only the rectangle in which casters have changed.

import { copyDepth } from "../../gl/copy-depth.ts";
import { beginRenderPass, type Rect, type RenderTarget } from "../../gl/render-target.ts";
import { shaderLibrary } from "../../gl/shader-library.ts";
import type { Batch } from "../../scene/batch.ts";
import { visibleRange } from "../../scene/culling.ts";
import { drawBatch } from "../draw-batch.ts";
import type { Frame } from "../frame.ts";
import { writeViewBlock } from "../view-block.ts";
import type { Cascade, CascadeLayout } from "./cascades.ts";
import { extentAlong, instanceRadius, sweptFrustum } from "./casters.ts";
import type { StaticAtlas } from "./static-atlas.ts";

/** Left, bottom, right and top, in the tile's texels. */
type Bounds = [number, number, number, number];

/** In texels: how far from a point its lookup can read, with its normal offset. */
const FILTER_REACH = 6;
/** Casters that have been still for so many frames go to the static atlas, if there are enough to be worth its copy. */
const [STILL_FRAMES, MIN_STATIC_CASTERS] = [2, 200];

interface DrawnCaster {
  revision: number;
  /** In frames. */
  stillFor: number;
  bounds: Bounds;
}

/** A cutout needs its material to discard fragments. */
export const depthOverride = ({ alpha }: Batch) =>
  alpha === "mask" ? { defines: ["DEPTH_ONLY"] } : { fragment: "depth.frag" };

function viewProjectionOf({ basis: [right, up, back], depth }: CascadeLayout, { centre, radius }: Cascade): number[] {
  const column = (i: number) => [right[i] / radius, up[i] / radius, (-2 * back[i]) / depth[1], 0];
  return [...[0, 1, 2].flatMap(column), -centre[0] / radius, -centre[1] / radius, (2 * depth[0]) / depth[1] - 1, 1];
}

export class ShadowMap {
  readonly tile: Rect;
  readonly #staticAtlas: StaticAtlas;
  /** What the tile holds: its projection, and each caster as it was drawn. */
  #key = "";
  #drawn = new Map<Batch, DrawnCaster>();
  /** Whether most of it changed in the last frame, and whether casters out of view were then left out. */
  #wasChanging = false;
  #incomplete = false;

  constructor(tile: Rect, staticAtlas: StaticAtlas) {
    this.tile = tile;
    this.#staticAtlas = staticAtlas;
  }

  update(frame: Frame, atlas: RenderTarget, layout: CascadeLayout, cascade: Cascade, casters: readonly Batch[]): void {
    const { tile } = this;
    const { basis } = layout;
    const texel = (2 * cascade.radius) / tile.width;
    const corner = cascade.centre.map((middle) => middle - cascade.radius);
    const viewProjection = viewProjectionOf(layout, cascade);
    const whole: Bounds = [0, 0, tile.width, tile.width];

    const present = new Map<Batch, DrawnCaster>();
    for (const batch of casters) {
      if (instanceRadius(batch) < texel / 2) continue;
      const [[left, right], [bottom, top]] = [0, 1].map((i) =>
        extentAlong(batch, basis[i]).map((at) => (at - corner[i]) / texel),
      );
      if (Math.min(right, top) < 0 || Math.max(left, bottom) > tile.width) continue;
      // A custom shader may put its vertices anywhere, at any time.
      const custom = frame.customShaders[batch.material.shader]?.vertex;
      const revision = custom ? NaN : batch.revision + batch.poseRevision;
      const before = this.#drawn.get(batch);
      const stillFor = before?.revision === revision ? before.stillFor + 1 : 0;
      present.set(batch, { revision, stillFor, bounds: custom ? whole : [left, bottom, right, top] });
    }
    const key = [...viewProjection, frame.assets.revision, shaderLibrary.revision].join();
    const reprojected = key !== this.#key;
    const changed = reprojected ? whole : this.#changedBounds(present);
    const changing = changed[2] - changed[0] > tile.width / 3 && changed[3] - changed[1] > tile.width / 3;
    const keepsChanging = changing && this.#wasChanging;
    // A map that changes in every frame is not worth keeping, so it need only serve this view. Particles look beyond it.
    const viewOnly = keepsChanging && !frame.particlePass;
    const dirty = this.#incomplete ? whole : changed;
    [this.#key, this.#drawn, this.#wasChanging, this.#incomplete] = [key, present, changing, viewOnly];
    if (dirty[0] >= dirty[2] || dirty[1] >= dirty[3]) return;

    function drawCasters(
      target: RenderTarget,
      batches: Iterable<Batch>,
      bounds: Bounds,
      culling: number[],
      base?: RenderTarget,
    ) {
      const planes = Float64Array.of(
        ...culling,
        ...[0, 1].flatMap((i) => [
          ...basis[i],
          -corner[i] - bounds[i] * texel,
          ...basis[i].map((along) => -along),
          corner[i] + bounds[2 + i] * texel,
        ]),
      );
      // Billboards turn to the sun, so that their shadows are whole and do not follow the camera.
      const [right, up, back] = basis;
      const view = { ...frame.view, perspective: false, right, up, back, viewProjection, planes };
      const sunFrame = { ...frame, view };
      const [x, y] = [tile.x + bounds[0], tile.y + bounds[1]];
      const scissor = { x, y, width: bounds[2] - bounds[0], height: bounds[3] - bounds[1] };
      beginRenderPass(frame.device, target, { viewport: tile, scissor });
      if (base) copyDepth(frame.device, base, target, scissor);
      writeViewBlock(sunFrame);
      for (const batch of batches) {
        const range = visibleRange(batch, view);
        if (range.count > 0) drawBatch(sunFrame, range, depthOverride(batch));
      }
      frame.animated ||= sunFrame.animated;
    }

    const culling = viewOnly ? sweptFrustum(frame.view, basis[2], FILTER_REACH * texel) : [];
    const still = [...present].filter(([, { stillFor }]) => stillFor >= STILL_FRAMES);
    const stillCount = still.reduce((sum, [{ entities }]) => sum + entities.length, 0);
    if (reprojected || !keepsChanging || stillCount < MIN_STATIC_CASTERS)
      return drawCasters(atlas, present.keys(), dirty, culling);
    const revisions = new Map(still.map(([batch, { revision }]) => [batch, revision]));
    const base = this.#staticAtlas(tile, { key, revisions }, (target) =>
      drawCasters(target, revisions.keys(), whole, []),
    );
    const moving = [...present.keys()].filter((batch) => !revisions.has(batch));
    drawCasters(atlas, moving, dirty, culling, base);
  }

  /** Around where changed casters were and where they are, in whole texels. */
  #changedBounds(present: Map<Batch, DrawnCaster>): Bounds {
    const side = this.tile.width;
    const dirty: Bounds = [side, side, 0, 0];
    for (const [these, those] of [
      [present, this.#drawn],
      [this.#drawn, present],
    ]) {
      for (const [batch, { revision, bounds }] of these) {
        if (those.get(batch)?.revision === revision) continue;
        for (const i of [0, 1]) {
          dirty[i] = Math.max(0, Math.min(dirty[i], Math.floor(bounds[i]) - 1));
          dirty[2 + i] = Math.min(side, Math.max(dirty[2 + i], Math.ceil(bounds[2 + i]) + 1));
        }
      }
    }
    return dirty;
  }
}
