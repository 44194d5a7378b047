// Draws into textures once, from the middle of any pass.

import type { Device, Scope } from "./device.ts";
import { beginRenderPass } from "./render-target.ts";
import type { Texture } from "./texture.ts";

/** Runs `drawAll` with the textures as its outputs, makes their mipmaps, and returns to the pass that was under way. */
export function bake(device: Device, scope: Scope, textures: readonly Texture[], drawAll: () => void): void {
  const { gl } = device;
  if (gl.isContextLost()) return;
  const [framebuffer, viewport, scissor] = [gl.FRAMEBUFFER_BINDING, gl.VIEWPORT, gl.SCISSOR_BOX].map((name) =>
    gl.getParameter(name),
  );
  const { width, height } = textures[0].descriptor;
  const target = { framebuffer: scope.create("Framebuffer"), width, height };
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  const attachments = textures.map((_, i) => gl.COLOR_ATTACHMENT0 + i);
  textures.forEach(({ handle }, i) =>
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachments[i], gl.TEXTURE_2D, handle, 0),
  );
  gl.drawBuffers(attachments);
  beginRenderPass(device, target, {});
  const { drawCalls, triangles } = device;
  drawAll();
  Object.assign(device, { drawCalls, triangles });

  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.viewport(...(viewport as [number, number, number, number]));
  gl.scissor(...(scissor as [number, number, number, number]));
  for (const { handle } of textures) {
    gl.bindTexture(gl.TEXTURE_2D, handle);
    gl.generateMipmap(gl.TEXTURE_2D);
  }
  // The GPU can work on it while the caller prepares other maps.
  gl.flush();
}
