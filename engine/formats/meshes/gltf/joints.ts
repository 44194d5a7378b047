// One list of joints for a whole model: those of every skin, and one for each node whose rigid mesh a clip moves.
// With it, all the parts that share a material are one draw however they move.
import type { Node, Skin as GltfSkin } from "@gltf-transform/core";
import { mat4 } from "gl-matrix";
import { type Clip, NODE_FLOATS } from "../../model.ts";
import { attributeOf, damaged } from "./accessors.ts";
import type { Draw, SceneNode } from "./scene.ts";

export interface Joint {
  node: number;
  inverseBind: mat4;
  /** Takes a bound vertex to the rest pose. */
  rest: mat4;
}

/** How a draw's vertices follow the joints. */
export interface Binding {
  /** Its joint, or the first of its skin's. */
  joint: number;
  /** Four for each vertex, if it is skinned. The weights are heaviest first, and sum to 1. */
  skinned?: { joints: Float32Array; weights: Float32Array };
}

const IDENTITY = mat4.create();

/** Whether a clip moves each node or one of its ancestors, or morphs its mesh. */
function animatedNodes(nodes: readonly SceneNode[], clips: readonly Clip[]): boolean[] {
  const keyed = new Set(
    clips.flatMap(({ channels }) => channels.map(({ offset }) => Math.floor(offset / NODE_FLOATS))),
  );
  const animated: boolean[] = [];
  nodes.forEach(({ parent }, index) => animated.push(keyed.has(index) || animated[parent]));
  return nodes.map(({ weights }, index) => animated[index] || weights.length > 0);
}

/** The four heaviest of each vertex's joints, counted from `first`. */
function influencesOf({ primitive, vertices }: Draw, first: number, count: number, notes: Set<string>) {
  const sets = [0, 1, 2, 3].flatMap((set) => {
    const [joints, weights] = ["JOINTS", "WEIGHTS"].map((name) =>
      attributeOf(primitive.getAttribute(`${name}_${set}`), vertices, 4),
    );
    return joints && weights ? { joints, weights } : [];
  });
  if (sets.length === 0) return undefined;
  if (sets.length > 1) notes.add("Each vertex follows only its four heaviest joints.");
  const [joints, weights] = [new Float32Array(4 * vertices).fill(first), new Float32Array(4 * vertices)];
  for (let at = 0; at < joints.length; at += 4) {
    for (const set of sets) {
      for (let from = at; from < at + 4; from++) {
        const weight = set.weights[from];
        if (!(weight > weights[at + 3])) continue;
        if (!(set.joints[from] < count)) throw damaged("a vertex follows a joint that does not exist");
        let to = at + 3;
        for (; to > at && weights[to - 1] < weight; to--) [joints[to], weights[to]] = [joints[to - 1], weights[to - 1]];
        joints[to] = first + set.joints[from];
        weights[to] = weight;
      }
    }
    weights[at] ||= 1;
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    for (let to = at; to < at + 4; to++) weights[to] /= sum;
  }
  return { joints, weights };
}

/** Joint 0 is the model itself, and takes the draws that never move. */
export function bindDraws(draws: readonly Draw[], nodes: readonly SceneNode[], clips: Clip[], notes: Set<string>) {
  const joints: Joint[] = [{ node: -1, inverseBind: IDENTITY, rest: IDENTITY }];
  const indexOf = new Map<Node, number>(nodes.map(({ source }, index) => [source, index]));
  const animated = animatedNodes(nodes, clips);
  const firstJoints = new Map<GltfSkin | Node, number>();

  function addJoints(owner: GltfSkin | Node, sources: Node[], inverseBinds?: Float32Array): number {
    if (firstJoints.has(owner)) return firstJoints.get(owner)!;
    firstJoints.set(owner, joints.length);
    sources.forEach((source, i) => {
      const node = indexOf.get(source);
      const stored = inverseBinds?.subarray(16 * i, 16 * i + 16) ?? IDENTITY;
      const rest = mat4.multiply([], nodes[node ?? -1]?.matrix ?? source.getWorldMatrix(), stored);
      // A joint outside the scene stays where it is.
      joints.push(node === undefined ? { node: -1, inverseBind: rest, rest } : { node, inverseBind: stored, rest });
    });
    return firstJoints.get(owner)!;
  }

  const bindings = draws.map((draw): Binding => {
    const { source } = nodes[draw.node];
    const skin = source.getSkin();
    const sources = skin?.listJoints() ?? [];
    if (skin && sources.length > 0) {
      const joint = addJoints(skin, sources, attributeOf(skin.getInverseBindMatrices(), sources.length, 16));
      const skinned = influencesOf(draw, joint, sources.length, notes);
      if (skinned) return { joint, skinned };
    }
    return { joint: animated[draw.node] ? addJoints(source, [source]) : 0 };
  });
  return { joints, bindings };
}
