// Thin, unlit lines in world space, for debugging.

import { sequentialIndices } from "../../geometry/lattice.ts";
import { draw } from "../../gl/draw.ts";
import { addShaderFiles } from "../../gl/shader-library.ts";
import { createVertexArray } from "../../gl/vertex-array.ts";
import type { Frame } from "../frame.ts";

addShaderFiles(import.meta.glob("../../../shaders/lines/*", { query: "?raw", import: "default", eager: true }));

/** Two vertices for each line, and RGBA for each vertex. */
export interface ColoredLines {
  vertices: Float32Array;
  colors: Float32Array;
}

const ONE_INSTANCE = { data: new Float32Array(), stride: 0, count: 1 };

export function linesPass({ device }: Frame, lines: ColoredLines): void {
  const vertexArray = device.cached(lines, "lines", (scope) => {
    const attributes = [
      { location: 0, buffer: scope.buffer(lines.vertices), size: 3 },
      { location: 1, buffer: scope.buffer(lines.colors), size: 4 },
    ];
    return createVertexArray(scope, attributes, "lines", sequentialIndices(lines.vertices.length / 3));
  });
  draw(device, {
    program: { vertex: "lines.vert", fragment: "lines.frag" },
    uniforms: [],
    vertices: { vertexArray, instances: ONE_INSTANCE },
    depth: "test",
  });
}
