// Reads one pixel's surface through the shaders that draw it, so that no formula needs a twin on the CPU.

import { toVec3, type Vec2, type Vec3 } from "../../core/fields.ts";
import type { Batch } from "../../scene/batch.ts";
import type { Device } from "../../gl/device.ts";
import type { Scene } from "../frame.ts";
import { drawSurface } from "../draw-batch.ts";
import { createRenderTarget } from "../../gl/render-target.ts";
import { writeViewBlock } from "../view-block.ts";

export interface PixelReading {
  batch: Batch;
  slot: number;
  position: Vec3;
  local: Vec3;
  normal: Vec3;
  uv: Vec2;
  color: Vec3;
}

/** `x` and `y` are a pixel of the target, from its bottom left. Blended surfaces are seen through. */
export function readSurface(device: Device, scene: Scene, x: number, y: number): PixelReading | undefined {
  const { gl } = device;
  const { viewport } = scene.view;
  // Floats travel as their bits, since every device can draw to integers.
  const target = device.copyOf(scene.assets, "probe", (scope) =>
    createRenderTarget(scope, { width: 1, height: 1, format: gl.RGBA32UI, outputs: 4 }),
  );
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.viewport(viewport.x - x, viewport.y - y, viewport.width, viewport.height);
  writeViewBlock(device, scene);

  const { drawCalls, triangles } = device;
  gl.depthMask(true);
  gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
  gl.clearBufferfv(gl.DEPTH, 0, [1]);
  scene.batches.forEach((batch, index) => {
    const run = { batch, instances: batch.instances, count: batch.entities.length };
    if (!batch.blended) drawSurface(device, scene, run, { batch: index + 1 });
  });
  const [place, local, normal, color] = [0, 1, 2, 3].map((output) => {
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + output);
    const bits = new Uint32Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, bits);
    return new Float32Array(bits.buffer);
  });
  Object.assign(device, { drawCalls, triangles });
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);

  const batch = scene.batches[place[3] - 1];
  return (
    batch && {
      batch,
      slot: batch.geometry.kind === "terrain" ? 0 : local[3],
      position: toVec3(place),
      local: toVec3(local),
      normal: toVec3(normal),
      uv: [normal[3], color[3]],
      color: toVec3(color),
    }
  );
}
