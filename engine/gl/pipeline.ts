// A pipeline fixes all the GL state of a draw, so no draw depends on the one before it.

import type { Program } from "./program.ts";

export interface Pipeline<Uniforms> {
  program: Program<Uniforms>;
  /** "always" shows through whatever is drawn already. */
  depth?: "write" | "test" | "always";
  blend?: boolean;
  cullBackFaces?: boolean;
  /** Pushes faces away by a pixel's worth of depth, so that lines drawn on them win. */
  recede?: boolean;
}

export function applyPipeline<Uniforms>(gl: WebGL2RenderingContext, pipeline: Pipeline<Uniforms>): void {
  const { program, depth = "write", blend = false, cullBackFaces = false, recede = false } = pipeline;
  const toggle = (capability: GLenum, on: boolean) => (on ? gl.enable(capability) : gl.disable(capability));
  gl.useProgram(program.handle);
  gl.enable(gl.DEPTH_TEST);
  toggle(gl.BLEND, blend);
  toggle(gl.CULL_FACE, cullBackFaces);
  toggle(gl.POLYGON_OFFSET_FILL, recede);
  gl.depthFunc(depth === "always" ? gl.ALWAYS : gl.LEQUAL);
  gl.depthMask(depth !== "test");
  if (blend) gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  if (recede) gl.polygonOffset(1, 2);
}
