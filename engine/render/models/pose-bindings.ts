// Binds shaders/models/pose.glsl to a batch's pose table.

import type { Device } from "../../gl/device.ts";
import { Texture } from "../../gl/texture.ts";
import type { PoseTable } from "../../scene/pose-table.ts";
import { PAGE_BITS } from "../../scene/transform.ts";
import { definesFrom, type Bindings } from "../frame.ts";
import { matrixTexture } from "../matrix-texture.ts";

/** Texels in a row of the morph targets' texture. Each entry takes two. */
const DELTAS_WIDTH = 4096;

function startsTexture(device: Device, table: PoseTable): Texture {
  const height = table.starts.length >> PAGE_BITS;
  const uploaded = device.cached(table, `starts ${height}`, (scope) => ({
    texture: new Texture(scope, { format: "R32F", width: 1 << PAGE_BITS, height }),
    revision: -1,
  }));
  if (uploaded.revision !== table.revision) uploaded.texture.write([table.starts]);
  uploaded.revision = table.revision;
  return uploaded.texture;
}

function deltasTexture(device: Device, deltas: Float32Array): Texture {
  return device.cached(deltas, "deltas", (scope) => {
    const height = Math.ceil(deltas.length / 4 / DELTAS_WIDTH);
    const padded = new Float32Array(4 * DELTAS_WIDTH * height);
    padded.set(deltas);
    return new Texture(scope, { format: "RGBA32F", width: DELTAS_WIDTH, height }).write([padded]);
  });
}

export function poseBindings(device: Device, table: PoseTable): Bindings {
  const { influences, morphs, nodes } = table.skin;
  return {
    defines: [`INFLUENCES ${influences}`, ...definesFrom({ MORPHS: morphs })],
    uniforms: {
      poses: matrixTexture(device, table),
      poseStarts: { texture: startsTexture(device, table), filter: "nearest" },
      firstPosedEntity: table.firstEntity,
      jointCount: nodes.length,
      morphDeltas: morphs && { texture: deltasTexture(device, morphs.deltas), filter: "nearest" },
    },
  };
}
