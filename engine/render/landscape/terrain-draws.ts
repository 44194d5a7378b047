// The draws of a terrain: its patches as instances of one small mesh, then its walls and its wireframe.

import { mat3, vec3, vec4 } from "gl-matrix";
import { toVec3 } from "../../core/fields.ts";
import type { TerrainGeometry } from "../../geometry/geometry.ts";
import type { View } from "../../scene/camera.ts";
import type { InstanceRange } from "../../scene/culling.ts";
import { contourIntervalOf } from "../../scene/water-level.ts";
import { paletteOf } from "../../terrain/palettes.ts";
import { groundPatch, wallPatch } from "../../terrain/patch-mesh.ts";
import { placedTerrain, type PlacedTerrain } from "../../terrain/placed-terrain.ts";
import { emptySelection, PATCH_FLOATS, selectPatches, type LodView } from "../../terrain/selection.ts";
import { decodeColor } from "../color.ts";
import { definesFrom, type Bindings, type Frame, type SubDraw } from "../frame.ts";
import { meshVertexArray } from "../mesh-draws.ts";
import type { ShaderVariant } from "../variant.ts";
import { floorOf } from "./atmosphere.ts";
import { noiseTexture } from "./noise.ts";
import { heightTexture, lightMapUniforms, normalTexture, residualTexture } from "./terrain-textures.ts";

const [GROUND_PATCH, WALL_PATCH] = [groundPatch(), wallPatch()];

function lodViewOf({ geometry, toWorld, toLattice, scale, base, water }: PlacedTerrain, view: View): LodView {
  // Planes transform by the transpose of the matrix that takes points the other way.
  const planes = view.planes.map((_, at) =>
    [0, 1, 2, 3].reduce((sum, row) => sum + view.planes[at - (at & 3) + row] * toWorld[4 * (at & 3) + row], 0),
  );
  return {
    eye: toVec3(vec3.transformMat4([], view.eye, toLattice)),
    distance: view.perspective ? undefined : view.focus,
    scale,
    pixelsPerRadian: view.viewport.height / (2 * view.spread[1]),
    tolerance: geometry.tolerance,
    planes,
    base,
    water: water ?? -Infinity,
  };
}

/** The inverse transpose, after undoing the stretch that the normal map was made with. Its largest element is 1. */
function normalMatrixOf({ geometry: { steepSlope, aspect }, toLattice }: PlacedTerrain): mat3 {
  const stretch = [steepSlope, 0, 0, 0, 1, 0, 0, 0, steepSlope * aspect];
  const matrix = mat3.multiply([], mat3.transpose([], mat3.fromMat4([], toLattice)), stretch);
  return mat3.multiplyScalar(matrix, matrix, 1 / Math.max(...Array.from(matrix, Math.abs)));
}

function terrainBindings(frame: Frame, terrain: PlacedTerrain): Required<Bindings> {
  const { device, view } = frame;
  const { geometry, material, tint, toWorld, toLattice, base, water } = terrain;
  const { steepSlope, maxResidual, aspect, max } = geometry;
  const landscape = material.colorBy === "landscape";
  // Ground cover and shallow water read the occlusion too.
  const occluded = landscape || material.occlusion > 0 || water !== undefined;
  const { colors, forestLine, treeLine, snowLine } = paletteOf(geometry, material);
  const side = Math.max(max[0], max[2] * aspect);
  return {
    defines: definesFrom({
      OCCLUSION: occluded,
      WATER: water !== undefined,
      CONTOURS: material.contours,
      MIST: floorOf(frame) === "FLOOR_CLOUD" && geometry === frame.terrain?.geometry,
    }),
    // prettier-ignore
    uniforms: {
      maxResidual, steepSlope, base,
      model: toWorld,
      tint: [...decodeColor(frame, tint.slice(0, 3)), tint[3]],
      heightMap: heightTexture(device, geometry),
      residualMap: residualTexture(device, geometry),
      normalMap: normalTexture(device, geometry),
      noiseMap: landscape || geometry.walls ? noiseTexture(device) : undefined,
      latticeEye: vec4.transformMat4([], view.perspective ? [...view.eye, 1] : [...view.back, 0], toLattice),
      terrainNormalMatrix: normalMatrixOf(terrain),
      waterLevel: water ?? geometry.min[1],
      occlusion: material.occlusion,
      contourInterval: contourIntervalOf(geometry, material),
      detailScale: [1 / side, 1 / side / steepSlope, aspect / side],
      palette: decodeColor(frame, colors),
      cover: [forestLine, treeLine, snowLine - material.snow, material.forest],
      ...lightMapUniforms(frame, terrain, occluded),
    },
  };
}

export function terrainDraws(
  frame: Frame,
  geometry: TerrainGeometry,
  { batch, instances, count }: InstanceRange,
  { primitive }: ShaderVariant,
): SubDraw[] {
  const { device, view } = frame;
  const draws: SubDraw[] = [];
  // One that is out of view selects no patches, but still binds its textures so that they are kept.
  for (let slot = 0; slot < Math.max(1, count); slot++) {
    const terrain = placedTerrain(geometry, batch.material, batch.instance(slot, instances));
    const selection = count > 0 ? selectPatches(geometry, lodViewOf(terrain, view)) : emptySelection();
    const [patches, border] = [selection.patches, selection.border].map(({ values, length }) => {
      return { data: values, stride: PATCH_FLOATS, count: length / PATCH_FLOATS };
    });
    const { defines, uniforms } = terrainBindings(frame, terrain);
    const ground = meshVertexArray(device, GROUND_PATCH, primitive);
    draws.push({ vertexArray: ground, instances: patches, defines, uniforms });
    if (primitive === "triangles" && geometry.walls) {
      const vertexArray = meshVertexArray(device, WALL_PATCH, primitive);
      const wallDefines = definesFrom({ WALL: true, MIST: defines.includes("MIST") });
      draws.push({ vertexArray, instances: border, defines: wallDefines, uniforms });
    }
    if (primitive === "triangles" && batch.material.wire) {
      const vertexArray = meshVertexArray(device, GROUND_PATCH, "lines");
      draws.push({
        vertexArray,
        instances: patches,
        uniforms,
        lineColor: batch.material.wireColor,
        lineOpacity: batch.material.wireOpacity,
      });
    }
  }
  return draws;
}

/** Lets a mesh receive the terrain's shadows. */
export function terrainShadowBindings(frame: Frame): Bindings {
  const { device, terrain } = frame;
  if (!terrain) return {};
  const { geometry, toLattice } = terrain;
  const uniforms = {
    ...lightMapUniforms(frame, terrain, false),
    heightMap: heightTexture(device, geometry),
    worldToLattice: toLattice,
    shadowFadeHeight: 0.15 * (geometry.max[1] - geometry.min[1]) || 1,
  };
  return { defines: ["OVER_TERRAIN"], uniforms };
}
