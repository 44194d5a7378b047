// Reads one pixel's surface through the shaders that draw it. It runs on demand, not with each frame.

import { toVec3 } from "../../core/fields.ts";
import { beginRenderPass, createRenderTarget, readTexel } from "../../gl/render-target.ts";
import { drawBatch } from "../draw-batch.ts";
import type { Frame } from "../frame.ts";
import { writeViewBlock } from "../view-block.ts";

/** Floats are written as their bits, since every device can render to integers. */
const OUTPUTS = ["RGBA32UI", "RGBA32UI", "RGBA32UI", "RGBA32UI"] as const;

/** A pixel of the frame's target, from its bottom left. With `only`, one entity through a projection of its own. */
export interface PickTarget {
  x: number;
  y: number;
  only?: { entity: number; view: Frame["view"] };
}

/** Blended surfaces are skipped. */
export function pickingPass(frame: Frame, { x, y, only }: PickTarget) {
  const { device, batches, view } = frame;
  frame.models?.environmentPass(frame);
  frame.shadowPass?.(frame);
  const pixel = { x: 0, y: 0, width: 1, height: 1 };
  const target = device.cached(frame.assets, "picking", (scope) =>
    createRenderTarget(scope, { ...pixel, colors: OUTPUTS }),
  );
  const viewport = only ? pixel : { ...view.viewport, x: view.viewport.x - x, y: view.viewport.y - y };
  beginRenderPass(device, target, { viewport, scissor: pixel }, new Uint32Array(4));
  writeViewBlock({ ...frame, ...only });

  const { drawCalls, triangles } = device;
  batches.forEach((batch, index) => {
    const all = { batch, instances: batch.instances, count: batch.entities.length };
    if (!batch.blended && (!only || batch.entities.includes(only.entity)))
      drawBatch(frame, all, { defines: ["PICKING"], uniforms: { pickId: index + 1 } });
  });
  Object.assign(device, { drawCalls, triangles });

  const [world, local, normal, color] = OUTPUTS.map((_, i) => new Float32Array(readTexel(device, target, i).buffer));
  const batch = batches[world[3] - 1];
  if (!batch) return undefined;
  return {
    geometry: batch.geometry,
    entity: batch.entities[batch.geometry.kind === "terrain" ? 0 : local[3]],
    position: toVec3(world),
    local: toVec3(local),
    normal: toVec3(normal),
    uv: [normal[3], color[3]] as const,
    color: toVec3(color),
  };
}
