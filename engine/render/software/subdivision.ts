// SwiftShader snaps a triangle's corners to a sixteenth of a pixel before it clips it. Seen from close by, all three
// corners of a large floor lie on the horizon, so its depth wobbles and a triangle can vanish. Smaller ones do not.

import { vec3 } from "gl-matrix";
import type { MeshGeometry } from "../../geometry/geometry.ts";
import { box, plane } from "../../geometry/primitives.ts";
import { isSoftware } from "../../gl/capabilities.ts";
import { INSTANCE_FLOATS, invertModelMatrix } from "../../scene/batch.ts";
import { hasLargeFaces, LARGE_RADIUS } from "../../scene/batching.ts";
import type { InstanceRange } from "../../scene/culling.ts";
import { meshOf } from "../../scene/geometry.ts";
import type { Frame, SubDraw } from "../frame.ts";
import { meshDraws } from "../mesh-draws.ts";
import type { ShaderVariant } from "../variant.ts";

/** A cell's radius may be this many times the eye's distance from the surface. */
const MAX_CELL_RATIO = 128;
const MAX_SEGMENTS = 64;

function segmentsFor({ batch, instances }: InstanceRange, slot: number, eye: vec3): number {
  const radius = batch.radius * Math.abs(batch.worldMatrices.maxScales[instances[slot * INSTANCE_FLOATS + 4]]);
  if (radius < LARGE_RADIUS) return 1;
  const { model } = batch.instance(slot, instances);
  const nearest = vec3.transformMat4([], eye, invertModelMatrix(model));
  vec3.min(nearest, vec3.max(nearest, nearest, batch.geometry.min), batch.geometry.max);
  const cells = radius / (MAX_CELL_RATIO * vec3.distance(eye, vec3.transformMat4(nearest, nearest, model)));
  return Math.min(MAX_SEGMENTS, 2 ** Math.ceil(Math.log2(Math.max(1, cells))));
}

/** Lines, points and whatever is computed for each vertex would show the new vertices. */
const dependsOnVertices = ({ batch: { material } }: InstanceRange, { primitive, shadingDefines }: ShaderVariant) =>
  primitive !== "triangles" ||
  material.wire ||
  material.showNormals ||
  !!material.shader ||
  material.shading === "gouraud" ||
  !shadingDefines.includes("COLOR_PLAIN");

/** The draws of a range, in order, with a finer mesh for each large plane or box that the eye is close to. */
export function subdividedDraws(frame: Frame, range: InstanceRange, variant: ShaderVariant): SubDraw[] | undefined {
  const { device, view } = frame;
  const { batch, instances, count } = range;
  if (!hasLargeFaces(batch) || !isSoftware(device) || !view.perspective || dependsOnVertices(range, variant))
    return undefined;
  const geometry = batch.geometry as MeshGeometry;
  const shape = meshOf(geometry)!.shape === "box" ? box : plane;
  const segments = Array.from({ length: count }, (_, slot) => segmentsFor(range, slot, view.eye));
  if (segments.every((each) => each === 1)) return undefined;

  const draws: SubDraw[] = [];
  for (let start = 0, end = 1; start < count; start = end++) {
    const each = segments[start];
    while (segments[end] === each) end++;
    const mesh = device.cached(geometry, `${each} segments`, () => shape(each));
    const run = { batch, instances: instances.subarray(start * INSTANCE_FLOATS), count: end - start };
    const [faces] = meshDraws(device, { ...geometry, mesh }, run, variant);
    draws.push({ ...faces, uniforms: { firstInstance: start } });
  }
  return draws;
}
