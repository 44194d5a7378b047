// Copies depth between two targets of the same size and format.

import type { Device } from "./device.ts";
import type { Rect, RenderTarget } from "./render-target.ts";

/** Leaves `to` bound. */
export function copyDepth({ gl }: Device, from: RenderTarget, to: RenderTarget, { x, y, width, height }: Rect): void {
  const corners = [x, y, x + width, y + height] as const;
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from.framebuffer);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to.framebuffer);
  gl.blitFramebuffer(...corners, ...corners, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, to.framebuffer);
}
