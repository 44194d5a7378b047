// Geometry on the GPU. Attribute locations match shaders/surface.vert and what it includes.

import type { MaterialValues } from "../components/material.ts";
import type { MeshData } from "../formats/types.ts";
import type { Lines } from "../geometry/bezier.ts";
import { uniqueEdges } from "../geometry/edges.ts";
import type { GridGeometry } from "../geometry/geometry.ts";
import { paddedPositions, padIndices } from "../geometry/grid.ts";
import { sequentialIndices, latticeLines, latticeTriangles } from "../geometry/lattice.ts";
import type { Device, Scope } from "./device.ts";

export type Primitive = MaterialValues["draw"];

/** An indexed vertex array, ready to draw. */
export interface Drawable {
  vertexArray: WebGLVertexArrayObject;
  primitive: Primitive;
  indexCount: number;
}

interface Attribute {
  location: number;
  buffer: WebGLBuffer;
  size: number;
  /** Bytes from 0 to 255 rather than floats. */
  bytes?: boolean;
  offset?: number;
}

const INSTANCE_LOCATIONS = [6, 7];

function createDrawable(
  scope: Scope,
  attributes: readonly Attribute[],
  primitive: Primitive,
  indices: Uint32Array,
): Drawable {
  const { gl } = scope;
  const vertexArray = scope.create("VertexArray");
  gl.bindVertexArray(vertexArray);
  for (const { location, buffer, size, bytes = false, offset = 0 } of attributes) {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, bytes ? gl.UNSIGNED_BYTE : gl.FLOAT, bytes, 0, offset);
  }
  for (const location of INSTANCE_LOCATIONS) gl.vertexAttribDivisor(location, 1);
  // Always 32 bits: with 16, index 65535 would restart the primitive.
  scope.buffer(gl.ELEMENT_ARRAY_BUFFER, indices);
  return { vertexArray, primitive, indexCount: indices.length };
}

export function meshDrawable(device: Device, mesh: MeshData, primitive: Primitive): Drawable {
  const attributes = device.copyOf(mesh, "vertices", (scope) => {
    const parts = [
      [0, mesh.positions, 3],
      [1, mesh.normals, 3],
      [2, mesh.uvs, 2],
      [5, mesh.colors, 4],
    ] as const;
    return parts.flatMap(([location, data, size]) =>
      data
        ? [{ location, size, bytes: data instanceof Uint8Array, buffer: scope.buffer(scope.gl.ARRAY_BUFFER, data) }]
        : [],
    );
  });
  const indices = {
    triangles: () => mesh.indices,
    lines: () => mesh.edges ?? uniqueEdges(mesh.indices),
    points: () => sequentialIndices(mesh.positions.length / 3),
  };
  return device.copyOf(mesh, primitive, (scope) => createDrawable(scope, attributes, primitive, indices[primitive]()));
}

export function gridDrawable(device: Device, { lattice }: GridGeometry, primitive: Primitive): Drawable {
  const { columns, rows } = lattice;
  const buffer = device.copyOf(lattice, "vertices", (scope) =>
    scope.buffer(scope.gl.ARRAY_BUFFER, paddedPositions(lattice)),
  );
  return device.copyOf(lattice, primitive, (scope) => {
    const stride = columns + 2;
    // The vertex itself, then west, east, north and south of it.
    const attributes = [0, -1, 1, -stride, stride].map((shift, location) => ({
      location,
      buffer,
      size: 3,
      offset: 12 * (stride + 1 + shift),
    }));
    const indices = {
      triangles: latticeTriangles,
      lines: latticeLines,
      points: () => sequentialIndices(columns * rows),
    };
    return createDrawable(scope, attributes, primitive, padIndices(indices[primitive](columns, rows), columns));
  });
}

export function linesDrawable(device: Device, source: object, variant: string, lines: () => Lines): Drawable {
  return device.copyOf(source, variant, (scope) => {
    const { positions, edges } = lines();
    return createDrawable(
      scope,
      [{ location: 0, size: 3, buffer: scope.buffer(scope.gl.ARRAY_BUFFER, positions) }],
      "lines",
      edges,
    );
  });
}

/** What differs between the instances of a draw: `floats` numbers for each, read as up to two attributes. */
export interface Instances {
  data: Float32Array;
  floats: number;
  count: number;
  /** With an owner, the data stays on the GPU until the owner's revision changes. Without, it is streamed. */
  owner?: { revision: number };
}

function bindInstances(device: Device, { data, floats, count, owner }: Instances): void {
  const { gl } = device;
  const kept = device.copyOf(owner ?? device, "instances", (scope) => ({
    scope,
    buffer: scope.create("Buffer"),
    revision: -1,
  }));
  gl.bindBuffer(gl.ARRAY_BUFFER, kept.buffer);
  if (kept.revision !== owner?.revision) {
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW, 0, count * floats);
    kept.revision = owner?.revision ?? -1;
    kept.scope.bytes = 4 * count * floats;
  }
  for (let i = 0; i < floats / 4; i++)
    gl.vertexAttribPointer(INSTANCE_LOCATIONS[i], Math.min(4, floats - 4 * i), gl.FLOAT, false, 4 * floats, 16 * i);
}

export function drawInstances(
  device: Device,
  { vertexArray, primitive, indexCount }: Drawable,
  instances: Instances,
): void {
  const { gl } = device;
  gl.bindVertexArray(vertexArray);
  INSTANCE_LOCATIONS.forEach((location, i) =>
    4 * i < instances.floats ? gl.enableVertexAttribArray(location) : gl.disableVertexAttribArray(location),
  );
  if (instances.floats > 0) bindInstances(device, instances);
  const mode = { triangles: gl.TRIANGLES, lines: gl.LINES, points: gl.POINTS }[primitive];
  gl.drawElementsInstanced(mode, indexCount, gl.UNSIGNED_INT, 0, instances.count);
  device.drawCalls++;
  if (primitive === "triangles") device.triangles += (indexCount / 3) * instances.count;
}
