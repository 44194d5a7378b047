// Draws instances of a batch with shaders/surface.vert and surface.frag, into which its material's GLSL is included.

import "./shaders.ts";
import { unknownName } from "../core/validation.ts";
import { rampPicture } from "../geometry/ramp.ts";
import { draw } from "../gl/draw.ts";
import type { Uniforms } from "../gl/program.ts";
import type { Batch } from "../scene/batch.ts";
import type { InstanceRange } from "../scene/culling.ts";
import { canCullBackFaces } from "./back-faces.ts";
import { colorTexture, decodeColor, srgbToLinear } from "./color.ts";
import { definesFrom, type Bindings, type Frame, type SubDraw } from "./frame.ts";
import { withLights } from "./lights.ts";
import { matrixTexture } from "./matrix-texture.ts";
import { meshDraws } from "./mesh-draws.ts";
import { variantOf, type ShaderVariant } from "./variant.ts";

/** How a pass draws surfaces other than as they look. Line overlays are then left out. */
export interface DrawOverride extends Bindings {
  /** Replaces the material, and receives no varyings. For depth alone it is "solid.frag". */
  fragment?: string;
  /** Replace surface.vert, and the draws that it would make. */
  vertex?: string;
  draws?: SubDraw[];
}

function batchUniforms(frame: Frame, batch: Batch, variant: ShaderVariant): Uniforms {
  const { geometry, material } = batch;
  const { texture, vertexColors, instanced, shadingDefines } = variant;
  const { scale, exponent, pointSize, specular, shininess, glow, textureWindow, parameters } = material;
  const { model, tint } = batch.instance(0);
  const rgb = tint.slice(0, 3);
  const ramp = shadingDefines.includes("COLOR_RAMP") ? rampPicture(material.ramp) : undefined;
  const repeat = geometry.lattice || (geometry.kind === "mesh" && geometry.sprite) ? undefined : "st";
  const premultiply = batch.alpha !== "opaque";
  // prettier-ignore
  return {
    scale, exponent, pointSize, specular, shininess, glow, textureWindow, parameters, model,
    firstInstance: 0,
    mode: Number(material.smooth),
    tint: [...(variant.shader.linear ? rgb.map(srgbToLinear) : decodeColor(frame, rgb)), tint[3]],
    matrices: instanced ? matrixTexture(frame.device, batch.worldMatrices) : undefined,
    geometryScale: geometry.scale,
    geometryOffset: geometry.offset,
    boxMin: geometry.min,
    boxMax: geometry.max,
    baseColorMap: texture && colorTexture(frame, [texture], { filter: material.textureFilter, repeat, premultiply }),
    pictureSize: texture ? [texture.width, texture.height] : [1, 1],
    drapeBounds: texture?.covers ?? [0, 0, 1, 1],
    vertexColorMap: vertexColors && colorTexture(frame, [vertexColors], { filter: "linear" }),
    rampMap: ramp && colorTexture(frame, [ramp], { filter: "linear" }),
  };
}

function customShader({ customShaders }: Frame, name: string) {
  if (!name || Object.hasOwn(customShaders, name)) return customShaders[name] ?? {};
  throw new Error(unknownName("shader", name, Object.keys(customShaders)));
}

function subDrawsOf(frame: Frame, range: InstanceRange, variant: ShaderVariant): SubDraw[] | undefined {
  const { geometry } = range.batch;
  if (geometry.kind === "terrain") return frame.landscape?.terrainDraws(frame, geometry, range, variant);
  if (geometry.kind === "grid" || !geometry.mesh.model)
    return frame.subdividedDraws?.(frame, range, variant) ?? meshDraws(frame.device, geometry, range, variant);
  return frame.models?.modelDraws(frame, geometry, geometry.mesh.model, range, variant);
}

/**
 * A range with no instances draws nothing, but keeps the batch's GPU resources from being freed. A model may have both
 * opaque and blended parts, and `blended` picks between them.
 */
export function drawBatch(frame: Frame, range: InstanceRange, override?: DrawOverride, blended = false): void {
  const { device, landscape } = frame;
  const { geometry, material, mirrored, alpha } = range.batch;
  const { vertex = "", fragment = "" } = customShader(frame, material.shader);
  const variant = variantOf(frame, range.batch, !!override || !!material.shader);
  const { shader } = variant;
  const terrain = geometry.kind === "terrain";
  const lit = terrain || shader.inputs.includes("lights");
  frame.animated ||= !!material.shader || shader.inputs.includes("time");

  const draws = override?.draws ?? subDrawsOf(frame, range, variant);
  const placing: Bindings = {
    defines: [...variant.geometryDefines, ...definesFrom({ CUSTOM_VERTEX: vertex })],
    uniforms: batchUniforms(frame, range.batch, variant),
  };
  const shading = [
    { defines: [...variant.shadingDefines, ...definesFrom({ CUSTOM_FRAGMENT: fragment })] },
    ...frame.bindings,
    lit && !terrain ? landscape?.terrainShadowBindings(frame) : undefined,
    shader,
  ];
  const chunks = {
    "custom vertex": vertex,
    "custom fragment": fragment,
    "material vertex": shader.vertex ?? "",
    "material fragment": shader.fragment,
  };

  const cullBackFaces = range.count > 0 && canCullBackFaces(range.batch, frame.view);
  for (const subDraw of draws ?? []) {
    const { instances, lineColor, lineOpacity = 1, alwaysOnTop } = subDraw;
    if ((instances.count === 0 && !device.dryRun) || (override && lineColor)) continue;
    if (blended !== (range.batch.blended || subDraw.alpha === "blend")) continue;
    // Only its material knows where a cutout has holes.
    const depthOnly = override?.fragment && subDraw.alpha === "mask" ? { defines: ["DEPTH_ONLY"] } : undefined;
    const unshaded = lineColor ? "solid.frag" : depthOnly ? undefined : override?.fragment;
    const bindings: (Bindings | undefined)[] = [placing, ...(unshaded ? [] : shading), subDraw, override, depthOnly];
    const defines: string[] = [];
    for (const each of bindings) if (each?.defines) defines.push(...each.defines);
    const program = {
      vertex: override?.vertex ?? "surface.vert",
      fragment: unshaded ?? "surface.frag",
      defines,
      chunks,
    };
    draw(device, {
      program: lit && !unshaded ? withLights(device, frame.lighting, program) : program,
      uniforms: [...bindings.map((each) => each?.uniforms), { solidColor: lineColor && [...lineColor, lineOpacity] }],
      vertices: subDraw,
      depth: alwaysOnTop ? "always" : blended ? "test" : "write",
      blend: blended || lineOpacity < 1,
      alphaToCoverage: alpha === "mask" && !blended && !override,
      cullBackFaces: cullBackFaces || (subDraw.singleSided && !mirrored),
      polygonOffset: !lineColor && draws?.some((other) => other.lineColor),
    });
  }
}
