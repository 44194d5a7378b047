// The draws of a terrain: its patches as instances of one small mesh, then its walls and its wireframe.

import { vec3 } from "gl-matrix";
import { toVec3 } from "../../core/fields.ts";
import type { TerrainGeometry } from "../../geometry/geometry.ts";
import type { View } from "../../scene/camera.ts";
import type { InstanceRange } from "../../scene/culling.ts";
import { groundPatch, wallPatch } from "../../terrain/patch-mesh.ts";
import { placedTerrain, type PlacedTerrain } from "../../terrain/placed-terrain.ts";
import { emptySelection, PATCH_FLOATS, selectPatches, type LodView } from "../../terrain/selection.ts";
import type { Bindings, Frame, SubDraw } from "../frame.ts";
import { meshVertexArray } from "../mesh-draws.ts";
import type { ShaderVariant } from "../variant.ts";
import { mistBindings, terrainBindings } from "./terrain-bindings.ts";
import { heightTexture, lightMapUniforms } from "./terrain-textures.ts";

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

export function terrainDraws(
  frame: Frame,
  geometry: TerrainGeometry,
  { batch, instances, count }: InstanceRange,
  variant: ShaderVariant,
): SubDraw[] {
  const { device, view, deferred } = frame;
  if (deferred?.geometry === geometry) return deferred.remaining;
  const { primitive } = variant;
  const draws: SubDraw[] = [];
  // One that is out of view selects no patches, but still binds its textures so that they are kept.
  for (let slot = 0; slot < Math.max(1, count); slot++) {
    const terrain = placedTerrain(geometry, batch.material, batch.instance(slot, instances));
    const selection = count > 0 ? selectPatches(geometry, lodViewOf(terrain, view)) : emptySelection();
    const [patches, border] = [selection.patches, selection.border].map(({ values, length }) => {
      return { data: values, stride: PATCH_FLOATS, count: length / PATCH_FLOATS };
    });
    const surface = terrainBindings(frame, terrain, variant);
    const mist = mistBindings(frame, terrain);
    const [defines, uniforms] = [[...surface.defines, ...mist.defines], { ...surface.uniforms, ...mist.uniforms }];
    const ground = meshVertexArray(device, GROUND_PATCH, primitive);
    draws.push({ vertexArray: ground, instances: patches, defines, uniforms });
    if (primitive === "triangles" && geometry.walls) {
      const vertexArray = meshVertexArray(device, WALL_PATCH, primitive);
      draws.push({ vertexArray, instances: border, defines: ["WALL", ...mist.defines], uniforms });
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
  const defines = ["OVER_TERRAIN"];
  if (device.dryRun) return { defines };
  const { geometry, toLattice } = terrain;
  const uniforms = {
    ...lightMapUniforms(frame, terrain, false),
    heightMap: heightTexture(device, geometry),
    worldToLattice: toLattice,
    shadowFadeHeight: 0.15 * (geometry.max[1] - geometry.min[1]) || 1,
  };
  return { defines, uniforms };
}
