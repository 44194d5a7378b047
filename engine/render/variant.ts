// Decides what a material comes to on a given geometry, and the shader defines that say so.

import { pictureRequest, textureRequest, type MaterialValues } from "../components/material.ts";
import type { Assets } from "../core/assets.ts";
import type { Pixels } from "../formats/types.ts";
import type { Geometry, MeshGeometry } from "../geometry/geometry.ts";
import type { Batch } from "../scene/batch.ts";
import { meshOf } from "../scene/geometry.ts";
import type { Scene } from "./frame.ts";
import type { Primitive } from "../gl/vertex-array.ts";

export interface Look {
  primitive: Primitive;
  defines: string[];
  /** Colours each vertex. */
  colors?: Pixels;
  texture?: Pixels;
}

const GROUND_COLORS = ["landscape", "ramp", "plain"];
const opaque = new WeakMap<Pixels, boolean>();

function isOpaque(picture: Pixels): boolean {
  if (picture.covers) return false;
  if (!opaque.has(picture)) {
    let alpha = 3;
    while (alpha < picture.data.length && picture.data[alpha] === 255) alpha += 4;
    opaque.set(picture, alpha >= picture.data.length);
  }
  return opaque.get(picture)!;
}

const hasNormals = ({ mesh, smoothed }: MeshGeometry) => !!(mesh.normals ?? smoothed);

function coloring(
  geometry: Geometry,
  { colorBy, colors, shading }: MaterialValues,
  assets: Assets,
): { by: string; colors?: Pixels } {
  if (colorBy === "picture") {
    const picture = colors ? assets.find(pictureRequest(colors)) : undefined;
    return { by: picture ? "picture" : "plain", colors: picture };
  }
  if (colorBy === "landscape" && geometry.kind !== "terrain") return { by: "ramp" };
  if (colorBy !== "vertex") return { by: colorBy };
  // With no colours of their own, unlit heights and bare points would show no shape.
  if (geometry.kind === "mesh") return { by: geometry.mesh.colors ? "vertex" : hasNormals(geometry) ? "plain" : "jet" };
  if (geometry.kind === "grid" && geometry.colors) return { by: "picture", colors: geometry.colors };
  return { by: shading === "unlit" ? "height" : "plain" };
}

function shadingOf(
  geometry: Geometry,
  { shading, colorBy }: MaterialValues,
  faces: boolean,
): MaterialValues["shading"] {
  const noNormals = geometry.kind === "mesh" && (geometry.billboards || !hasNormals(geometry));
  if (noNormals || (shading === "overhead" && !faces) || colorBy === "normal") return "unlit";
  // A terrain's normals are in a texture, finer than its vertices.
  return shading === "gouraud" && geometry.kind === "terrain" ? "phong" : shading;
}

/** The names of the flags that are set. */
export const definesFrom = (flags: Record<string, unknown>): string[] =>
  Object.keys(flags).filter((name) => flags[name]);

/** A lone entity's matrix is a uniform, which spares every vertex three fetches. A terrain's instances are its patches. */
export const isInstanced = ({ entities, geometry }: Batch): boolean =>
  entities.length > 1 && geometry.kind !== "terrain";

/** `everything` interpolates every quantity, for the probe and for custom shaders. */
export function lookOf(batch: Batch, { assets, lighting }: Scene, everything: boolean): Look {
  const { geometry, material } = batch;
  const instanced = isInstanced(batch);
  const mesh = geometry.kind === "mesh" ? geometry.mesh : undefined;
  const terrain = geometry.kind === "terrain";
  const primitive = mesh?.indices.length === 0 ? "points" : material.draw;
  const faces = primitive === "triangles";
  const request = textureRequest(material, meshOf(geometry));
  const texture = request ? assets.find(request) : material.textureMode === "none" ? undefined : mesh?.texture;
  const { by: beneath, colors } = coloring(geometry, material, assets);
  // A drape covers a terrain's ground colours, which show only where it is transparent.
  const draped = terrain && texture && material.textureMode === "modulate" && GROUND_COLORS.includes(beneath);
  const by = draped && isOpaque(texture) ? "plain" : beneath;

  const shading = shadingOf(geometry, material, faces);
  const faceted = faces && (material.faceted || shading === "overhead");
  const normals =
    everything || shading === "phong" || shading === "mirror" || by === "normal" || (faceted && shading === "gouraud");
  const placeMatters = faceted || shading === "mirror" || material.specular > 0 || lighting.point.length > 0;
  const defines = definesFrom({
    GRID: geometry.kind === "grid",
    TERRAIN: terrain,
    INSTANCED: instanced,
    BILLBOARD: geometry.kind === "mesh" && geometry.billboards,
    POINTS: primitive === "points",
    [`COLOR_${by.toUpperCase()}`]: true,
    [`SHADE_${shading.toUpperCase()}`]: true,
    [draped && !isOpaque(texture) ? "TEXTURE_DRAPE" : `TEXTURE_${material.textureMode.toUpperCase()}`]: texture,
    FACETED: faceted && normals,
    SPECULAR: material.specular > 0,
    GLOW: material.glow > 0,
    PIXEL_COLOR: instanced || shading === "gouraud" || !["plain", "landscape", "normal"].includes(by),
    PIXEL_POSITION: everything || lighting.daylight || (normals && placeMatters),
    PIXEL_NORMAL: normals && !faceted && !terrain,
    PIXEL_LOCAL: everything || terrain || shading === "overhead",
    PIXEL_UV: everything || texture,
    PIXEL_HEIGHT: by === "ramp" && (faceted || shading !== "gouraud"),
  });
  return { primitive, colors, texture, defines };
}
