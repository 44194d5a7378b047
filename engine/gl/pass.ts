// One camera's drawing into one rectangle: opaque surfaces, then the sky, then blended surfaces.

import type { Vec3 } from "../core/fields.ts";
import type { Rect } from "../systems/camera.ts";
import { runsBackToFront, visibleRun } from "../systems/culling.ts";
import type { Device } from "./device.ts";
import type { Scene } from "./scene.ts";
import { drawSky } from "./sky.ts";
import { drawSurface } from "./surface.ts";
import { writeViewBlock } from "./view-block.ts";

export function drawPass(device: Device, scene: Scene, clip: Rect, background: Vec3): void {
  const { gl } = device;
  const { view, batches } = scene;
  gl.viewport(view.viewport.x, view.viewport.y, view.viewport.width, view.viewport.height);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(clip.x, clip.y, clip.width, clip.height);
  gl.depthMask(true);
  gl.clearColor(...background, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  writeViewBlock(device, scene);

  // A batch that is out of view still passes through with no instances, which keeps its GPU copies alive.
  for (const batch of batches)
    drawSurface(
      device,
      scene,
      batch.blended ? { batch, instances: batch.instances, count: 0 } : visibleRun(batch, view),
    );
  if (scene.sky) drawSky(device, scene);
  for (const run of runsBackToFront(
    batches.filter(({ blended }) => blended),
    view,
  ))
    drawSurface(device, scene, run);
  gl.disable(gl.SCISSOR_TEST);
}
