// The draws of a mesh or a grid: its faces, then the lines that its material asks for.
// Attribute locations match shaders/surface.vert and what it includes.

import type { MeshData } from "../formats/types.ts";
import type { Lines } from "../geometry/bezier.ts";
import type { GridGeometry, Lattice, MeshGeometry } from "../geometry/geometry.ts";
import { paddedPositions, padIndices } from "../geometry/grid.ts";
import { latticeLines, latticeTriangles, sequentialIndices } from "../geometry/lattice.ts";
import type { Device } from "../gl/device.ts";
import { createVertexArray, type Instances, type Primitive, type VertexArray } from "../gl/vertex-array.ts";
import { INSTANCE_FLOATS } from "../scene/batch.ts";
import type { InstanceRange } from "../scene/culling.ts";
import type { SubDraw } from "./frame.ts";
import type { ShaderVariant } from "./variant.ts";

/** Lines need `edgesOf`, unless the mesh lists its own edges. */
export function meshVertexArray(
  device: Device,
  mesh: MeshData,
  primitive: Primitive,
  edgesOf?: MeshGeometry["edgesOf"],
): VertexArray {
  const attributes = device.cached(mesh, "vertices", (scope) => {
    const attribute = (location: number, size: number, data?: Float32Array | Uint8Array) =>
      data ? [{ location, size, bytes: data instanceof Uint8Array, buffer: scope.buffer(data) }] : [];
    const { positions, normals, uvs, colors } = mesh;
    return [attribute(0, 3, positions), attribute(1, 3, normals), attribute(2, 2, uvs), attribute(5, 4, colors)].flat();
  });
  const indices = {
    triangles: () => mesh.indices,
    lines: () => mesh.edges ?? edgesOf!(mesh.indices),
    points: () => sequentialIndices(mesh.positions.length / 3),
  }[primitive];
  return device.cached(mesh, primitive, (scope) => createVertexArray(scope, attributes, primitive, indices()));
}

function gridVertexArray(device: Device, lattice: Lattice, primitive: Primitive): VertexArray {
  const { columns, rows } = lattice;
  const buffer = device.cached(lattice, "vertices", (scope) => scope.buffer(paddedPositions(lattice)));
  return device.cached(lattice, primitive, (scope) => {
    const pitch = columns + 2;
    // The vertex itself, then west, east, north and south of it.
    const offsets = [0, -1, 1, -pitch, pitch].map((shift) => 12 * (pitch + 1 + shift));
    const attributes = offsets.map((offset, location) => ({ location, buffer, size: 3, offset }));
    const points = () => sequentialIndices(columns * rows);
    const indices = { triangles: latticeTriangles, lines: latticeLines, points }[primitive](columns, rows);
    return createVertexArray(scope, attributes, primitive, padIndices(indices, columns));
  });
}

export const instancesOf = (
  { batch, instances: data, count }: InstanceRange,
  { instanced }: ShaderVariant,
): Instances => ({
  data,
  stride: instanced ? INSTANCE_FLOATS : 0,
  count,
  owner: data === batch.instances ? batch : undefined,
});

export function meshDraws(
  device: Device,
  geometry: MeshGeometry | GridGeometry,
  range: InstanceRange,
  variant: ShaderVariant,
): SubDraw[] {
  const { faceted, wire, wireColor, wireOpacity, showPatchBorders, showNormals, showControlNet } = range.batch.material;
  const { primitive } = variant;
  const instances = instancesOf(range, variant);
  const faces = primitive === "triangles";
  const vertexArrayOf = (as: Primitive) =>
    geometry.kind === "grid"
      ? gridVertexArray(device, geometry.lattice, as)
      : meshVertexArray(
          device,
          (!(faceted && faces) && geometry.withNormals?.()) || geometry.mesh,
          as,
          geometry.edgesOf,
        );

  const draws: SubDraw[] = [{ vertexArray: vertexArrayOf(primitive), instances }];
  if (wire && faces)
    draws.push({
      vertexArray: vertexArrayOf("lines"),
      instances,
      lineColor: wireColor,
      lineOpacity: wireOpacity,
    });
  if (geometry.kind === "grid") return draws;

  function addGuide(name: string, build: () => Lines, style: Partial<SubDraw>) {
    const vertexArray = device.cached(geometry, name, (scope) => {
      const { positions, edges } = build();
      return createVertexArray(scope, [{ location: 0, size: 3, buffer: scope.buffer(positions) }], "lines", edges);
    });
    draws.push({ vertexArray, instances, ...style });
  }
  const { patchBorders, normalLines, controlNet } = geometry;
  if (showPatchBorders && patchBorders) addGuide("borders", patchBorders, { lineColor: [0.95, 0.2, 0.3] });
  if (showNormals && normalLines) addGuide("normals", normalLines, { lineColor: [1, 1, 1] });
  if (showControlNet && controlNet) addGuide("net", controlNet, { lineColor: [1, 0.72, 0.25], alwaysOnTop: true });
  return draws;
}
