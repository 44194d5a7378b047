// Where a frame is drawn: the canvas, or a framebuffer of any size.

import type { Scope } from "./device.ts";

export interface RenderTarget {
  /** Null for the canvas. */
  framebuffer: WebGLFramebuffer | null;
  width: number;
  height: number;
}

export const canvasTarget = (gl: WebGL2RenderingContext): RenderTarget => ({
  framebuffer: null,
  width: gl.drawingBufferWidth,
  height: gl.drawingBufferHeight,
});

export interface TargetDescriptor {
  width: number;
  height: number;
  /** RGBA8 unless given. */
  format?: GLenum;
  /** How many colour attachments it has. */
  outputs?: number;
  samples?: number;
  depth?: boolean;
}

export function createRenderTarget(
  scope: Scope,
  { width, height, format = scope.gl.RGBA8, outputs = 1, samples = 0, depth = true }: TargetDescriptor,
): RenderTarget {
  const { gl } = scope;
  const framebuffer = scope.create("Framebuffer");
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const attach = (attachment: GLenum, storage: GLenum) => {
    const renderbuffer = scope.create("Renderbuffer");
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, storage, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    scope.bytes += 4 * width * height * Math.max(1, samples);
  };
  const colors = Array.from({ length: outputs }, (_, output) => gl.COLOR_ATTACHMENT0 + output);
  for (const color of colors) attach(color, format);
  gl.drawBuffers(colors);
  if (depth) attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
  return { framebuffer, width, height };
}

/** Binds a target, and blacks it out if the cameras will not cover it. */
export function beginTarget(gl: WebGL2RenderingContext, { framebuffer }: RenderTarget, covered: boolean): void {
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  // A pass that failed midway leaves its scissor on.
  gl.disable(gl.SCISSOR_TEST);
  if (!covered) gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 1]);
}
