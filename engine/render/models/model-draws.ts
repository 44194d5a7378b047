// The draws of a model: one for each of its primitives, all reading the same vertex buffers.
// Attribute locations match shaders/surface.vert and what it includes.

import { vec3 } from "gl-matrix";
import type { Model, ModelPrimitive, Skin } from "../../formats/model.ts";
import type { MeshData } from "../../formats/types.ts";
import { uniqueEdges } from "../../geometry/edges.ts";
import type { MeshGeometry } from "../../geometry/geometry.ts";
import type { Device } from "../../gl/device.ts";
import { createVertexArray, type Attribute, type Primitive } from "../../gl/vertex-array.ts";
import type { InstanceRange } from "../../scene/culling.ts";
import type { Frame, SubDraw } from "../frame.ts";
import { instancesOf, meshDraws } from "../mesh-draws.ts";
import type { ShaderVariant } from "../variant.ts";
import { materialBindings } from "./model-material.ts";
import { poseBindings } from "./pose-bindings.ts";

/** With a skin, the vertices are those that it poses. Without, they are at rest. */
function attributesOf(device: Device, mesh: MeshData, model: Model, skin?: Skin): Attribute[] {
  const { positions, normals, tangents } = skin ?? { ...mesh, tangents: model.tangents };
  const columns = [
    [0, 3, positions],
    [1, 3, normals],
    [2, 2, mesh.uvs],
    [3, 4, tangents],
    [4, 2, model.secondUvs],
    [5, 4, mesh.colors],
    [8, 4, skin?.joints],
    [9, 4, skin?.weights],
    [10, 3, skin?.morphs?.ranges],
  ] as const;
  return device.cached(skin ?? mesh, "model vertices", (scope) =>
    columns.flatMap(([location, size, data]) =>
      data ? { location, size, bytes: data instanceof Uint8Array, buffer: scope.buffer(data) } : [],
    ),
  );
}

function indicesOf(mesh: MeshData, { first, count }: Pick<ModelPrimitive, "first" | "count">, as: Primitive) {
  const triangles = mesh.indices.subarray(first, first + count);
  if (as === "triangles") return triangles;
  const used = new Set(triangles);
  if (as === "points") return Uint32Array.from(used);
  return mesh.edges?.filter((_, i, edges) => used.has(edges[i & ~1])) ?? uniqueEdges(triangles);
}

const centres = new WeakMap<ModelPrimitive, vec3>();

function centreOf({ positions, indices }: MeshData, primitive: ModelPrimitive): vec3 {
  if (!centres.has(primitive)) {
    const { first, count } = primitive;
    const sum = new Float64Array(3);
    for (let i = first; i < first + count; i++) for (let k = 0; k < 3; k++) sum[k] += positions[3 * indices[i] + k];
    centres.set(primitive, vec3.scale(sum, sum, 1 / count));
  }
  return centres.get(primitive)!;
}

/** Opaque primitives, then blended ones from the farthest, as they lie at rest in the range's first instance. */
function drawOrder({ view }: Frame, mesh: MeshData, { primitives }: Model, { batch, instances }: InstanceRange) {
  const blended = primitives.filter(({ material }) => material.alphaMode === "blend");
  if (blended.length === 0) return primitives;
  const { model } = batch.instance(0, instances);
  const viewZ = (each: ModelPrimitive) => vec3.dot(view.back, vec3.transformMat4([], centreOf(mesh, each), model));
  const sorted = blended.map((each) => ({ each, z: viewZ(each) })).sort((a, b) => a.z - b.z);
  return [...primitives.filter(({ material }) => material.alphaMode !== "blend"), ...sorted.map(({ each }) => each)];
}

export function modelDraws(
  frame: Frame,
  geometry: MeshGeometry,
  model: Model,
  range: InstanceRange,
  variant: ShaderVariant,
): SubDraw[] {
  const { device } = frame;
  const { material, poses } = range.batch;
  const { primitive: as } = variant;
  const asAuthored = !!variant.shader.linear && model.physical;
  const flat = as === "triangles" && (material.faceted || asAuthored);
  const mesh = (!flat && geometry.withNormals?.()) || geometry.mesh;
  const attributes = attributesOf(device, mesh, model, poses?.skin);
  const vertexArrayOf = (run: Pick<ModelPrimitive, "first" | "count">, primitive: Primitive) =>
    device.cached(attributes, `${primitive} ${run.first} ${run.count}`, (scope) =>
      createVertexArray(scope, attributes, primitive, indicesOf(mesh, run, primitive)),
    );
  const instances = instancesOf(range, variant);
  const pose = poses ? poseBindings(device, poses) : {};
  frame.animated ||= !!poses;

  const draws = drawOrder(frame, mesh, model, range).map((primitive): SubDraw => {
    const { defines = [], uniforms } = materialBindings(frame, range.batch, primitive, variant, model.physical);
    const { alphaMode, doubleSided } = primitive.material;
    return {
      vertexArray: vertexArrayOf(primitive, as),
      instances,
      defines: [...defines, ...(pose.defines ?? [])],
      uniforms: { ...uniforms, ...pose.uniforms },
      alpha: alphaMode,
      singleSided: asAuthored && !doubleSided,
    };
  });
  if (poses && material.wire && as === "triangles") {
    const vertexArray = vertexArrayOf({ first: 0, count: mesh.indices.length }, "lines");
    draws.push({ ...pose, vertexArray, instances, lineColor: material.wireColor, lineOpacity: material.wireOpacity });
  }
  const hasGuides = !poses && (material.wire || material.showNormals);
  return hasGuides ? [...draws, ...meshDraws(device, geometry, range, variant).slice(1)] : draws;
}
