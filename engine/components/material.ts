import * as v from "valibot";
import { filesOf, type AssetRequest } from "../core/assets.ts";
import { component, type ValuesOf } from "../core/component.ts";
import { fieldGroup, is } from "../core/field-groups.ts";
import { colorSchema, field } from "../core/fields.ts";
import { oneOf, shape } from "../core/validation.ts";
import type { Corrections } from "../formats/types.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { crsSchema, Mesh, sourceRequest, type MeshValues } from "./mesh.ts";

/** Each is a file in render/materials/. */
const MATERIALS = ["pbr", "phong", "gouraud", "overhead", "mirror", "unlit"] as const;

const band = v.pipe(v.number(), v.integer(), v.minValue(1));

const textureCorrectionsSchema: v.GenericSchema<Corrections> = shape({
  bands: v.optional(v.strictTuple([band, band, band], "Expected the numbers of the red, green and blue bands.")),
  stretch: v.optional(
    v.pipe(
      v.array(v.number()),
      v.check(
        (ends) => [2, 6].includes(ends.length) && ends.every((end, i) => i % 2 === 0 || end > ends[i - 1]),
        "Expected a low and a high value, or three such pairs.",
      ),
    ),
  ),
  crs: v.optional(crsSchema),
  fit: v.optional(oneOf(["coordinates", "stretch"])),
});

const rampSchema = v.pipe(
  v.array(v.strictTuple([v.number(), colorSchema], "Expected [height, colour].")),
  v.minLength(1),
);

// Twenty doublings or halvings for the scale and six for the exponent, so that neither reaches 0 or infinity.
const SCALE_LIMITS = { min: 2 ** -20, max: 2 ** 20 };
const EXPONENT_LIMITS = { min: 2 ** -6, max: 2 ** 6 };

export const pictureRequest = (source: string): AssetRequest<"picture"> => ({ source, as: "picture" });

type TextureValues = { texture: string | readonly string[]; textureMode: string; colorBy: string; assume: Corrections };

/** On a grid or a terrain, the texture is a drape over the mesh's heights. */
export function textureRequest(
  { texture, textureMode, colorBy, assume }: TextureValues,
  mesh?: MeshValues,
): AssetRequest<"picture"> | undefined {
  if (!texture || textureMode === "none") return undefined;
  const heights = mesh && ["grid", "terrain"].includes(mesh.shape) ? sourceRequest(mesh) : undefined;
  const hasGround =
    mesh?.shape === "terrain" && textureMode === "modulate" && ["landscape", "ramp", "plain"].includes(colorBy);
  const onto = heights && { ...heights, as: "heights" as const, hasGround };
  return { ...filesOf(texture), as: "picture", corrections: assume, onto };
}

export const Material = component(
  "Material",
  "How a mesh is coloured and lit. Entities whose meshes and materials differ only in `color` and `opacity` are one draw.",
  {
    color: field.color("#ffffff", "Multiplies every other colour."),
    opacity: field.number(1, "Below 1 the surface is blended, back to front, and writes no depth.", { min: 0, max: 1 }),
    colorBy: field.choice(
      ["vertex", "plain", "height", "jet", "ramp", "picture", "normal", "landscape"],
      "Where colours come from: the data's own, none, height as grey, as Jet or through `ramp`, the picture in `colors`, the normal, or on a terrain its `palette` by height and slope.",
    ),
    shading: field.choice(
      ["auto", ...MATERIALS],
      "The response to light. `auto` is `pbr` for a glTF or once `metallic` or `roughness` is set, and otherwise `phong`. `pbr` is physically based, `phong` lights each pixel and `gouraud` each vertex, `overhead` shades each triangle by how level it is, and `mirror` reflects the Sky.",
    ),
    faceted: field.toggle(false, "Uses each triangle's own normal."),
    metallic: field.number(0, "For `pbr`, from paint at 0 to metal at 1. A glTF has its own.", { min: 0, max: 1 }),
    roughness: field.number(0.5, "For `pbr`, from polished at 0 to matt at 1. A glTF has its own.", { min: 0, max: 1 }),
    specular: field.number(0, "Strength of highlights.", { min: 0, max: 10, range: [0, 1] }),
    shininess: field.number(40, "Higher gives tighter highlights.", { min: 1, max: 10000, range: [1, 256] }),
    glow: field.number(0, "Emitted light, in the surface's own colour.", { min: 0, max: 100, range: [0, 2] }),
    castShadow: field.toggle(true, "Whether a mesh casts a shadow. A blended one never does."),
    ...fieldGroup("Ramp", [is("Material.colorBy", "ramp")], {
      ramp: field.data(
        rampSchema,
        [
          [0, "#000000"],
          [1, "#ffffff"],
        ],
        "`[height, colour]` stops, from the lowest point at 0 to the highest at 1.",
      ),
    }),
    ...fieldGroup("Vertex colours", [is("Material.colorBy", "picture")], {
      colors: field.file("A picture that colours each vertex."),
    }),
    ...fieldGroup("Overhead shading", [is("Material.shading", "overhead")], {
      heightFactor: field.number(1, "Steepens slopes for shading only.", { min: 0, max: 1000, range: [1, 40] }),
    }),
    ...fieldGroup("Mirror", [is("Material.shading", "mirror")], {
      mirrorLookup: field.choice(
        ["intersection", "direction"],
        "Intersects the reflected ray with the Sky's cube, or uses its direction alone.",
      ),
    }),
    ...fieldGroup("Texture", [], {
      texture: field.files(
        "A picture laid over the surface. Without one, a model's own is used. On a terrain it covers the `landscape` or `ramp` colours, which show where it is absent or transparent. On heights it may be a list, and a picture with coordinates is reprojected to its place.",
      ),
      assume: field.data(textureCorrectionsSchema, {}, "Corrections to the load report's assumptions about `texture`."),
      textureMode: field.choice(
        ["modulate", "replace", "none"],
        "Multiplies the texel by colour and shade, shows it alone, or leaves it out.",
      ),
      textureFilter: field.choice(["mipmap", "linear", "nearest"], "How texels are blended."),
      textureWindow: field.vec4(
        [0, 0, 1, 1],
        "The part of the texture in use: s and t at the south-west corner, then at the north-east.",
      ),
    }),
    ...fieldGroup("Lines and points", [], {
      draw: field.choice(["triangles", "lines", "points"], "The primitive."),
      pointSize: field.number(2, "Point width in a frame 720 high.", { min: 0.1, max: 64, range: [1, 8], unit: "px" }),
      wire: field.toggle(false, "Draws the mesh's lines over its faces."),
      wireColor: field.color("#10151c", "The colour of those lines."),
      wireOpacity: field.number(1, "Their opacity.", { min: 0, max: 1 }),
      showNormals: field.toggle(false, "Draws vertex normals, except on a grid or a terrain."),
    }),
    ...fieldGroup("Bezier guides", [is("Mesh.shape", "bezier")], {
      showControlNet: field.toggle(false, "Draws the control points of Bezier patches, joined."),
      showPatchBorders: field.toggle(false, "Draws the borders of Bezier patches."),
    }),
    ...fieldGroup("Smoothing", [is("Mesh.shape", "grid")], {
      smooth: field.toggle(false, "Averages each vertex with its four neighbours, before `exponent` and `scale`."),
      scale: field.number(1, "Multiplies smoothed heights.", { ...SCALE_LIMITS, range: [0.125, 4] }),
      exponent: field.number(1, "Raises smoothed heights to this power.", { ...EXPONENT_LIMITS, range: [0.125, 4] }),
    }),
    ...fieldGroup("Terrain surface", [is("Mesh.shape", "terrain")], {
      palette: field.choice(
        ["auto", "alpine", "hills", "desert", "island"],
        "A landscape's ground and water colours. `auto` goes by the climate and altitude of a terrain with coordinates, and otherwise by its relief and its sea.",
      ),
      occlusion: field.number(0, "The strength of ambient occlusion.", { min: 0, max: 2 }),
      water: field.choice(
        ["none", "sea", "level"],
        "Floods a terrain to the sea level that its data shows, if any, or to `waterLevel`.",
      ),
      waterLevel: field.number(0.1, "From the lowest point at 0 to the highest at 1.", { min: 0, max: 1 }),
      contours: field.toggle(false, "Draws a terrain's contour lines, with every fifth heavier."),
      contourInterval: field.number(0, "Their spacing, in the file's values. 0 picks a round number.", { min: 0 }),
    }),
    ...fieldGroup("Ground cover", [is("Mesh.shape", "terrain"), is("Material.colorBy", "landscape")], {
      snow: field.number(0, "Lowers the snow line by this part of the relief.", { min: -3, max: 3, range: [-0.5, 1] }),
      forest: field.number(0.6, "How much of a landscape below its tree line is wooded.", { min: 0, max: 1 }),
    }),
    ...fieldGroup("Custom shader", [], {
      shader: field.text("", "The name of a custom shader that the game registered."),
      parameters: field.vec4([0, 0, 0, 0], "Passed to shaders as `parameters`."),
    }),
  },
  (material, mesh) => {
    const { colors, colorBy } = material;
    const texture = textureRequest(material, mesh as MeshValues | undefined);
    return [...(texture ? [texture] : []), ...(colors && colorBy === "picture" ? [pictureRequest(colors)] : [])];
  },
  Mesh,
);

export type MaterialValues = ValuesOf<typeof Material>;

/** The material that draws a surface, with `auto` resolved. Terrain is never physically based. */
export function shadingOf({ shading, metallic, roughness, specular, textureMode }: MaterialValues, geometry: Geometry) {
  if (shading !== "auto" && shading !== "pbr") return shading;
  const authored = geometry.kind === "mesh" && geometry.mesh.model?.physical && specular === 0;
  const wanted = shading === "pbr" || authored || metallic > 0 || roughness !== Material.defaults.roughness;
  return wanted && geometry.kind !== "terrain" && textureMode !== "replace" ? "pbr" : "phong";
}

/** A grid height after `exponent` and `scale`. Both are monotonic, so this also bounds the smoothed surface. */
export function displacedHeight({ smooth, scale, exponent }: MaterialValues, height: number): number {
  return smooth ? scale * height ** exponent : height;
}
