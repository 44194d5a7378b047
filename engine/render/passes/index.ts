// One camera's drawing into one rectangle: opaque surfaces, then the sky, then blended surfaces.

import type { Vec3 } from "../../core/fields.ts";
import type { Rect } from "../../scene/camera.ts";
import { rangesBackToFront, visibleRange } from "../../scene/culling.ts";
import type { Device } from "../../gl/device.ts";
import type { Scene } from "../frame.ts";
import { drawSky } from "./sky.ts";
import { drawSurface } from "../draw-batch.ts";
import { writeViewBlock } from "../view-block.ts";

export function drawPass(device: Device, scene: Scene, clip: Rect, background: Vec3): void {
  const { gl } = device;
  const { view, batches } = scene;
  gl.viewport(view.viewport.x, view.viewport.y, view.viewport.width, view.viewport.height);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(clip.x, clip.y, clip.width, clip.height);
  gl.depthMask(true);
  gl.clearColor(...background, 1);
  // A sky paints every pixel that nothing else does.
  gl.clear(gl.DEPTH_BUFFER_BIT | (scene.sky ? 0 : gl.COLOR_BUFFER_BIT));
  writeViewBlock(device, scene);

  for (const batch of batches) {
    // Even a batch that draws nothing here passes through, which keeps its GPU copies alive.
    const run = batch.blended ? { batch, instances: batch.instances, count: 0 } : visibleRange(batch, view);
    drawSurface(device, scene, run);
  }
  if (scene.sky) drawSky(device, scene);
  const blended = batches.filter((batch) => batch.blended);
  for (const run of rangesBackToFront(blended, view)) drawSurface(device, scene, run);
  gl.disable(gl.SCISSOR_TEST);
}
