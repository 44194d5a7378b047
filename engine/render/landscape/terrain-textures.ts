// A terrain's textures: four bytes of height for each sample, then two of slope and two of light with their mipmaps,
// and one of lift for each coarser vertex.

import { mat3, vec3 } from "gl-matrix";
import { RADIANS } from "../../core/angles.ts";
import type { Vec2 } from "../../core/fields.ts";
import type { Lattice, TerrainGeometry } from "../../geometry/geometry.ts";
import type { PunctualLight } from "../../systems/lighting.ts";
import type { PlacedTerrain } from "../../terrain/placed-terrain.ts";
import { encodeSlope, lightMapOf } from "../../terrain/horizons.ts";
import { normalMap } from "../../terrain/normal-map.ts";
import type { Device, Scope } from "../../gl/device.ts";
import { samplerFor, type Sampled } from "../../gl/texture.ts";

/** Half the angle over which a shadow's edge fades. Wider than the sun's, which also hides the map's texels. */
const PENUMBRA = 2.2 * RADIANS;

function uploadPairs(scope: Scope, texture: WebGLTexture, { columns, rows }: Lattice, data: Uint8Array): WebGLTexture {
  const { gl } = scope;
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 2);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG8, columns, rows, 0, gl.RG, gl.UNSIGNED_BYTE, data);
  gl.generateMipmap(gl.TEXTURE_2D);
  scope.bytes = Math.round((data.length * 4) / 3);
  return texture;
}

const sampled = (device: Device, texture: WebGLTexture, filter: "nearest" | "mipmap"): Sampled => ({
  target: device.gl.TEXTURE_2D,
  texture,
  sampler: samplerFor(device, { filter }),
});

export function heightTexture(device: Device, { lattice }: TerrainGeometry): Sampled {
  const texture = device.copyOf(lattice, "heights", (scope) => {
    const { gl } = scope;
    const made = scope.create("Texture");
    gl.bindTexture(gl.TEXTURE_2D, made);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, lattice.columns, lattice.rows, 0, gl.RED, gl.FLOAT, lattice.heights);
    scope.bytes = lattice.heights.byteLength;
    return made;
  });
  return sampled(device, texture, "nearest");
}

/** Mipmap l holds the residuals of level l + 1. */
export function liftTexture(device: Device, { residuals }: TerrainGeometry): Sampled {
  const texture = device.copyOf(residuals, "residuals", (scope) => {
    const { gl } = scope;
    const made = scope.create("Texture");
    gl.bindTexture(gl.TEXTURE_2D, made);
    gl.texStorage2D(
      gl.TEXTURE_2D,
      residuals.length || 1,
      gl.R8_SNORM,
      residuals[0]?.columns ?? 1,
      residuals[0]?.rows ?? 1,
    );
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    residuals.forEach(({ columns, rows, data }, mipmap) => {
      gl.texSubImage2D(gl.TEXTURE_2D, mipmap, 0, 0, columns, rows, gl.RED, gl.BYTE, data);
      scope.bytes += data.length;
    });
    return made;
  });
  return sampled(device, texture, "mipmap");
}

export function slopeTexture(device: Device, { lattice, aspect, steepSlope }: TerrainGeometry): Sampled {
  const texture = device.copyOf(lattice, "slopes", (scope) =>
    uploadPairs(scope, scope.create("Texture"), lattice, normalMap(lattice, aspect, steepSlope)),
  );
  return sampled(device, texture, "mipmap");
}

export interface LightUniforms {
  lightMap: Sampled;
  /** Encoded horizons: below the first the sun is clear of them, and above the second it is hidden. */
  penumbra: Vec2;
}

/** Bakes only what is asked for and out of date. Only the sun's bearing matters to the bake, not its elevation. */
export function lightUniforms(
  device: Device,
  { geometry, toLattice }: PlacedTerrain,
  sun: PunctualLight | undefined,
  occlusion: boolean,
): LightUniforms {
  const map = lightMapOf(geometry);
  const [east, up, south] = vec3.transformMat3([], sun?.place ?? [0, 1, 0], mat3.fromMat4([], toLattice));
  if (sun) map.bakeHorizon(east, south * geometry.aspect);
  if (occlusion) map.bakeOcclusion();
  const kept = device.copyOf(map, "light", (scope) => ({ scope, texture: scope.create("Texture"), revision: -1 }));
  if (kept.revision !== map.revision) uploadPairs(kept.scope, kept.texture, map.lattice, map.data);
  kept.revision = map.revision;

  // The sun's slope in the map's terms, and how the edges of its disc compare with that.
  const slope = up / geometry.steepSlope / Math.hypot(east, south * geometry.aspect);
  const elevation = Math.asin(Math.max(-0.9999, Math.min(0.9999, sun?.place[1] ?? 1)));
  const ratio = Math.min(1e6, Math.abs(slope / Math.tan(elevation)) || 1);
  const limb = (side: number) => {
    const tangent = Math.tan(Math.min(1.57, elevation + side * PENUMBRA));
    return Math.sign(tangent) * encodeSlope(Math.abs(tangent) * ratio);
  };
  return { lightMap: sampled(device, kept.texture, "mipmap"), penumbra: [limb(-1), limb(1) + 0.01] };
}
