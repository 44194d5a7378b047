// Deferred terrain shading, for software renderers. They shade hidden fragments in full, and multisampling triples the
// cost of small triangles. So the terrain is drawn as depth alone, each pixel is shaded once from that depth, and
// silhouettes are smoothed afterwards. The result, colour and depth, is copied to the frame's target for later passes.

import { mat4, vec4 } from "gl-matrix";
import { isMultisampled, isSoftware } from "../../gl/capabilities.ts";
import type { Device } from "../../gl/device.ts";
import { draw } from "../../gl/draw.ts";
import { beginRenderPass, createRenderTarget, type RenderTarget } from "../../gl/render-target.ts";
import { createVertexArray } from "../../gl/vertex-array.ts";
import type { Batch } from "../../scene/batch.ts";
import { drawBatch } from "../draw-batch.ts";
import type { Frame } from "../frame.ts";
import { skyPass } from "../passes/sky.ts";
import { variantOf } from "../variant.ts";
import { writeViewBlock } from "../view-block.ts";
import { screenBands } from "./screen-bands.ts";
import { terrainDraws } from "./terrain-draws.ts";

/** Rows of depth for each row of pixels. A terrain's silhouettes run mostly across the screen, so rows are enough. */
const DEPTH_ROWS = 4;
/** Sky and cloud are soft, so they are drawn at about this many pixels along the shorter side. Waves need more. */
const [CLOUD_PIXELS, SEA_PIXELS] = [240, 360];

/** Whether everything that shades the batch can be worked out from a pixel's position. */
function canDefer(frame: Frame, batch: Batch): boolean {
  const { material, entities, blended, mirrored, alpha } = batch;
  if (entities.length > 1 || blended || mirrored || alpha !== "opaque" || material.wire || material.shader)
    return false;
  const { primitive, shadingDefines } = variantOf(frame, batch, false);
  const has = (define: string) => shadingDefines.includes(define);
  const perVertex = has("MATERIAL_VERTEX") || (has("HAS_COLOR") && !has("COLOR_RAMP"));
  return primitive === "triangles" && !perVertex && !has("FACETED");
}

const scratchTarget = ({ device, assets }: Frame, name: string, width: number, height: number) =>
  device.cached(assets, `${name} ${width} ${height}`, (scope) =>
    createRenderTarget(scope, { width, height, ...(name === "depth" ? { colors: [] } : { depth: false }) }),
  );

/** What lies behind the terrain: the sky, or one texel of the background colour. */
function drawBackdrop(frame: Frame): RenderTarget {
  const { device, sky, lighting, terrain, background } = frame;
  const { width, height } = frame.view.viewport;
  const pixels = terrain?.coastal ? SEA_PIXELS : CLOUD_PIXELS;
  const reduction = !sky ? width * height : lighting.daylight ? Math.max(1, Math.min(width, height) / pixels) : 1;
  const target = scratchTarget(frame, "backdrop", Math.ceil(width / reduction), Math.ceil(height / reduction));
  beginRenderPass(device, target, {}, background);
  skyPass(frame);
  return target;
}

const quad = (device: Device) =>
  device.cached(device, "quad", (scope) => {
    const buffer = scope.buffer(Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1));
    return createVertexArray(scope, [{ location: 0, buffer, size: 2 }], "triangles", Uint32Array.of(0, 1, 2, 2, 1, 3));
  });

/** The factors in `distance = 1 / (a * depth + b)`, where the distance is along the view's axis. */
function depthToDistance({ view: { viewProjection, eye, back } }: Frame): number[] {
  const atEye = vec4.transformMat4([], [...eye, 1], viewProjection)[2];
  const perUnit = -vec4.transformMat4([], [...back, 0], viewProjection)[2];
  return [2 / atEye, -(1 + perUnit) / atEye];
}

/** Draws the largest terrain and the backdrop off screen, if that is quicker here, and sets `frame.deferred`. */
export function deferredTerrainPass(frame: Frame): void {
  const { device, terrain, view, target } = frame;
  const [batch, twin] = frame.batches.filter(({ geometry }) => geometry === terrain?.geometry);
  if (!terrain || twin || !view.perspective || !isSoftware(device) || !canDefer(frame, batch)) return;
  const { x, y, width, height } = view.viewport;
  const rows = isMultisampled(device, target)
    ? Math.min(DEPTH_ROWS, Math.floor(device.maxTextureSide / height) || 1)
    : 1;
  writeViewBlock(frame);
  const range = { batch, instances: batch.instances, count: 1 };
  const [ground, walls] = terrainDraws(frame, terrain.geometry, range, variantOf(frame, batch, false));
  const backdrop = drawBackdrop(frame);

  const depth = scratchTarget(frame, "depth", height * rows, width);
  const latticeToClip = mat4.multiply([], view.viewProjection, terrain.toWorld);
  const defines = [...ground.defines!, `DEPTH_ROWS ${rows}`];
  beginRenderPass(device, depth, {});
  draw(device, {
    program: { vertex: "terrain-depth.vert", fragment: "terrain-depth.frag", defines },
    uniforms: [ground.uniforms, { latticeToClip, boxMax: terrain.geometry.max }],
    vertices: ground,
    cullBackFaces: true,
  });

  const shaded = scratchTarget(frame, "shaded", width, height);
  const uniforms = {
    depthMap: { texture: depth.depth!, filter: "nearest" },
    backdropMap: { texture: backdrop.colors![0]!, filter: "linear" },
    shadedMap: { texture: shaded.colors![0]!, filter: "linear" },
    depthToDistance: depthToDistance(frame),
    worldToLattice: terrain.toLattice,
    viewport: [x, y, width, height],
  } as const;
  const instances = screenBands(terrain, latticeToClip, ground.instances, 4 / Math.min(width, height));
  const { triangles } = device;
  beginRenderPass(device, shaded, {}, [0, 0, 0]);
  drawBatch(frame, range, {
    vertex: "deferred.vert",
    draws: [{ ...ground, vertexArray: quad(device), instances }],
    defines: ["DEFERRED", `DEPTH_ROWS ${rows}`],
    uniforms,
  });
  device.triangles = triangles;

  const program = { vertex: "resolve.vert", fragment: "resolve.frag", defines: [`DEPTH_ROWS ${rows}`] };
  frame.deferred = {
    geometry: terrain.geometry,
    remaining: walls ? [walls] : [],
    resolve: () => draw(device, { program, uniforms: [uniforms], vertices: 3, depth: "always" }),
  };
}
