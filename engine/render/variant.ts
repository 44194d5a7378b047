// Works out the shader variant that draws a batch, so that a surface pays only for the features that it uses.

import { pictureRequest, shadingOf, textureRequest, type MaterialValues } from "../components/material.ts";
import type { Pixels } from "../formats/types.ts";
import type { Geometry, MeshGeometry } from "../geometry/geometry.ts";
import type { Primitive } from "../gl/vertex-array.ts";
import { alphaModeOf } from "../scene/alpha.ts";
import type { Batch } from "../scene/batch.ts";
import { meshOf } from "../scene/geometry.ts";
import { definesFrom, type Frame } from "./frame.ts";
import type { MaterialDefinition, MaterialShader } from "./material.ts";

const FILES = import.meta.glob<MaterialDefinition>("./materials/*.ts", { import: "default", eager: true });
const MATERIALS = new Map(Object.keys(FILES).map((path) => [path.split(/[/.]/).at(-2), FILES[path]]));

export interface ShaderVariant {
  primitive: Primitive;
  /** A lone entity's matrix is a uniform, which spares every vertex three fetches. A terrain's instances are patches. */
  instanced: boolean;
  /** The defines that decide where a vertex goes, and those that decide its colour. */
  geometryDefines: string[];
  shadingDefines: string[];
  shader: MaterialShader;
  vertexColors?: Pixels;
  texture?: Pixels;
}

type ColorSource = { colorBy: MaterialValues["colorBy"]; vertexColors?: Pixels };

const hasNormals = ({ mesh, withNormals }: MeshGeometry) => !!(mesh.normals ?? withNormals);

function colorSource({ assets }: Frame, geometry: Geometry, { colorBy, colors, shading }: MaterialValues): ColorSource {
  if (colorBy === "picture") {
    const vertexColors = colors ? assets.find(pictureRequest(colors)) : undefined;
    return { colorBy: vertexColors ? "picture" : "plain", vertexColors };
  }
  if (colorBy === "landscape" && geometry.kind !== "terrain") return { colorBy: "ramp" };
  if (colorBy !== "vertex" || (geometry.kind === "mesh" && geometry.mesh.colors)) return { colorBy };
  // With no colours of their own, bare points and unlit heights would show no shape.
  if (geometry.kind === "mesh") return { colorBy: hasNormals(geometry) ? "plain" : "jet" };
  if (geometry.kind === "grid" && geometry.colors) return { colorBy: "picture", vertexColors: geometry.colors };
  return { colorBy: shading === "unlit" ? "height" : "plain" };
}

/** The colours of a terrain that its texture covers, as a drape. They show only where it is transparent. */
const GROUND_COLORS = ["landscape", "ramp", "plain"];
const isOpaque = (picture: Pixels) => !picture.covers && alphaModeOf(picture) === "opaque";

/** `allInputs` interpolates every varying, for picking and for custom shaders. */
export function variantOf(
  frame: Frame,
  { geometry, material, entities, alpha, poses, mirrored }: Batch,
  allInputs: boolean,
): ShaderVariant {
  const mesh = geometry.kind === "mesh" ? geometry : undefined;
  const terrain = geometry.kind === "terrain";
  const instanced = (entities.length > 1 || !!poses) && !terrain;
  const primitive = mesh?.mesh.indices.length === 0 ? "points" : material.draw;

  const { textureMode } = material;
  const request = textureRequest(material, meshOf(geometry));
  const texture = request ? frame.assets.find(request) : textureMode === "none" ? undefined : mesh?.mesh.texture;
  const source = colorSource(frame, geometry, material);
  const draped = terrain && texture && textureMode === "modulate" && GROUND_COLORS.includes(source.colorBy);
  const colorBy = draped && isOpaque(texture) ? "plain" : source.colorBy;

  const unlit = colorBy === "normal" || (mesh && (mesh.billboards || !hasNormals(mesh)));
  const define = MATERIALS.get(unlit ? "unlit" : shadingOf(material, geometry))!;
  const shader = define({ frame, material, geometry, primitive });
  const reads = (input: MaterialShader["inputs"][number]) => shader.inputs.includes(input);
  const normal = allInputs || reads("normal") || colorBy === "normal";
  const faceted = normal && primitive === "triangles" && (material.faceted || shader.faceted);

  const geometryDefines = definesFrom({
    GRID: geometry.kind === "grid",
    TERRAIN: terrain,
    INSTANCED: instanced,
    BILLBOARD: mesh?.billboards,
    SPRITE: mesh?.sprite,
    UPRIGHT: mesh?.sprite === "upright",
    POINTS: primitive === "points",
  });
  const shadingDefines = definesFrom({
    PREMULTIPLIED: alpha !== "opaque",
    ALPHA_MASK: texture && alpha === "mask",
    MATERIAL_VERTEX: shader.vertex,
    LINEAR: shader.linear,
    ONE_SIDED: shader.linear && mesh?.closed && !mirrored && alpha !== "mask",
    FACETED: faceted,
    SPECULAR: material.specular > 0,
    GLOW: material.glow > 0,
    HAS_COLOR: instanced || reads("vertexColor") || !["plain", "landscape", "normal"].includes(colorBy),
    HAS_POSITION: allInputs || reads("position") || faceted || frame.lighting.daylight,
    HAS_NORMAL: normal && !faceted && !terrain,
    HAS_LOCAL: allInputs || reads("local") || terrain,
    HAS_UV: allInputs || reads("uv") || texture,
    HAS_HEIGHT: colorBy === "ramp" && (terrain || !reads("vertexColor")),
  });
  shadingDefines.push(`COLOR_${colorBy.toUpperCase()}`);
  if (texture) shadingDefines.push(`TEXTURE_${draped && !isOpaque(texture) ? "DRAPE" : textureMode.toUpperCase()}`);
  return { primitive, instanced, geometryDefines, shadingDefines, shader, vertexColors: source.vertexColors, texture };
}
