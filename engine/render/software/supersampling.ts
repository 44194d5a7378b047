// On a software renderer, multisampling triples the cost of a small triangle. Where there are about as many of them as
// pixels, it is quicker to draw the view at twice the width and height with one sample, and halve it.

import "./shaders.ts";
import { isMultisampled } from "../../gl/capabilities.ts";
import { draw } from "../../gl/draw.ts";
import { beginRenderPass, createRenderTarget, type Rect } from "../../gl/render-target.ts";
import type { Batch } from "../../scene/batch.ts";
import { visibleRange } from "../../scene/culling.ts";
import type { Frame } from "../frame.ts";

/** Below this there is little to save, and the assignment levels open with fewer. */
const MIN_TRIANGLES = 300_000;
/** Supersampling shades four times the fragments, so it pays later where those are costly. */
const TRIANGLES_PER_PIXEL = { plain: 0.25, costly: 0.75 };

/** Lines would be half as wide, cutouts need alpha to coverage, and a terrain would select finer patches. */
function needsMultisampling({ geometry, material, alpha }: Batch): boolean {
  const { draw: primitive, wire, showNormals, showControlNet, showPatchBorders } = material;
  const hasLines = primitive === "lines" || wire || showNormals || showControlNet || showPatchBorders;
  return hasLines || alpha === "mask" || geometry.kind === "terrain";
}

function trianglesOf({ geometry, material }: Batch): number {
  if (material.draw !== "triangles") return 0;
  if (geometry.kind === "mesh") return geometry.mesh.indices.length / 3;
  return 2 * (geometry.lattice.columns - 1) * (geometry.lattice.rows - 1);
}

function isQuicker(frame: Frame): boolean {
  const { device, target, batches, view, lighting, models, showColliders } = frame;
  const { width, height } = view.viewport;
  const perPixel = TRIANGLES_PER_PIXEL[lighting.daylight || models ? "costly" : "plain"];
  const isDense = (instances: (batch: Batch) => number) =>
    batches.reduce((sum, batch) => sum + trianglesOf(batch) * instances(batch), 0) >
    Math.max(MIN_TRIANGLES, perPixel * width * height);
  // Culling comes last, since few frames get that far.
  return (
    isDense(({ entities }) => entities.length) &&
    isMultisampled(device, target) &&
    2 * Math.max(width, height) <= device.maxTextureSide &&
    !showColliders &&
    !batches.some(needsMultisampling) &&
    isDense((batch) => visibleRange(batch, view).count)
  );
}

/** Sends the passes that follow to a larger target, if that is quicker here, and sets `frame.downsample`. */
export function supersamplingPass(frame: Frame): void {
  if (!isQuicker(frame)) return;
  const { device, assets, target, view, scissor } = frame;
  const { viewport } = view;
  const doubled = ({ x, y, width, height }: Rect) => {
    return { x: 2 * (x - viewport.x), y: 2 * (y - viewport.y), width: 2 * width, height: 2 * height };
  };
  const { width, height } = doubled(viewport);
  frame.target = device.cached(assets, `supersampled ${width} ${height}`, (scope) =>
    createRenderTarget(scope, { width, height }),
  );
  frame.view = { ...view, viewport: doubled(viewport) };
  frame.scissor = doubled(scissor);

  const source = { texture: frame.target.colors![0]!, filter: "linear" } as const;
  frame.downsample = () => {
    beginRenderPass(device, target, { viewport, scissor });
    const program = { vertex: "downsample.vert", fragment: "downsample.frag" };
    draw(device, { program, uniforms: [{ source }], vertices: 3, depth: "test" });
  };
}
