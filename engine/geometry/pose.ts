// Poses of a model: sampled from a clip, blended, and turned into matrices. `Model.restPose` gives their layout.

import { type Clip, type ClipChannel, type Model, NODE_FLOATS, ROTATION, type Skin } from "../formats/model.ts";

/** An affine matrix is three rows of four. */
const FLOATS = 12;

function normalizeQuaternion(q: Float32Array, at: number): void {
  const length = Math.sqrt(q[at] ** 2 + q[at + 1] ** 2 + q[at + 2] ** 2 + q[at + 3] ** 2) || 1;
  for (let k = at; k < at + 4; k++) q[k] /= length;
}

/** Spherical interpolation, the short way round, between quaternions that lie inside longer arrays. */
function slerp(out: Float32Array, at: number, a: Float32Array, i: number, b: Float32Array, j: number, t: number): void {
  const cosine = a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3];
  let [from, to] = [1 - t, t];
  if (Math.abs(cosine) < 0.999) {
    const angle = Math.acos(Math.abs(cosine));
    [from, to] = [Math.sin(from * angle), Math.sin(to * angle)];
  }
  if (cosine < 0) to = -to;
  for (let k = 0; k < 4; k++) out[at + k] = from * a[i + k] + to * b[j + k];
  normalizeQuaternion(out, at);
}

function sampleChannel(pose: Float32Array, channel: ClipChannel, time: number): void {
  const { offset, size, isRotation, interpolation, times, values } = channel;
  let key = 0;
  for (let end = times.length; end - key > 1;) {
    const middle = (key + end) >> 1;
    if (times[middle] <= time) key = middle;
    else end = middle;
  }
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && interpolation !== "STEP" ? Math.max(0, (time - times[key]) / span) : 0;

  if (interpolation === "CUBICSPLINE") {
    const [from, to] = [(3 * key + 1) * size, (3 * next + 1) * size];
    const ease = t * t * (3 - 2 * t);
    for (let k = 0; k < size; k++) {
      const tangents = (1 - t) * values[from + size + k] - t * values[to - size + k];
      pose[offset + k] = (1 - ease) * values[from + k] + ease * values[to + k] + span * t * (1 - t) * tangents;
    }
    if (isRotation) normalizeQuaternion(pose, offset);
  } else if (isRotation) slerp(pose, offset, values, 4 * key, values, 4 * next, t);
  else for (let k = 0; k < size; k++) pose[offset + k] = (1 - t) * values[key * size + k] + t * values[next * size + k];
}

/** Writes the pose at `time` seconds into a clip. What the clip does not move is at rest. */
export function samplePose(pose: Float32Array, model: Model, clip: Clip | undefined, time: number): Float32Array {
  pose.set(model.restPose);
  for (const channel of clip?.channels ?? []) sampleChannel(pose, channel, time);
  return pose;
}

/** Moves `pose` a fraction `t` of the way to `other`. */
export function blendPoses(pose: Float32Array, other: Float32Array, { nodes }: Model, t: number): void {
  for (let i = 0; i < pose.length; i++) {
    if (i % NODE_FLOATS !== ROTATION || i >= nodes.length * NODE_FLOATS) pose[i] += t * (other[i] - pose[i]);
    else {
      slerp(pose, i, pose, i, other, i, t);
      i += 3;
    }
  }
}

/** Each node's matrix in the model. The first is the identity, for the model itself, so node n is at n + 1. */
export function nodeMatrices(out: Float32Array, { nodes }: Model, pose: Float32Array): Float32Array {
  out.fill(0, 0, FLOATS);
  out[0] = out[5] = out[10] = 1;
  for (let node = 0, i = 0; node < nodes.length; node++, i += NODE_FLOATS) {
    // prettier-ignore
    const x = pose[i + 3], y = pose[i + 4], z = pose[i + 5], w = pose[i + 6];
    const [at, parent] = [(node + 1) * FLOATS, (nodes[node].parent + 1) * FLOATS];
    for (let row = 0; row < FLOATS; row += 4) {
      // prettier-ignore
      const a = out[parent + row], b = out[parent + row + 1], c = out[parent + row + 2];
      out[at + row] = (a + 2 * (b * (x * y + w * z) + c * (x * z - w * y) - a * (y * y + z * z))) * pose[i + 7];
      out[at + row + 1] = (b + 2 * (a * (x * y - w * z) + c * (y * z + w * x) - b * (x * x + z * z))) * pose[i + 8];
      out[at + row + 2] = (c + 2 * (a * (x * z + w * y) + b * (y * z - w * x) - c * (x * x + y * y))) * pose[i + 9];
      out[at + row + 3] = a * pose[i] + b * pose[i + 1] + c * pose[i + 2] + out[parent + row + 3];
    }
  }
  return out;
}

/** Writes the matrix by which each joint moves its vertices, from `out[start]` on. */
export function skinMatrices(out: Float32Array, start: number, skin: Skin, matrices: Float32Array): void {
  const { nodes, inverseBindMatrices: bind } = skin;
  for (let joint = 0, at = start; joint < nodes.length; joint++) {
    for (let row = (nodes[joint] + 1) * FLOATS, end = row + FLOATS; row < end; row += 4) {
      for (let i = 16 * joint; i < 16 * joint + 16; i += 4)
        out[at++] = matrices[row] * bind[i] + matrices[row + 1] * bind[i + 1] + matrices[row + 2] * bind[i + 2];
      out[at - 1] += matrices[row + 3];
    }
  }
}

/** Scratch space for one model's poses. */
export const createPoseBuffers = ({ restPose, nodes }: Model) => ({
  pose: new Float32Array(restPose.length),
  other: new Float32Array(restPose.length),
  matrices: new Float32Array(FLOATS * (nodes.length + 1)),
});
