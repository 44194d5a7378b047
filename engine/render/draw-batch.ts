// Draws a run of instances with shaders/surface.vert and surface.frag.

import type { MaterialValues } from "../components/material.ts";
import type { Vec3, Vec4 } from "../core/fields.ts";
import { unknownName } from "../core/validation.ts";
import { rampPicture } from "../geometry/ramp.ts";
import { parts as engineParts } from "../parts.ts";
import type { Batch } from "../scene/batch.ts";
import type { InstanceRange } from "../scene/culling.ts";
import type { AirUniforms } from "./landscape/atmosphere.ts";
import type { Device } from "../gl/device.ts";
import { definesFrom, isInstanced, lookOf, type Look } from "./variant.ts";
import { matrixTexture } from "./matrix-texture.ts";
import { meshParts } from "./mesh-draws.ts";
import type { Bindings, Part } from "../gl/part.ts";
import { applyPipeline } from "../gl/pipeline.ts";
import { programFor } from "../gl/program.ts";
import type { Scene } from "./frame.ts";
import { skyBindings, type SkyUniforms } from "./passes/sky.ts";
import type { TerrainUniforms } from "./landscape/terrain-draws.ts";
import { pictureTexture, type Sampled } from "../gl/texture.ts";
import { drawInstances } from "../gl/vertex-array.ts";

/** The number that names a batch to the probe. */
export interface ProbeUniforms {
  batch: number;
}

interface SurfaceUniforms extends SkyUniforms, AirUniforms, TerrainUniforms, ProbeUniforms {
  matrices: Sampled;
  dataScale: Vec3;
  dataOffset: Vec3;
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
  drapeBounds: Vec4;
  parameters: Vec4;
  lineColor: Vec3;
  picture: Sampled;
  colors: Sampled;
  ramp: Sampled;
}

/** The defines that decide where a vertex goes. Lines drawn over a surface share these and no others. */
const PLACING = /^(GRID|TERRAIN|INSTANCED|CUSTOM_SHADER|CUSTOM_VERTEX|DIRECTIONAL_LIGHTS|EACH_LIGHT)\b/;

function materialBindings(device: Device, batch: Batch, look: Look): Bindings<SurfaceUniforms> {
  const { geometry, material } = batch;
  const { scale, exponent, pointSize, specular, shininess, glow, textureWindow, parameters } = material;
  return {
    defines: look.defines,
    uniforms: {
      ...(isInstanced(batch)
        ? {
            matrices: matrixTexture(device, batch.worldMatrices),
            dataScale: geometry.scale,
            dataOffset: geometry.offset,
          }
        : batch.instance(0)),
      boxMin: geometry.min,
      boxMax: geometry.max,
      mode: Number(material.smooth),
      slopeScale: [geometry.scale[0], geometry.scale[1] * material.heightFactor, geometry.scale[2]],
      picture:
        look.texture &&
        pictureTexture(device, look.texture, {
          filter: material.textureFilter,
          repeat: geometry.lattice ? undefined : "st",
        }),
      colors: look.colors && pictureTexture(device, look.colors, { filter: "linear" }),
      ramp: look.defines.includes("COLOR_RAMP")
        ? pictureTexture(device, rampPicture(material.ramp), { filter: "linear" })
        : undefined,
      scale,
      exponent,
      pointSize,
      specular,
      shininess,
      glow,
      textureWindow,
      drapeBounds: look.texture?.covers ?? [0, 0, 1, 1],
      parameters,
    },
  };
}

function customCode({ shaders }: Scene, { shader }: MaterialValues) {
  if (!shader) return { defines: [] };
  if (!Object.hasOwn(shaders, shader)) throw new Error(unknownName("shader", shader, Object.keys(shaders)));
  const { vertex = "", fragment = "" } = shaders[shader];
  return {
    defines: [
      `CUSTOM_SHADER ${Object.keys(shaders).indexOf(shader)}`,
      ...definesFrom({ CUSTOM_VERTEX: vertex, CUSTOM_FRAGMENT: fragment }),
    ],
    extraFiles: { "custom vertex": vertex, "custom fragment": fragment },
  };
}

export function drawSurface(device: Device, scene: Scene, run: InstanceRange, probe?: ProbeUniforms): void {
  const { geometry, material, blended, mirrored } = run.batch;
  const { directional, point } = scene.lighting;
  const { landscape } = engineParts;
  const custom = customCode(scene, material);
  const look = lookOf(run.batch, scene, !!probe || !!material.shader);
  const terrain = geometry.kind === "terrain";
  const parts: Part<SurfaceUniforms>[] = terrain
    ? landscape!.terrainParts(device, scene, geometry, run, look.primitive)
    : meshParts(device, geometry, run, look.primitive);
  const features: (Partial<Bindings<SurfaceUniforms>> | undefined)[] = [
    materialBindings(device, run.batch, look),
    {
      defines: [
        `DIRECTIONAL_LIGHTS ${directional.length}`,
        `EACH_LIGHT(DO) ${[...directional, ...point].map((_, i) => `DO(${i})`).join(" ")}`,
        ...custom.defines,
      ],
    },
    landscape?.airBindings(device, scene),
    terrain ? undefined : landscape?.shadowBindings(device, scene),
    material.shading === "mirror" ? skyBindings(device, scene, material.mirrorLookup === "intersection") : undefined,
    probe && { defines: ["PROBE"], uniforms: probe },
  ];
  const closed = terrain || (geometry.kind === "mesh" && geometry.closed);
  const recede = parts.some(({ lineColor }) => lineColor);

  for (const part of parts) {
    const { drawable, instances, lineColor } = part;
    if (instances.count === 0 || (probe && lineColor)) continue;
    const defines = [...features, part].flatMap((feature) => feature?.defines ?? []);
    const program = programFor<SurfaceUniforms>(device, {
      vertex: "surface.vert",
      fragment: lineColor ? "line.frag" : "surface.frag",
      defines: lineColor ? defines.filter((name) => PLACING.test(name)) : defines,
      extraFiles: custom.extraFiles,
    });
    applyPipeline(device.gl, {
      program,
      depth: part.showsThrough ? "always" : blended ? "test" : "write",
      blend: blended,
      cullBackFaces: closed && !mirrored,
      recede: recede && !lineColor,
    });
    for (const feature of [...features, part]) if (feature?.uniforms) program.set(feature.uniforms);
    if (lineColor) program.set({ lineColor });
    drawInstances(device, drawable, instances);
  }
}
