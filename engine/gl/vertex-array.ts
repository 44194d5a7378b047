// Indexed vertex arrays, and the per-instance attributes that are added to them at each draw.

import type { Device, Scope } from "./device.ts";

export type Primitive = "triangles" | "lines" | "points";

export interface VertexArray {
  handle: WebGLVertexArrayObject;
  primitive: Primitive;
  indexCount: number;
}

export interface Attribute {
  location: number;
  buffer: WebGLBuffer;
  size: number;
  /** Normalized unsigned bytes rather than floats. */
  bytes?: boolean;
  offset?: number;
}

/** `stride` floats for each instance, read as up to two attributes. */
export interface Instances {
  data: Float32Array;
  stride: number;
  count: number;
  /** With an owner, the data stays on the GPU until the owner's revision changes. Without, it is streamed. */
  owner?: { revision: number };
}

const INSTANCE_LOCATIONS = [6, 7];

export function createVertexArray(
  scope: Scope,
  attributes: readonly Attribute[],
  primitive: Primitive,
  indices: Uint32Array,
): VertexArray {
  const { gl } = scope;
  const handle = scope.create("VertexArray");
  gl.bindVertexArray(handle);
  for (const { location, buffer, size, bytes = false, offset = 0 } of attributes) {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, bytes ? gl.UNSIGNED_BYTE : gl.FLOAT, bytes, 0, offset);
  }
  for (const location of INSTANCE_LOCATIONS) gl.vertexAttribDivisor(location, 1);
  // Always 32 bits: with 16, index 65535 would restart the primitive.
  scope.buffer(indices, gl.ELEMENT_ARRAY_BUFFER);
  return { handle, primitive, indexCount: indices.length };
}

export function bindVertexArray(device: Device, { handle }: VertexArray, instances: Instances): void {
  const { gl } = device;
  const { data, stride, count, owner } = instances;
  gl.bindVertexArray(handle);
  for (const location of INSTANCE_LOCATIONS) gl.disableVertexAttribArray(location);
  if (stride === 0) return;

  const uploaded = device.cached(owner ?? device, "instances", (scope) => {
    return { scope, buffer: scope.create("Buffer"), revision: -1 };
  });
  gl.bindBuffer(gl.ARRAY_BUFFER, uploaded.buffer);
  if (uploaded.revision !== owner?.revision) {
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW, 0, count * stride);
    uploaded.revision = owner?.revision ?? -1;
    uploaded.scope.bytes = 4 * count * stride;
  }
  for (let i = 0; i < stride / 4; i++) {
    gl.enableVertexAttribArray(INSTANCE_LOCATIONS[i]);
    gl.vertexAttribPointer(INSTANCE_LOCATIONS[i], Math.min(4, stride - 4 * i), gl.FLOAT, false, 4 * stride, 16 * i);
  }
}
