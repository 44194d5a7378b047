// The draws of a terrain: its patches as instances of one small mesh, then its walls.

import { mat3, vec3, vec4, type mat4 } from "gl-matrix";
import { toVec3, type Vec3, type Vec4 } from "../../core/fields.ts";
import type { TerrainGeometry } from "../../geometry/geometry.ts";
import type { View } from "../../scene/camera.ts";
import type { InstanceRange } from "../../scene/culling.ts";
import { placedTerrain, type PlacedTerrain } from "../../terrain/placed-terrain.ts";
import { contourIntervalOf } from "../../scene/water-level.ts";
import { paletteOf } from "../../terrain/palettes.ts";
import { groundPatch, wallPatch } from "../../terrain/patch-mesh.ts";
import { emptySelection, PATCH_FLOATS, selectPatches, type LodView } from "../../terrain/selection.ts";
import { floorOf, noiseTexture } from "./atmosphere.ts";
import type { Device } from "../../gl/device.ts";
import { definesFrom } from "../variant.ts";
import type { Bindings, Part } from "../../gl/part.ts";
import type { Scene } from "../frame.ts";
import { heightTexture, liftTexture, lightUniforms, slopeTexture, type LightUniforms } from "./terrain-textures.ts";
import type { Sampled } from "../../gl/texture.ts";
import { meshDrawable, type Primitive } from "../../gl/vertex-array.ts";

export interface TerrainUniforms extends LightUniforms {
  model: mat4;
  tint: number[];
  heights: Sampled;
  lifts: Sampled;
  mostLift: number;
  slopes: Sampled;
  steepSlope: number;
  latticeEye: vec4;
  noise: Sampled;
  slopeToWorld: mat3;
  worldToLattice: mat4;
  shadowDepth: number;
  base: number;
  waterLevel: number;
  occlusion: number;
  contourInterval: number;
  /** Shares of the longer side for each column, unit of height (at a steep slope of 1) and row. */
  detailScale: Vec3;
  palette: number[];
  /** Forest's start and end, snow's start, and how much is wooded. */
  cover: Vec4;
}

let meshes: { ground: ReturnType<typeof groundPatch>; wall: ReturnType<typeof wallPatch> } | undefined;

function lodViewOf({ geometry, toWorld, toLattice, scale, base, water }: PlacedTerrain, view: View): LodView {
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

const shadowingSun = ({ lighting }: Scene) => (lighting.directional[0]?.shadows ? lighting.directional[0] : undefined);

function groundBindings(device: Device, scene: Scene, terrain: PlacedTerrain): Bindings<TerrainUniforms> {
  const { geometry, material, tint, toWorld, toLattice, base, water } = terrain;
  const { steepSlope, maxResidual, aspect, max } = geometry;
  const { perspective, eye, back } = scene.view;
  const sun = shadowingSun(scene);
  const landscape = material.colorBy === "landscape";
  // Ground cover and shallows read the occlusion too.
  const occluded = landscape || material.occlusion > 0 || water !== undefined;
  const lightMapped = !!sun || occluded;
  const { colors, lines } = paletteOf(geometry, material);
  const misty = floorOf(scene) === "FLOOR_CLOUD" && geometry === scene.stage?.geometry;
  const side = Math.max(max[0], max[2] * aspect);
  // Normals go by the inverse transpose, after undoing the stretch that the slope map was made with.
  const normalMatrix = mat3.transpose([], mat3.fromMat4([], toLattice));
  const slopeToWorld = [...normalMatrix].map(
    (part, at) => part * [steepSlope, 1, steepSlope * aspect][Math.floor(at / 3)],
  );
  const largest = Math.max(...slopeToWorld.map(Math.abs));
  return {
    defines: definesFrom({
      LIGHT_MAP: lightMapped,
      SHADOWS: sun,
      WATER: water !== undefined,
      CONTOURS: material.contours,
      MIST: misty,
    }),
    uniforms: {
      model: toWorld,
      tint,
      heights: heightTexture(device, geometry),
      lifts: liftTexture(device, geometry),
      mostLift: maxResidual,
      slopes: slopeTexture(device, geometry),
      steepSlope,
      latticeEye: vec4.transformMat4([], perspective ? [...eye, 1] : [...back, 0], toLattice),
      noise: landscape || geometry.walls ? noiseTexture(device) : undefined,
      slopeToWorld: slopeToWorld.map((part) => part / largest),
      base,
      waterLevel: water ?? geometry.min[1],
      occlusion: material.occlusion,
      contourInterval: contourIntervalOf(geometry, material),
      detailScale: [1 / side, 1 / side / steepSlope, aspect / side],
      palette: colors,
      cover: [lines[0], lines[1], lines[2] - material.snow, material.forest],
      ...(lightMapped && lightUniforms(device, terrain, sun, occluded)),
    },
  };
}

export function terrainParts(
  device: Device,
  scene: Scene,
  geometry: TerrainGeometry,
  run: InstanceRange,
  primitive: Primitive,
): Part<TerrainUniforms>[] {
  const { material } = run.batch;
  const { ground, wall } = (meshes ??= { ground: groundPatch(), wall: wallPatch() });
  // One that is out of view still goes through, selecting nothing, so that its textures are kept.
  return Array.from({ length: Math.max(1, run.count) }, (_, slot) =>
    placedTerrain(geometry, run.batch, slot, run.instances),
  ).flatMap((terrain) => {
    const selection = run.count > 0 ? selectPatches(geometry, lodViewOf(terrain, scene.view)) : emptySelection();
    const [patches, border] = [selection.patches, selection.border].map(({ values, length }) => ({
      data: values,
      floats: PATCH_FLOATS,
      count: length / PATCH_FLOATS,
    }));
    const { defines, uniforms } = groundBindings(device, scene, terrain);
    const parts: Part<TerrainUniforms>[] = [
      { drawable: meshDrawable(device, ground, primitive), instances: patches, defines, uniforms },
    ];
    if (primitive !== "triangles") return parts;
    if (geometry.walls)
      parts.push({
        drawable: meshDrawable(device, wall, primitive),
        instances: border,
        defines: ["WALL", ...defines.filter((name) => name === "MIST")],
        uniforms,
      });
    if (material.wire)
      parts.push({
        drawable: meshDrawable(device, ground, "lines"),
        instances: patches,
        uniforms,
        lineColor: material.wireColor,
      });
    return parts;
  });
}

/** Lets a mesh that is not a terrain fall into the stage's shadows. */
export function shadowBindings(device: Device, scene: Scene): Bindings<TerrainUniforms> | undefined {
  const sun = shadowingSun(scene);
  if (!sun || !scene.stage) return undefined;
  const { geometry, toLattice } = scene.stage;
  return {
    defines: ["IN_TERRAIN_SHADOW"],
    uniforms: {
      ...lightUniforms(device, scene.stage, sun, false),
      heights: heightTexture(device, geometry),
      worldToLattice: toLattice,
      shadowDepth: 0.15 * (geometry.max[1] - geometry.min[1]) || 1,
    },
  };
}
