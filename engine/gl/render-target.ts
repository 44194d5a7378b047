// Where draws go: the canvas, or a framebuffer whose attachments later draws can sample.

import type { Device, Scope } from "./device.ts";
import { Texture, type TextureFormat } from "./texture.ts";

/** In pixels, from the bottom left. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface RenderTarget {
  /** Null for the canvas. */
  framebuffer: WebGLFramebuffer | null;
  width: number;
  height: number;
  /** The attachments. The canvas and multisampled targets have none that can be sampled. */
  colors?: (Texture | undefined)[];
  depth?: Texture;
}

export const canvasTarget = (gl: WebGL2RenderingContext): RenderTarget => ({
  framebuffer: null,
  width: gl.drawingBufferWidth,
  height: gl.drawingBufferHeight,
});

export interface RenderTargetDescriptor {
  width: number;
  height: number;
  /** One format for each colour attachment. */
  colors?: readonly TextureFormat[];
  depth?: boolean;
  samples?: number;
}

export function createRenderTarget(scope: Scope, descriptor: RenderTargetDescriptor): RenderTarget {
  const { gl } = scope;
  const { width, height, colors: formats = ["RGBA8"], depth = true, samples = 0 } = descriptor;
  const framebuffer = scope.create("Framebuffer");
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  function attach(attachment: GLenum, format: TextureFormat): Texture | undefined {
    if (samples === 0) {
      const texture = new Texture(scope, { format, width, height });
      gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, texture.target, texture.handle, 0);
      return texture;
    }
    const renderbuffer = scope.create("Renderbuffer");
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl[format], width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    scope.bytes += 4 * width * height * samples;
    return undefined;
  }
  const colors = formats.map((format, i) => attach(gl.COLOR_ATTACHMENT0 + i, format));
  gl.drawBuffers(formats.map((_, i) => gl.COLOR_ATTACHMENT0 + i));
  const depthTexture = depth ? attach(gl.DEPTH_ATTACHMENT, "DEPTH_COMPONENT24") : undefined;
  return { framebuffer, width, height, colors, depth: depthTexture };
}

/** Sends later draws to a target, and clears the scissor rectangle's depth and, given `color`, its first attachment. */
export function beginRenderPass(
  { gl, dryRun }: Device,
  target: RenderTarget,
  { viewport = { x: 0, y: 0, ...target }, scissor = viewport }: { viewport?: Rect; scissor?: Rect },
  color?: readonly number[] | Uint32Array,
): void {
  if (dryRun) return;
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(scissor.x, scissor.y, scissor.width, scissor.height);
  gl.depthMask(true);
  if (color instanceof Uint32Array) gl.clearBufferuiv(gl.COLOR, 0, color);
  else if (color) gl.clearColor(color[0], color[1], color[2], 1);
  gl.clear(gl.DEPTH_BUFFER_BIT | (Array.isArray(color) ? gl.COLOR_BUFFER_BIT : 0));
}

/** The first texel of an RGBA32UI attachment. */
export function readTexel({ gl }: Device, { framebuffer }: RenderTarget, attachment: number): Uint32Array {
  const texel = new Uint32Array(4);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.readBuffer(gl.COLOR_ATTACHMENT0 + attachment);
  gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texel);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  return texel;
}
