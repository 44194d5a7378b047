// A terrain's textures: its heights, the residuals of its coarser levels, its normal map and its light map.

import { mat3, vec3 } from "gl-matrix";
import { RADIANS } from "../../core/angles.ts";
import type { Lattice, TerrainGeometry } from "../../geometry/geometry.ts";
import type { BasinMask } from "../../geometry/terrain/basin-mask.ts";
import type { Device } from "../../gl/device.ts";
import type { Uniforms } from "../../gl/program.ts";
import { Texture, type SampledTexture } from "../../gl/texture.ts";
import { uploadInStrips } from "../../gl/upload.ts";
import { encodeSlope, lightMapOf } from "../../terrain/horizons.ts";
import { normalMap } from "../../terrain/normal-map.ts";
import type { PlacedTerrain } from "../../terrain/placed-terrain.ts";
import type { Frame } from "../frame.ts";
import { shadowCaster } from "../lights.ts";

/** Half the angle over which a shadow's edge fades. It is wider than the sun's, which hides the light map's texels. */
const PENUMBRA = 2.2 * RADIANS;

const twoChannels = ({ columns, rows }: Lattice) =>
  ({ format: "RG8", width: columns, height: rows, levels: "generated" }) as const;

export function heightTexture(device: Device, { lattice }: TerrainGeometry): SampledTexture {
  const { columns, rows, heights } = lattice;
  const texture = device.cached(lattice, "heights", (scope) =>
    uploadInStrips(scope, { format: "R32F", width: columns, height: rows }, (first, count) =>
      heights.subarray(first * columns, (first + count) * columns),
    ),
  );
  return { texture, filter: "nearest" };
}

/** Mip level l holds the residuals of LOD level l + 1. */
export function residualTexture(device: Device, { residuals }: TerrainGeometry): SampledTexture {
  const texture = device.cached(residuals, "residuals", (scope) => {
    const { columns: width, rows: height } = residuals[0] ?? { columns: 1, rows: 1 };
    const created = new Texture(scope, { format: "R8_SNORM", width, height, levels: residuals.length || 1 });
    residuals.forEach(({ data }, level) => created.write([data], { level }));
    return created;
  });
  return { texture, filter: "mipmap" };
}

export function basinTexture(device: Device, basins: BasinMask): SampledTexture {
  const texture = device.cached(basins, "basins", (scope) =>
    new Texture(scope, { format: "R8_SNORM", width: basins.columns, height: basins.rows }).write([basins.data]),
  );
  return { texture, filter: "nearest" };
}

export function normalTexture(device: Device, { lattice, aspect, steepSlope }: TerrainGeometry): SampledTexture {
  const texture = device.cached(lattice, "normals", (scope) =>
    uploadInStrips(scope, twoChannels(lattice), (first, count) => normalMap(lattice, aspect, steepSlope, first, count)),
  );
  return { texture, filter: "mipmap" };
}

/** Binds shaders/landscape/shadow.glsl, baking only what is needed and out of date. */
export function lightMapUniforms({ device, lighting }: Frame, terrain: PlacedTerrain, occlusion: boolean): Uniforms {
  const { geometry, toLattice } = terrain;
  const sun = shadowCaster(lighting);
  // A program that can show shadows needs some texture. With the sun above every horizon, any will do.
  if (!sun && !occlusion) return { lightMap: normalTexture(device, geometry), penumbra: [2, 3] };
  const map = lightMapOf(geometry);
  const [east, up, south] = vec3.transformMat3([], sun?.vector ?? [0, 1, 0], mat3.fromMat4([], toLattice));
  if (sun) map.bakeHorizon(east, south * geometry.aspect);
  if (occlusion) map.bakeOcclusion();
  const uploaded = device.cached(map, "light", (scope) => ({
    texture: new Texture(scope, twoChannels(map.lattice)),
    revision: -1,
  }));
  if (uploaded.revision !== map.revision) uploaded.texture.write([map.data]);
  uploaded.revision = map.revision;
  const lightMap = { texture: uploaded.texture, filter: "mipmap" } as const;
  if (!sun) return { lightMap, penumbra: [2, 3] };

  // The slopes of the sun's lower and upper limbs, in the light map's encoding.
  const slope = up / geometry.steepSlope / Math.hypot(east, south * geometry.aspect);
  const elevation = Math.asin(Math.max(-0.9999, Math.min(0.9999, sun.vector[1])));
  const ratio = Math.min(1e6, Math.abs(slope / Math.tan(elevation)) || 1);
  const limb = (side: number) => {
    const tangent = Math.tan(Math.min(1.57, elevation + side * PENUMBRA));
    return Math.sign(tangent) * encodeSlope(Math.abs(tangent) * ratio);
  };
  return { lightMap, penumbra: [limb(-1), limb(1) + 0.01] };
}
