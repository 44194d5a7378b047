// The data that lets the GPU pose an animated glTF: its vertices before skinning, their joints, and morph targets.
import { mat4 } from "gl-matrix";
import { checkLimit } from "../../limits.ts";
import type { Morphs, Skin } from "../../model.ts";
import type { Binding, Joint } from "./joints.ts";
import type { Draw, SceneNode } from "./scene.ts";
import { place, type Shape, targetsOf } from "./vertices.ts";

/** A draw, with its vertices as stored, how they follow the joints, and where they begin in the merged mesh. */
export interface BoundDraw extends Draw, Binding {
  shape: Shape;
  /** From the stored vertices to the space that its joints move. */
  bindMatrix: mat4;
  firstVertex: number;
}

function morphsOf(draws: readonly BoundDraw[], nodes: readonly SceneNode[], vertices: number): Morphs | undefined {
  const entries = draws.reduce((sum, draw) => sum + draw.vertices * draw.primitive.listTargets().length, 0);
  if (entries === 0) return undefined;
  checkLimit("morphDeltas", entries);
  const [ranges, deltas] = [new Float32Array(3 * vertices), new Float32Array(8 * entries)];
  let entry = 0;
  for (const draw of draws) {
    const [targets, m] = [targetsOf(draw), draw.bindMatrix];
    for (let vertex = 0; vertex < draw.vertices && targets.length > 0; vertex++) {
      ranges.set([entry, nodes[draw.node].firstWeight, targets.length], 3 * (draw.firstVertex + vertex));
      for (const { positions, normals } of targets) {
        for (let k = 0, at = 3 * vertex; k < 3; k++) {
          if (positions)
            deltas[8 * entry + k] = m[k] * positions[at] + m[4 + k] * positions[at + 1] + m[8 + k] * positions[at + 2];
          if (normals)
            deltas[8 * entry + 4 + k] = m[k] * normals[at] + m[4 + k] * normals[at + 1] + m[8 + k] * normals[at + 2];
        }
        entry++;
      }
    }
  }
  return { ranges, deltas };
}

export function buildSkin(draws: BoundDraw[], joints: Joint[], nodes: readonly SceneNode[], vertices: number): Skin {
  const skin: Skin = {
    nodes: Int32Array.from(joints, ({ node }) => node),
    inverseBindMatrices: Float32Array.from(joints.flatMap(({ inverseBind }) => Array.from(inverseBind))),
    positions: new Float32Array(3 * vertices),
    normals: new Float32Array(3 * vertices),
    tangents: draws.some(({ shape }) => shape.tangents) ? new Float32Array(4 * vertices) : undefined,
    joints: new Float32Array(4 * vertices),
    weights: new Float32Array(4 * vertices),
    influences: 1,
    morphs: morphsOf(draws, nodes, vertices),
  };
  for (const { shape, bindMatrix, firstVertex, vertices: count, joint, skinned } of draws) {
    place(shape, bindMatrix, skin, firstVertex);
    if (skinned) {
      skin.joints.set(skinned.joints, 4 * firstVertex);
      skin.weights.set(skinned.weights, 4 * firstVertex);
    } else {
      skin.joints.fill(joint, 4 * firstVertex, 4 * (firstVertex + count));
      for (let vertex = firstVertex; vertex < firstVertex + count; vertex++) skin.weights[4 * vertex] = 1;
    }
  }
  for (let i = 0; i < skin.weights.length; i++)
    if (skin.weights[i] > 0 && (i & 3) >= skin.influences) skin.influences = (i & 3) + 1;
  return skin;
}

/** The matrix that takes a draw's stored vertices to the rest pose, or those of its first joint if it is skinned. */
export const restMatrixOf = ({ joint, bindMatrix }: BoundDraw, joints: readonly Joint[]): mat4 =>
  mat4.multiply([], joints[joint].rest, bindMatrix);
