// An off-screen frame of any size, anti-aliased, whose pixels are read back while the next frame is drawn.

import { Scope } from "./device.ts";
import { createRenderTarget, type RenderTarget } from "./render-target.ts";

export interface CaptureDescriptor {
  width: number;
  height: number;
  antialias: boolean;
  /** A power of two: the frame is drawn this many times as wide and as tall, then averaged. */
  supersample: number;
}

export interface CaptureTarget {
  /** Where to draw. */
  target: RenderTarget;
  /** Starts copying what was drawn. The function that it returns gives the pixels: RGBA, bottom row first. */
  startReadback(): (into: Uint8Array) => void;
  release(): void;
}

/** Every WebGL2 device offers this many. */
const SAMPLES = 4;

/** The longest side that the device can draw. */
export const maxCaptureSide = (gl: WebGL2RenderingContext): number =>
  gl.isContextLost()
    ? Infinity
    : Math.min(gl.getParameter(gl.MAX_RENDERBUFFER_SIZE), ...gl.getParameter(gl.MAX_VIEWPORT_DIMS));

/** The command line sends this function to its browser as text, so it uses nothing outside itself. */
export function rendererName(gl: WebGL2RenderingContext): string {
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

function copy(gl: WebGL2RenderingContext, from: RenderTarget, to: RenderTarget): RenderTarget {
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from.framebuffer);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, to.framebuffer);
  // At exactly half the size, a linear sample is the mean of four pixels.
  const filter = from.width === to.width ? gl.NEAREST : gl.LINEAR;
  gl.blitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, gl.COLOR_BUFFER_BIT, filter);
  return to;
}

/** Two exposures may be waiting at a time. */
export function createCaptureTarget(gl: WebGL2RenderingContext, descriptor: CaptureDescriptor): CaptureTarget {
  const { width, height, antialias, supersample } = descriptor;
  const scope = new Scope(gl);
  const stage = (scale: number, options: object) => {
    const made = createRenderTarget(scope, { width: width * scale, height: height * scale, ...options });
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE || gl.isContextLost()) return made;
    scope.release();
    throw new Error(`This device has too little memory to draw ${made.width}x${made.height}. Try a smaller size.`);
  };
  const target = stage(supersample, { samples: antialias ? SAMPLES : 0 });
  const stages: RenderTarget[] = [];
  for (let scale = antialias ? supersample : supersample / 2; scale >= 1; scale /= 2)
    stages.push(stage(scale, { depth: false }));

  const buffers = [0, 1].map(() => {
    const buffer = scope.create("Buffer");
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * width * height, gl.STREAM_COPY);
    return buffer;
  });
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  const using = (buffer: WebGLBuffer, work: () => void) => {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    work();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  };

  function startReadback() {
    const [buffer] = buffers.reverse();
    gl.bindFramebuffer(gl.FRAMEBUFFER, stages.reduce((from, to) => copy(gl, from, to), target).framebuffer);
    using(buffer, () => gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.flush();
    return (into: Uint8Array) => using(buffer, () => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, into));
  }
  return { target, startReadback, release: () => scope.release() };
}
