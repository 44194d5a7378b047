// A glTF's animations, as keyframes for the numbers of a pose.
import type { Animation, AnimationChannel, Node } from "@gltf-transform/core";
import { type Clip, type ClipChannel, NODE_FLOATS, ROTATION, SCALE, TRANSLATION } from "../../model.ts";
import { damaged, floatsOf } from "./accessors.ts";
import type { SceneNode } from "./scene.ts";

export const restPoseOf = (nodes: readonly SceneNode[]): Float32Array =>
  Float32Array.from([
    ...nodes.flatMap(({ source }) => [...source.getTranslation(), ...source.getRotation(), ...source.getScale()]),
    ...nodes.flatMap(({ weights }) => weights),
  ]);

function channelOf(channel: AnimationChannel, nodes: readonly SceneNode[], node?: number): ClipChannel | undefined {
  const [sampler, path] = [channel.getSampler(), channel.getTargetPath()];
  const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
  if (node === undefined || !path || !sampler || !input || !output) return undefined;
  const [offset, size] = {
    translation: [node * NODE_FLOATS + TRANSLATION, 3],
    rotation: [node * NODE_FLOATS + ROTATION, 4],
    scale: [node * NODE_FLOATS + SCALE, 3],
    weights: [nodes.length * NODE_FLOATS + nodes[node].firstWeight, nodes[node].weights.length],
  }[path] ?? [0, 0];
  const [times, values, interpolation] = [floatsOf(input), floatsOf(output), sampler.getInterpolation()];
  if (size === 0 || times.length === 0) return undefined;
  if (values.length < times.length * size * (interpolation === "CUBICSPLINE" ? 3 : 1))
    throw damaged("an animation has fewer values than times");
  if (!times.every(Number.isFinite) || !values.every(Number.isFinite)) throw damaged("a keyframe is not a number");
  return { offset, size, isRotation: path === "rotation", interpolation, times, values };
}

/** A clip with no name goes by its index. */
export function readClips(animations: Animation[], nodes: readonly SceneNode[]): Clip[] {
  const indexOf = new Map<Node | null, number>(nodes.map(({ source }, index) => [source, index]));
  return animations.map((animation, index) => {
    const channels = animation
      .listChannels()
      .flatMap((channel) => channelOf(channel, nodes, indexOf.get(channel.getTargetNode())) ?? []);
    const seconds = channels.reduce((last, { times }) => Math.max(last, times.at(-1)!), 0);
    return { name: animation.getName() || String(index), seconds, channels };
  });
}
