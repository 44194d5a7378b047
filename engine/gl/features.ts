// Decides what a material comes to on a given geometry, and the shader defines that say so.

import { pictureRequest, type MaterialValues } from "../components/material.ts";
import type { Assets } from "../core/assets.ts";
import type { Pixels } from "../formats/types.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { Primitive } from "./vertex-arrays.ts";

export interface Look {
  primitive: Primitive;
  defines: string[];
  /** Colours each vertex. */
  colors?: Pixels;
  texture?: Pixels;
}

function coloring(
  geometry: Geometry,
  { colorBy, colors, shading }: MaterialValues,
  assets: Assets,
): { by: string; colors?: Pixels } {
  if (colorBy === "picture") {
    const picture = colors ? assets.find(pictureRequest(colors)) : undefined;
    return { by: picture ? "picture" : "plain", colors: picture };
  }
  if (colorBy !== "vertex") return { by: colorBy };
  // With no colours of their own, unlit heights and bare points would show no shape.
  if (geometry.kind !== "mesh") {
    return { by: geometry.colors ? "picture" : shading === "unlit" ? "height" : "plain", colors: geometry.colors };
  }
  const { mesh } = geometry;
  return { by: mesh.colors ? "vertex" : mesh.normals ? "plain" : "jet" };
}

/** `everything` interpolates every quantity, for the probe and for custom shaders. */
export function lookOf(geometry: Geometry, material: MaterialValues, assets: Assets, everything: boolean): Look {
  const mesh = geometry.kind === "mesh" ? geometry.mesh : undefined;
  const billboards = geometry.kind === "mesh" && geometry.billboards;
  const primitive = mesh?.indices.length === 0 ? "points" : material.draw;
  const faces = primitive === "triangles";
  const { by, colors } = coloring(geometry, material, assets);
  const picture = () => (material.texture ? assets.find(pictureRequest(material.texture)) : mesh?.texture);
  const texture = material.textureMode === "none" ? undefined : picture();

  const unshadable =
    billboards || (mesh && !mesh.normals) || (material.shading === "overhead" && !faces) || by === "normal";
  const shading = unshadable ? "unlit" : material.shading;
  const faceted = faces && (material.faceted || shading === "overhead");
  const perPixel = shading === "phong" || shading === "mirror" || by === "normal" || (faceted && shading === "gouraud");

  const flags = {
    GRID: geometry.kind === "grid",
    BILLBOARD: billboards,
    POINTS: primitive === "points",
    [`COLOR_${by.toUpperCase()}`]: true,
    [`SHADE_${shading.toUpperCase()}`]: true,
    [`TEXTURE_${material.textureMode.toUpperCase()}`]: texture,
    FACETED: faceted && (perPixel || everything),
    SPECULAR: material.specular > 0,
    GLOW: material.glow > 0,
    PIXEL_POSITION: everything || perPixel,
    PIXEL_NORMAL: (everything || perPixel) && !faceted,
    PIXEL_LOCAL: everything || shading === "overhead",
    PIXEL_UV: everything || texture,
    PIXEL_HEIGHT: by === "ramp" && (faceted || shading !== "gouraud"),
  };
  return { primitive, colors, texture, defines: Object.keys(flags).filter((name) => flags[name]) };
}
