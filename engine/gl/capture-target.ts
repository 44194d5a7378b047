// An anti-aliased off-screen target of any size, whose pixels are read back while the next frame is drawn.

import { Scope } from "./device.ts";
import { createRenderTarget, type RenderTarget } from "./render-target.ts";

export interface CaptureDescriptor {
  width: number;
  height: number;
  antialias: boolean;
  /** A power of two: the frame is drawn this many times as wide and as tall, then averaged. */
  supersample: number;
}

/** Every WebGL2 device offers this many. */
const SAMPLES = 4;

/** The longest side that the device can draw. */
export function maxCaptureSide(gl: WebGL2RenderingContext): number {
  if (gl.isContextLost()) return Infinity;
  const limits = [gl.MAX_RENDERBUFFER_SIZE, gl.MAX_TEXTURE_SIZE].map((name): number => gl.getParameter(name));
  return Math.min(...limits, ...gl.getParameter(gl.MAX_VIEWPORT_DIMS));
}

/** The command line sends this function to its browser as text, so it uses nothing outside itself. */
export function rendererName(gl: WebGL2RenderingContext): string {
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

function blit(gl: WebGL2RenderingContext, from: RenderTarget, to: RenderTarget): RenderTarget {
  gl.disable(gl.SCISSOR_TEST);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from.framebuffer);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to.framebuffer);
  // At exactly half the size, a linear sample is the mean of four pixels.
  const filter = from.width === to.width ? gl.NEAREST : gl.LINEAR;
  gl.blitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, gl.COLOR_BUFFER_BIT, filter);
  return to;
}

/** Two readbacks may be in flight at a time. */
export function createCaptureTarget(gl: WebGL2RenderingContext, descriptor: CaptureDescriptor) {
  const { width, height, antialias, supersample } = descriptor;
  const scope = new Scope(gl);
  const allocate = (scale: number, options: object) => {
    const created = createRenderTarget(scope, { width: width * scale, height: height * scale, ...options });
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE || gl.isContextLost()) return created;
    scope.release();
    const size = `${created.width}x${created.height}`;
    throw new Error(`This device has too little memory to draw ${size}. Try a smaller size.`);
  };
  const target = allocate(supersample, { samples: antialias ? SAMPLES : 0 });
  // The multisample resolve, then one halving after another.
  const resolves: RenderTarget[] = [];
  for (let scale = antialias ? supersample : supersample / 2; scale >= 1; scale /= 2)
    resolves.push(allocate(scale, { depth: false }));

  const withPackBuffer = (buffer: WebGLBuffer, work: () => void) => {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    work();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  };
  const buffers = [scope.create("Buffer"), scope.create("Buffer")];
  for (const buffer of buffers)
    withPackBuffer(buffer, () => gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * width * height, gl.STREAM_COPY));

  /** Returns the function that finishes the read, with RGBA pixels, bottom row first. */
  function startReadback() {
    const [buffer] = buffers.reverse();
    gl.bindFramebuffer(gl.FRAMEBUFFER, resolves.reduce((from, to) => blit(gl, from, to), target).framebuffer);
    withPackBuffer(buffer, () => gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.flush();
    return (into: Uint8Array) => withPackBuffer(buffer, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, into));
  }
  return { target, startReadback, release: () => scope.release() };
}
