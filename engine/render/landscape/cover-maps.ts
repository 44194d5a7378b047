// Bakes the part of a landscape's ground cover that is no finer than its data. See shaders/landscape/cover-bake.frag.

import { latticeTriangles } from "../../geometry/lattice.ts";
import { bake } from "../../gl/bake.ts";
import type { Scope } from "../../gl/device.ts";
import { draw } from "../../gl/draw.ts";
import type { Uniforms } from "../../gl/program.ts";
import { Texture } from "../../gl/texture.ts";
import { createVertexArray } from "../../gl/vertex-array.ts";
import { groundCoverOf, type GroundCover } from "../../terrain/ground-cover.ts";
import type { PlacedTerrain } from "../../terrain/placed-terrain.ts";
import { decodeColor } from "../color.ts";
import type { Frame } from "../frame.ts";
import { DETAIL_SIDE, detailMapUniforms, TREES_ACROSS } from "./detail-maps.ts";
import { NOISE_SIDE } from "./noise.ts";

/** Texels along the longer side. Between these, there is one for each sample. */
const [MIN_SIDE, MAX_SIDE] = [1024, 2048];
/** Metres across a field, and the fewest texels that show one. */
const [FIELD_SIZE, MIN_FIELD_TEXELS] = [350, 5];
/** Metres between trees, and the most of them along a cell of the file. */
const [TREE_SPACING, TREES_PER_CELL] = [7, 5];
/** Repeats of the rock map for each of the canopy map. */
const ROCK_TILES = 0.37;

export const COVER_BAKE = { vertex: "cover-bake.vert", fragment: "cover-bake.frag" };

/** A grid with a palette at each vertex, which the rasteriser interpolates. Locations match cover-bake.vert. */
function paletteMesh(scope: Scope, frame: Frame, { palettes, side }: GroundCover) {
  const vertices = palettes.flatMap(({ colors, forestLine, treeLine, snowLine, ...traits }, at) => {
    const [lowland, grass, upland, rock] = [0, 1, 3, 4].map((i) => decodeColor(frame, colors.slice(3 * i, 3 * i + 3)));
    const { woods, copses, bare, fields, strata } = traits;
    const corner = [(at % side) / (side - 1), Math.floor(at / side) / (side - 1)];
    // prettier-ignore
    return [[...corner, fields, strata], [...lowland, forestLine], [...grass, treeLine], [...upland, snowLine], [...rock, bare], [woods, copses, 0, 0]];
  });
  const attributes = [0, 1, 2, 3, 4, 5].map((location) => {
    const buffer = scope.buffer(new Float32Array(vertices.filter((_, i) => i % 6 === location).flat()));
    return { location, size: 4, buffer };
  });
  return createVertexArray(scope, attributes, "triangles", latticeTriangles(side, side));
}

/** Binds shaders/landscape/cover.glsl. `uniforms` are the terrain's own, of which the bake reads the heights, normals, occlusion and noise. */
export function coverUniforms(frame: Frame, terrain: PlacedTerrain, uniforms: Uniforms): Uniforms {
  const { device, lighting } = frame;
  const { geometry, material, water } = terrain;
  const { lattice, metresPerCell, max, aspect } = geometry;
  const longer = Math.max(lattice.columns, lattice.rows);
  const side = Math.max(MIN_SIDE, Math.min(MAX_SIDE, longer));
  const cells = Math.max(max[0], max[2] * aspect);
  const key = ["cover", material.palette, material.snow, material.forest, water, !!lighting.daylight].join();
  const [coverColorMap, coverShapeMap] = device.cached(lattice, key, (scope) => {
    const [width, height] = [lattice.columns, lattice.rows].map((samples) => Math.ceil((samples * side) / longer));
    const textures = [0, 1].map(() => new Texture(scope, { format: "RGBA8", width, height, levels: "generated" }));
    const cover = groundCoverOf(geometry, material);
    const metres = (metresPerCell ?? 0) * cells;
    const own = {
      boxMax: max,
      snowOffset: material.snow,
      forestDensity: material.forest,
      ruggedness: cover.ruggedness,
      fieldsAcross: Math.min(metres / FIELD_SIZE, side / MIN_FIELD_TEXELS),
    };
    const instances = { data: new Float32Array(), stride: 0, count: 1 };
    const vertices = { vertexArray: paletteMesh(scope, frame, cover), instances };
    bake(device, scope, textures, () => draw(device, { program: COVER_BAKE, uniforms: [uniforms, own], vertices }));
    return textures.map((texture) => ({ texture, filter: "mipmap" }) as const);
  });
  // Trees are life size where the data is fine enough to be seen that close, and otherwise stand for clumps.
  const treeSpacing = Math.max((lattice.subdivision ?? 1) / TREES_PER_CELL, TREE_SPACING / (metresPerCell ?? Infinity));
  const canopyTiles = cells / (treeSpacing * TREES_ACROSS);
  const detailTiles = [canopyTiles, ROCK_TILES * canopyTiles];
  const texelsAcross = [side, 53 * NOISE_SIDE, ...detailTiles.map((tiles) => tiles * DETAIL_SIDE)];
  const coverLods = texelsAcross.map((texels) => Math.log2(texels / cells));
  return { coverColorMap, coverShapeMap, coverLods, detailTiles, ...detailMapUniforms(device) };
}
