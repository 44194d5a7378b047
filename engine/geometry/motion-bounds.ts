// A box that holds an animated model throughout its clips, for culling and for fitting shadows.

import type { Model, Skin } from "../formats/model.ts";
import type { Box } from "./geometry.ts";
import { createPoseBuffers, nodeMatrices, samplePose, skinMatrices } from "./pose.ts";

const [SAMPLES_PER_SECOND, MAX_SAMPLES] = [20, 100];
/** Of the box's size, for what lies between the samples and in cross-fades. */
const MARGIN = 0.05;

/** For each joint, the least and greatest x, y and z of the vertices that it moves, however they are morphed. */
function jointBoxes({ nodes, positions, joints, weights, morphs }: Skin): Float32Array {
  const boxes = new Float32Array(6 * nodes.length).map((_, i) => (i % 6 < 3 ? Infinity : -Infinity));
  for (let i = 0; i < positions.length; i++) {
    const [vertex, axis] = [Math.floor(i / 3), i % 3];
    let reach = 0;
    for (let target = 0; morphs && target < morphs.ranges[3 * vertex + 2]; target++)
      reach += Math.abs(morphs.deltas[8 * (morphs.ranges[3 * vertex] + target) + axis]);
    for (let k = 4 * vertex; k < 4 * vertex + 4 && weights[k] > 0; k++) {
      const at = 6 * joints[k] + axis;
      boxes[at] = Math.min(boxes[at], positions[i] - reach);
      boxes[at + 3] = Math.max(boxes[at + 3], positions[i] + reach);
    }
  }
  return boxes;
}

export function motionBounds(model: Model, skin: Skin, rest: Box): Box {
  const [min, max] = [[...rest.min], [...rest.max]] as [number, number, number][];
  const boxes = jointBoxes(skin);
  const { pose, matrices } = createPoseBuffers(model);
  const m = new Float32Array(12 * skin.nodes.length);
  for (const clip of model.clips) {
    const samples = Math.min(Math.ceil(clip.seconds * SAMPLES_PER_SECOND), MAX_SAMPLES) || 1;
    for (let sample = 0; sample <= samples; sample++) {
      samplePose(pose, model, clip, (clip.seconds * sample) / samples);
      skinMatrices(m, 0, skin, nodeMatrices(matrices, model, pose));
      for (let row = 0; row < m.length; row += 4) {
        const [box, axis] = [6 * Math.floor(row / 12), (row / 4) % 3];
        if (boxes[box] === Infinity) continue;
        let [low, high] = [m[row + 3], m[row + 3]];
        for (let k = 0; k < 3; k++) {
          low += Math.min(m[row + k] * boxes[box + k], m[row + k] * boxes[box + 3 + k]);
          high += Math.max(m[row + k] * boxes[box + k], m[row + k] * boxes[box + 3 + k]);
        }
        [min[axis], max[axis]] = [Math.min(min[axis], low), Math.max(max[axis], high)];
      }
    }
  }
  for (let axis = 0; axis < 3; axis++) {
    const margin = MARGIN * (max[axis] - min[axis]);
    [min[axis], max[axis]] = [min[axis] - margin, max[axis] + margin];
  }
  return { min, max };
}
