// A draw call states all of its pipeline state, so none depends on the one before it.

import type { Device } from "./device.ts";
import { programFor, type ProgramDescriptor, type Uniforms } from "./program.ts";
import { bindVertexArray, type Instances, type VertexArray } from "./vertex-array.ts";

export interface DrawCall {
  program: ProgramDescriptor;
  uniforms: readonly (Uniforms | undefined)[];
  /** A number is a triangle strip of that many vertices, which the shader makes from `gl_VertexID`. */
  vertices: { vertexArray: VertexArray; instances: Instances } | number;
  /** Tests and writes depth, only tests it, or always passes and writes it. */
  depth?: "write" | "test" | "always";
  blend?: boolean | "premultiplied";
  alphaToCoverage?: boolean;
  cullBackFaces?: boolean;
  /** Pushes faces back by a pixel's worth of depth, so that lines drawn on them pass the depth test. */
  polygonOffset?: boolean;
}

/** Firefox drops a call with more. It is a whole number of lines and of triangles. */
const MAX_INDICES = 30_000_000;

export function draw(device: Device, call: DrawCall): void {
  const { gl } = device;
  const { vertices, depth = "write", blend, cullBackFaces, polygonOffset } = call;
  const useProgram = programFor(device, call.program);
  if (device.dryRun) return;
  useProgram(call.uniforms);

  const toggle = (capability: GLenum, on?: boolean) => (on ? gl.enable(capability) : gl.disable(capability));
  gl.enable(gl.DEPTH_TEST);
  toggle(gl.BLEND, !!blend);
  toggle(gl.SAMPLE_ALPHA_TO_COVERAGE, call.alphaToCoverage);
  toggle(gl.CULL_FACE, cullBackFaces);
  toggle(gl.POLYGON_OFFSET_FILL, polygonOffset);
  gl.depthFunc(depth === "always" ? gl.ALWAYS : gl.LEQUAL);
  gl.depthMask(depth !== "test");
  if (blend) gl.blendFunc(blend === true ? gl.SRC_ALPHA : gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  if (polygonOffset) gl.polygonOffset(1, 2);

  device.drawCalls++;
  if (typeof vertices === "number") {
    gl.bindVertexArray(null);
    return gl.drawArrays(gl.TRIANGLE_STRIP, 0, vertices);
  }
  const { vertexArray, instances } = vertices;
  const mode = { triangles: gl.TRIANGLES, lines: gl.LINES, points: gl.POINTS }[vertexArray.primitive];
  bindVertexArray(device, vertexArray, instances);
  const { indexCount } = vertexArray;
  for (let first = 0; first < indexCount; first += MAX_INDICES) {
    const count = Math.min(MAX_INDICES, indexCount - first);
    gl.drawElementsInstanced(mode, count, gl.UNSIGNED_INT, 4 * first, instances.count);
  }
  if (mode === gl.TRIANGLES) device.triangles += (indexCount / 3) * instances.count;
}
