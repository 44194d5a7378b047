// Binds shaders/landscape/terrain.glsl and patch.glsl for one terrain.

import { mat3, vec4 } from "gl-matrix";
import type { Pixels } from "../../formats/types.ts";
import { programFor } from "../../gl/program.ts";
import { dryBasinsOf } from "../../scene/water-level.ts";
import { contourIntervalOf } from "../../terrain/contours.ts";
import { groundCoverOf } from "../../terrain/ground-cover.ts";
import { lightMapScale } from "../../terrain/horizons.ts";
import type { PlacedTerrain } from "../../terrain/placed-terrain.ts";
import { decodeColor } from "../color.ts";
import { definesFrom, type Bindings, type Frame } from "../frame.ts";
import type { ShaderVariant } from "../variant.ts";
import { floorBindings } from "./atmosphere.ts";
import { COVER_BAKE, coverUniforms } from "./cover-maps.ts";
import { noiseTexture } from "./noise.ts";
import { basinTexture, heightTexture, lightMapUniforms, normalTexture, residualTexture } from "./terrain-textures.ts";

/** Mist is sized to the longer side, up to this many times the shorter, so that it does not bury a strip. */
const MAX_MIST_ASPECT = 1.5;
/** Relief, as a fraction of the size, from which high ground stands wholly clear of the mist. */
const CLEAR_RELIEF = 0.02;

/** The inverse transpose, after undoing the stretch that the normal map was made with. Its largest element is 1. */
function normalMatrixOf({ geometry: { steepSlope, aspect }, toLattice }: PlacedTerrain): mat3 {
  const stretch = [steepSlope, 0, 0, 0, 1, 0, 0, 0, steepSlope * aspect];
  const matrix = mat3.multiply([], mat3.transpose([], mat3.fromMat4([], toLattice)), stretch);
  return mat3.multiplyScalar(matrix, matrix, 1 / Math.max(...Array.from(matrix, Math.abs)));
}

/** Only the largest terrain has a floor around it, and mist where that is cloud. */
export function mistBindings(frame: Frame, { geometry, scale, size }: PlacedTerrain): Required<Bindings> {
  const floor = floorBindings(frame);
  if (geometry !== frame.terrain?.geometry || !floor.defines.includes("FLOOR_CLOUD"))
    return { defines: [], uniforms: {} };
  const { min, max, aspect } = geometry;
  const sides = [max[0], max[2] * aspect];
  const span = Math.min(Math.max(...sides), MAX_MIST_ASPECT * Math.min(...sides));
  const clearOfRoutes = (frame.routes?.maxMist ?? 1) * Math.max(max[0], max[2]) * Math.min(1, aspect);
  const width = Math.min(span * frame.sky!.values.mist, clearOfRoutes);
  // On flat ground, what is high is only noise, and would speckle the mist.
  const relief = Math.min(1, ((max[1] - min[1]) * scale[1]) / (CLEAR_RELIEF * size)) ** 3;
  const mistShape = [1 / width, aspect / width, (1.1 * Math.max(...sides)) / span, 5 * relief];
  return { defines: ["MIST", ...floor.defines], uniforms: { ...floor.uniforms, mistShape } };
}

/** The drape's mip level for a pixel one column wide. */
function drapeLod({ geometry: { max }, material: { textureWindow } }: PlacedTerrain, drape?: Pixels): number {
  if (!drape) return 0;
  const span = ([left, bottom, right, top]: readonly number[]) => Math.abs((right - left) * (top - bottom));
  const texels = (drape.width * drape.height * span(textureWindow)) / span(drape.covers ?? [0, 0, 1, 1]);
  return Math.log2(texels / (max[0] * max[2])) / 2;
}

export function terrainBindings(frame: Frame, terrain: PlacedTerrain, variant: ShaderVariant): Required<Bindings> {
  const { device, view } = frame;
  const { geometry, material, tint, toWorld, toLattice, base, water } = terrain;
  const { steepSlope, maxResidual, aspect, min, max } = geometry;
  const covered = variant.shadingDefines.includes("COLOR_LANDSCAPE");
  // Ground cover and shallow water read the occlusion too.
  const occluded = covered || material.occlusion > 0 || water !== undefined;
  const side = Math.max(max[0], max[2] * aspect);
  const waterLevel = water ?? min[1];
  const basins = dryBasinsOf(geometry, material);
  const flags = { OCCLUSION: occluded, WATER: water !== undefined, DRY_BASINS: basins, CONTOURS: material.contours };
  const defines = definesFrom(flags);
  // The maps take long to make, so the programs start linking first.
  if (device.dryRun) {
    if (covered) programFor(device, COVER_BAKE);
    return { defines, uniforms: {} };
  }
  // prettier-ignore
  const uniforms = {
    maxResidual, steepSlope, base, waterLevel,
    model: toWorld,
    tint: [...decodeColor(frame, tint.slice(0, 3)), tint[3]],
    heightMap: heightTexture(device, geometry),
    residualMap: residualTexture(device, geometry),
    normalMap: normalTexture(device, geometry),
    noiseMap: covered || geometry.walls ? noiseTexture(device) : undefined,
    basinMap: basins && basinTexture(device, basins),
    basinBlock: basins?.block,
    latticeEye: vec4.transformMat4([], view.perspective ? [...view.eye, 1] : [...view.back, 0], toLattice),
    terrainNormalMatrix: normalMatrixOf(terrain),
    altitudeRange: [waterLevel, 1 / Math.max(max[1] - waterLevel, 1e-20)],
    mapLods: [Math.log2(lightMapScale(geometry.lattice)), drapeLod(terrain, variant.texture)],
    occlusion: material.occlusion,
    contourInterval: contourIntervalOf(geometry, material),
    detailScale: [1 / side, 1 / side / steepSlope, aspect / side],
    palette: decodeColor(frame, groundCoverOf(geometry, material).mean.colors),
    ...lightMapUniforms(frame, terrain, occluded),
  };
  return { defines, uniforms: covered ? { ...uniforms, ...coverUniforms(frame, terrain, uniforms) } : uniforms };
}
