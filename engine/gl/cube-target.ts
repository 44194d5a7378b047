import type { Scope } from "./device.ts";
import type { RenderTarget } from "./render-target.ts";
import type { Texture } from "./texture.ts";

/** A target that draws into one face of one mip level of a cube map. It has no depth. */
export function cubeFaceTarget(
  scope: Scope,
  { handle, descriptor }: Texture,
  face: number,
  level: number,
): RenderTarget {
  const { gl } = scope;
  const framebuffer = scope.create("Framebuffer");
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, handle, level);
  return { framebuffer, width: descriptor.width >> level, height: descriptor.height >> level };
}
