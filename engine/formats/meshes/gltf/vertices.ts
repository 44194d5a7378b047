// The vertices and triangles of one use of a glTF primitive.
import { mat3, mat4, vec3 } from "gl-matrix";
import { attributeOf, floatsOf } from "./accessors.ts";
import type { Binding, Joint } from "./joints.ts";
import { linearToSrgb } from "./materials.ts";
import { type Draw, FAN, STRIP, TRIANGLES } from "./scene.ts";

/** The attributes that a matrix changes. */
export interface Shape<Positions extends Float32Array | Float64Array = Float32Array> {
  positions: Positions;
  normals?: Float32Array;
  tangents?: Float32Array;
}

export function trianglesOf({ primitive, vertices, triangles }: Draw): Uint32Array {
  const stored = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  const indices = new Uint32Array(3 * triangles);
  if (stored && mode === TRIANGLES) indices.set(stored.subarray(0, indices.length));
  else {
    for (let t = 0; t < triangles; t++) {
      const [start, swap] = [mode === TRIANGLES ? 3 * t : t, mode === STRIP ? t & 1 : 0];
      indices[3 * t] = mode === FAN ? 0 : start;
      indices[3 * t + 1] = start + 1 + swap;
      indices[3 * t + 2] = start + 2 - swap;
    }
    if (stored) for (let i = 0; i < indices.length; i++) indices[i] = stored[indices[i]];
  }
  for (let i = 0; i < indices.length; i++)
    if (indices[i] >= vertices) throw new Error(`vertex ${indices[i]} does not exist: the last is ${vertices - 1}`);
  return indices;
}

/** The sum of the faces' normals at each vertex. Placing a shape makes them unit vectors. */
export function vertexNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  const [u, v] = [new Float64Array(3), new Float64Array(3)];
  for (let i = 0; i < indices.length; i += 3) {
    for (let k = 0; k < 3; k++) {
      u[k] = positions[3 * indices[i + 1] + k] - positions[3 * indices[i] + k];
      v[k] = positions[3 * indices[i + 2] + k] - positions[3 * indices[i] + k];
    }
    vec3.cross(u, u, v);
    for (let k = 0; k < 9; k++) normals[3 * indices[i + Math.floor(k / 3)] + (k % 3)] += u[k % 3];
  }
  return normals;
}

/** Each morph target's change to the positions and the normals. */
export const targetsOf = ({ primitive, vertices }: Draw) =>
  primitive.listTargets().map((target) => ({
    positions: attributeOf(target.getAttribute("POSITION"), vertices, 3),
    normals: attributeOf(target.getAttribute("NORMAL"), vertices, 3),
  }));

export function morphed(shape: Shape, draw: Draw, weights: readonly number[]): Shape {
  const result = { ...shape };
  targetsOf(draw).forEach((target, index) => {
    for (const name of weights[index] === 0 ? [] : (["positions", "normals"] as const)) {
      const deltas = target[name];
      if (deltas && result[name]) result[name] = result[name].map((value, i) => value + weights[index] * deltas[i]);
    }
  });
  return result;
}

/** Turns the directions from `start` to `end` by a 3 x 3 matrix, and makes them unit vectors. */
function turn(from: Float32Array, into: Float32Array, size: number, m: mat3, start: number, end: number, to: number) {
  for (let i = start * size, at = (to + start) * size; i < end * size; i += size, at += size) {
    // prettier-ignore
    const x = m[0] * from[i] + m[3] * from[i + 1] + m[6] * from[i + 2],
      y = m[1] * from[i] + m[4] * from[i + 1] + m[7] * from[i + 2],
      z = m[2] * from[i] + m[5] * from[i + 1] + m[8] * from[i + 2];
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    into[at] = x / length;
    into[at + 1] = y / length;
    into[at + 2] = z / length;
  }
}

const turning = mat3.identity([]);

/** Writes a shape's vertices from `start` to `end`, moved by a matrix, `first` vertices along in `into`. */
export function place(
  shape: Shape,
  m: mat4,
  into: Shape<Float32Array | Float64Array>,
  first: number,
  start = 0,
  end = shape.positions.length / 3,
): void {
  const [from, to] = [shape.positions, into.positions];
  for (let i = 3 * start, at = 3 * (first + start); i < 3 * end; i += 3, at += 3) {
    to[at] = m[0] * from[i] + m[4] * from[i + 1] + m[8] * from[i + 2] + m[12];
    to[at + 1] = m[1] * from[i] + m[5] * from[i + 1] + m[9] * from[i + 2] + m[13];
    to[at + 2] = m[2] * from[i] + m[6] * from[i + 1] + m[10] * from[i + 2] + m[14];
  }
  if (shape.normals && into.normals)
    turn(shape.normals, into.normals, 3, mat3.normalFromMat4(turning, m) ?? mat3.identity(turning), start, end, first);
  if (!shape.tangents || !into.tangents) return;
  turn(shape.tangents, into.tangents, 4, mat3.fromMat4(turning, m), start, end, first);
  const sign = mat4.determinant(m) < 0 ? -1 : 1;
  for (let i = start; i < end; i++) into.tangents[4 * (first + i) + 3] = sign * shape.tangents[4 * i + 3];
}

/** Like `place`, with each vertex moved by its own joints at rest. */
export function placeSkinned(
  shape: Shape,
  { joints, weights }: NonNullable<Binding["skinned"]>,
  all: readonly Joint[],
  into: Shape<Float64Array>,
  first: number,
): void {
  const blend = mat4.identity([]);
  for (let vertex = 0, at = 0; at < joints.length; vertex++, at += 4) {
    mat4.multiplyScalar(blend, all[joints[at]].rest, weights[at]);
    for (let k = at + 1; k < at + 4 && weights[k] > 0; k++)
      mat4.multiplyScalarAndAdd(blend, blend, all[joints[k]].rest, weights[k]);
    place(shape, blend, into, first, vertex, vertex + 1);
  }
}

/** With t counted from the bottom. */
export function copyUvs({ primitive, vertices }: Draw, set: number | undefined, into: Float32Array, first: number) {
  const uvs = attributeOf(primitive.getAttribute(`TEXCOORD_${set}`), vertices, 2);
  for (let i = 0; uvs && i < uvs.length; i += 2) {
    into[2 * first + i] = uvs[i];
    into[2 * first + i + 1] = 1 - uvs[i + 1];
  }
}

export function copyColors({ primitive, vertices }: Draw, into: Uint8Array, first: number): void {
  const accessor = primitive.getAttribute("COLOR_0");
  if (!accessor) return;
  const [colors, size] = [floatsOf(accessor), accessor.getElementSize()];
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let k = 0; k < size && k < 4; k++) {
      const value = colors[vertex * size + k];
      into[4 * (first + vertex) + k] = 255 * (k === 3 ? Math.min(value, 1) : linearToSrgb(value)) + 0.5;
    }
  }
}
