// Draws a run of instances with shaders/surface.vert and surface.frag, then the lines that its material asks for.

import type { MaterialValues } from "../components/material.ts";
import type { Vec3, Vec4 } from "../core/fields.ts";
import { unknownName } from "../core/mistake.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { normalLines } from "../geometry/guides.ts";
import { rampPicture } from "../geometry/ramp.ts";
import type { Run } from "../systems/culling.ts";
import type { Device } from "./device.ts";
import { lookOf } from "./features.ts";
import { applyPipeline } from "./pipeline.ts";
import { programFor } from "./program.ts";
import type { Scene } from "./scene.ts";
import { skyBindings, type SkyUniforms } from "./sky.ts";
import { pictureTexture, type Sampled } from "./texture.ts";
import {
  drawInstances,
  gridDrawable,
  instanceBuffer,
  linesDrawable,
  meshDrawable,
  type Drawable,
  type Primitive,
} from "./vertex-arrays.ts";

/** Which of a surface's readings the probe wants, and the number that names its batch. */
export interface ProbeUniforms {
  probed: number;
  batch: number;
}

interface SurfaceUniforms extends SkyUniforms, ProbeUniforms {
  boxMin: Vec3;
  boxMax: Vec3;
  mode: number;
  scale: number;
  exponent: number;
  pointSize: number;
  specular: number;
  shininess: number;
  glow: number;
  slopeScale: Vec3;
  textureWindow: Vec4;
  parameters: Vec4;
  lineColor: Vec3;
  picture?: Sampled;
  colors?: Sampled;
  ramp?: Sampled;
}

const SURFACE = { vertex: "surface.vert", fragment: "surface.frag" };
const GUIDE_COLORS = { normals: [1, 1, 1], controlNet: [1, 0.72, 0.25], patchBorders: [0.95, 0.2, 0.3] } as const;

function drawableOf(device: Device, geometry: Geometry, primitive: Primitive): Drawable {
  return geometry.kind === "grid"
    ? gridDrawable(device, geometry, primitive)
    : meshDrawable(device, geometry.mesh, primitive);
}

function shapeUniforms({ min, max }: Geometry, { smooth, scale, exponent, parameters }: MaterialValues) {
  return { boxMin: min, boxMax: max, mode: Number(smooth), scale, exponent, parameters };
}

function customCode({ shaders }: Scene, { shader }: MaterialValues) {
  if (!shader) return { defines: [] };
  if (!Object.hasOwn(shaders, shader)) throw new Error(unknownName("shader", shader, Object.keys(shaders)));
  const { vertex = "", fragment = "" } = shaders[shader];
  const defines = [
    `CUSTOM_SHADER ${Object.keys(shaders).indexOf(shader)}`,
    vertex && "CUSTOM_VERTEX",
    fragment && "CUSTOM_FRAGMENT",
  ];
  return { defines: defines.filter(Boolean), extraFiles: { "custom vertex": vertex, "custom fragment": fragment } };
}

function linesOver(device: Device, geometry: Geometry, material: MaterialValues): [Drawable, Vec3][] {
  const lines: [Drawable, Vec3][] = material.wire ? [[drawableOf(device, geometry, "lines"), material.wireColor]] : [];
  if (geometry.kind !== "mesh") return lines;
  const guides = {
    normals: material.showNormals && (() => normalLines(geometry)),
    controlNet: material.showControlNet && geometry.controlNet,
    patchBorders: material.showPatchBorders && geometry.patchBorders,
  };
  for (const name of ["patchBorders", "normals", "controlNet"] as const) {
    const build = guides[name];
    if (build) lines.push([linesDrawable(device, geometry, name, build), GUIDE_COLORS[name]]);
  }
  return lines;
}

export function drawSurface(device: Device, scene: Scene, run: Run, probe?: ProbeUniforms): void {
  const { geometry, material, blended, mirrored } = run.batch;
  const custom = customCode(scene, material);
  const look = lookOf(geometry, material, scene.assets, !!probe || !!material.shader);
  const drawable = drawableOf(device, geometry, look.primitive);
  const lines = look.primitive === "triangles" && !probe ? linesOver(device, geometry, material) : [];
  const sky =
    material.shading === "mirror" ? skyBindings(device, scene, material.mirrorLookup === "intersection") : undefined;
  const repeat = geometry.lattice ? undefined : "st";
  const textures = {
    picture: look.texture && pictureTexture(device, look.texture, { filter: material.textureFilter, repeat }),
    colors: look.colors && pictureTexture(device, look.colors, { filter: "linear" }),
    ramp:
      material.colorBy === "ramp"
        ? pictureTexture(device, rampPicture(material.ramp), { filter: "linear" })
        : undefined,
  };
  if (run.count === 0) return;

  const { directional, point } = scene.lighting;
  const lights = [`DIRECTIONAL_LIGHTS ${directional.length}`, `POINT_LIGHTS ${point.length}`];
  const defines = [...look.defines, ...lights, ...custom.defines, ...(sky?.defines ?? []), ...(probe ? ["PROBE"] : [])];
  const program = programFor<SurfaceUniforms>(device, { ...SURFACE, ...custom, defines });
  const cullBackFaces = geometry.kind === "mesh" && geometry.closed && !mirrored;
  applyPipeline(device.gl, {
    program,
    depth: blended ? "test" : "write",
    blend: blended,
    cullBackFaces,
    recede: lines.length > 0,
  });
  const { pointSize, specular, shininess, glow, textureWindow, heightFactor } = material;
  const slopeScale: Vec3 = [geometry.scale[0], geometry.scale[1] * heightFactor, geometry.scale[2]];
  const shape = shapeUniforms(geometry, material);
  program.set({
    ...shape,
    pointSize,
    specular,
    shininess,
    glow,
    textureWindow,
    slopeScale,
    ...textures,
    ...sky?.uniforms,
    ...probe,
  });
  const instances = instanceBuffer(device, run);
  drawInstances(device, drawable, instances, run.count);

  for (const [lineDrawable, lineColor] of lines) {
    const placing = defines.filter((name) => /^(GRID|CUSTOM_SHADER|CUSTOM_VERTEX|.*_LIGHTS)/.test(name));
    const lineProgram = programFor<SurfaceUniforms>(device, {
      ...SURFACE,
      ...custom,
      fragment: "line.frag",
      defines: placing,
    });
    applyPipeline(device.gl, { program: lineProgram });
    lineProgram.set({ ...shape, lineColor });
    drawInstances(device, lineDrawable, instances, run.count);
  }
}
