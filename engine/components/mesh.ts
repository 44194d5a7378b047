import * as v from "valibot";
import { filesOf, type AssetRequest } from "../core/assets.ts";
import { component, type Component, type ValuesOf } from "../core/component.ts";
import { fieldGroup, is } from "../core/field-groups.ts";
import { field } from "../core/fields.ts";
import { oneOf, shape } from "../core/validation.ts";
import type { Corrections } from "../formats/types.ts";
import { UNIT_NAMES } from "../formats/units.ts";

const positive = v.pipe(v.number(), v.gtValue(0, "Expected a number above 0."));

export const crsSchema = v.pipe(
  v.string(),
  v.regex(/^(EPSG:\d+|degrees|metres|feet)$/, "expected a code such as EPSG:32610, or degrees, metres or feet"),
);

const correctionsSchema: v.GenericSchema<Corrections> = shape({
  encoding: v.optional(oneOf(["luma", "terrain-rgb", "terrarium"])),
  units: v.optional(oneOf(UNIT_NAMES)),
  crs: v.optional(crsSchema),
  base: v.optional(v.number()),
  step: v.optional(positive),
  cellSize: v.optional(v.strictTuple([positive, positive])),
  noData: v.optional(v.union([v.number(), v.literal("none")])),
  width: v.optional(v.pipe(positive, v.integer("Expected a whole number."))),
  sample: v.optional(oneOf(["uint8", "uint16", "int16", "float32"])),
  byteOrder: v.optional(oneOf(["little", "big"])),
  firstRow: v.optional(oneOf(["north", "south"])),
  labels: v.optional(oneOf(["none", "row", "column", "both"])),
  decimal: v.optional(oneOf([".", ","])),
});

const fields = {
  shape: field.choice(
    ["box", "sphere", "plane", "cylinder", "cone", "torus", "puffs", "sprite", "model", "grid", "bezier", "terrain"],
    "A built-in shape, or how `source` is drawn: a mesh file as a `model`; heights as a `grid` with one vertex a sample, as `bezier` patches, or as a `terrain` whose detail follows the view.",
  ),
  visible: field.toggle(true, "Whether it is drawn."),
  size: field.number(
    0,
    "Centres the shape and scales it: the longer side of a grid or terrain, the edge of a built-in shape, or the diameter of the sphere around a model or patches. 0 keeps the data's own units.",
    { min: 0 },
  ),
  ...fieldGroup("File", [is("Mesh.shape", "model", "grid", "bezier", "terrain")], {
    source: field.files("The mesh or heights. A list of elevation tiles becomes one terrain."),
    assume: field.data(correctionsSchema, {}, "Corrections to what the load report says was assumed about `source`."),
  }),
  ...fieldGroup("Heights", [is("Mesh.shape", "grid", "bezier", "terrain")], {
    relief: field.number(
      0.12,
      "The full range of heights as a fraction of the longer side, where the file does not give true proportions.",
      { min: 0.0001, max: 10, range: [0.01, 0.5] },
    ),
    leastRelief: field.number(0, "Exaggerates flatter data up to this relief.", { min: 0, max: 10, range: [0, 0.2] }),
  }),
  ...fieldGroup("Terrain", [is("Mesh.shape", "terrain")], {
    steepness: field.number(
      0,
      "Sets a terrain's relief from its slopes instead: its steep slopes (the 96th percentile) get this rise over run. True proportions are never flattened. 0 is off.",
      { min: 0, max: 10, range: [0, 2] },
    ),
    refine: field.toggle(
      false,
      "Smooths the steps out of a terrain's whole-number heights, and subdivides small data. 8-bit heights are always smoothed.",
    ),
    tolerance: field.number(0.7, "The screen-space error that the level of detail may have, as a root mean square.", {
      min: 0.01,
      max: 100,
      range: [0.1, 3],
      unit: "px",
    }),
    walls: field.toggle(true, "Closes a terrain's sides and bottom. Without them it is seen only from above."),
  }),
  ...fieldGroup("Grid", [is("Mesh.shape", "grid")], {
    resolution: field.number(0, "Samples on the longer side. 0 keeps all.", { min: 0, max: 2048, integer: true }),
  }),
  ...fieldGroup("Bezier patches", [is("Mesh.shape", "bezier")], {
    tessellation: field.number(8, "Cells along a patch's side.", { min: 1, max: 128, range: [1, 32], integer: true }),
    analyticNormals: field.toggle(false, "Takes Bezier normals from the derivatives instead of averaging the faces."),
    roughness: field.number(0, "The largest random height offset, in cells.", { min: 0, max: 10, range: [0, 1] }),
  }),
  ...fieldGroup("Randomness", [is("Mesh.shape", "bezier", "puffs")], {
    seed: field.number(1, "Seeds roughness or puffs.", { min: 0, max: 2 ** 31, range: [0, 100], integer: true }),
  }),
  ...fieldGroup("Model", [is("Mesh.shape", "model")], {
    creaseAngle: field.number(40, "Edges that are sharper than this stay sharp.", { min: 0, max: 180, unit: "°" }),
  }),
  ...fieldGroup("Round shapes", [is("Mesh.shape", "sphere", "cylinder", "cone", "torus")], {
    detail: field.number(32, "Segments around a round shape.", { min: 3, max: 512, range: [3, 96], integer: true }),
  }),
  ...fieldGroup("Sprite", [is("Mesh.shape", "sprite")], {
    upright: field.toggle(false, "A sprite's picture faces the camera. An upright one stands on its origin."),
  }),
  ...fieldGroup("Torus", [is("Mesh.shape", "torus")], {
    thickness: field.number(0.25, "The tube's radius over the outer radius.", { min: 0.001, max: 0.5 }),
  }),
};

export type MeshValues = ValuesOf<Component<typeof fields>>;

/** The most samples a side for each way of drawing heights. A terrain takes a whole USGS tile, if the device can. */
const MAX_SIDE = { grid: 2048, bezier: 512, terrain: 11_000 };

export function sourceRequest({ shape, source, assume }: MeshValues): AssetRequest<"mesh" | "heights"> | undefined {
  if (!source) return undefined;
  if (shape === "model") return { ...filesOf(source), as: "mesh" };
  if (shape !== "grid" && shape !== "bezier" && shape !== "terrain") return undefined;
  return { ...filesOf(source), as: "heights", corrections: assume, maxSide: MAX_SIDE[shape] };
}

export const Mesh = component("Mesh", "The shape that an entity draws.", fields, (mesh) => {
  const request = sourceRequest(mesh);
  return request ? [request] : [];
});
