// The materials of an OBJ, from its MTL files. A mesh is still worth showing when these cannot be found.
import { DEFAULT_MATERIAL, type ModelMaterial, type TextureMap } from "../model.ts";
import type { Assumption, Pixels, Source } from "../types.ts";
import { libraryNames, parseMap } from "./mtl-names.ts";
import { loadTexture, readSibling } from "./siblings.ts";

/** An OBJ's faces have no agreed winding. */
const PLAIN: ModelMaterial = { ...DEFAULT_MATERIAL, metallic: 0, roughness: 0.5, doubleSided: true };

function mapOf(pixels: Pixels, { s = [], o = [], clamp }: ReturnType<typeof parseMap>["options"]): TextureMap {
  const [[across = 1, up = 1], [right = 0, above = 0]] = [s.map(Number), o.map(Number)];
  const wrap = clamp?.[0] === "on" ? "clamp" : "repeat";
  const transform: TextureMap["transform"] = [across, 0, right, 0, up, above];
  return { pixels, set: 0, transform, wrap: [wrap, wrap], minify: "mipmap", magnify: "linear" };
}

/** The default material, then one for each of `names` if any library could be read. */
export async function loadMaterials(
  libraries: string[],
  names: string[],
  source: Source,
  assumptions: Assumption[],
): Promise<ModelMaterial[]> {
  const blocks = new Map<string, { statements: string; folder: string }>();
  for (const library of new Set(names.length > 0 ? libraries.flatMap(libraryNames) : [])) {
    try {
      const text = new TextDecoder().decode(await readSibling(source, library));
      for (const statements of text.split(/^[ \t]*newmtl[ \t]+/m).slice(1)) {
        blocks.set(/.*/.exec(statements)![0].trim(), { statements, folder: library.replace(/[^/]*$/, "") });
      }
    } catch (error) {
      assumptions.push({ text: `Materials are left out: ${(error as Error).message}.`, used: {} });
    }
  }

  const materials = [PLAIN];
  const pictures = new Map<string, Pixels | undefined>();
  const ignored = new Set<string>();
  for (const name of blocks.size > 0 ? names : []) {
    const { statements = "", folder = "" } = blocks.get(name) ?? {};
    const argumentsOf = (keyword: string) =>
      new RegExp(`^[ \\t]*${keyword}[ \\t]+(.*)`, "im").exec(statements)?.[1].trim();
    const numbersOf = (keyword: string) => argumentsOf(keyword)?.split(/\s+/).map(Number).filter(Number.isFinite) ?? [];
    const { path, options } = parseMap(argumentsOf("map_Kd") ?? "");
    if (path && !pictures.has(folder + path))
      pictures.set(folder + path, await loadTexture(source, folder + path, assumptions));
    const pixels = path ? pictures.get(folder + path) : undefined;
    for (const [, keyword] of statements.matchAll(/^[ \t]*(map_(?!Kd\b)\w+|bump|disp|norm|refl)\b/gim))
      ignored.add(keyword);

    // Exporters leave a default grey, or black, beside a texture that is meant to replace it.
    const [red = 1, green = red, blue = red] = pixels ? [] : numbersOf("Kd");
    // Some write 0 for a surface that is opaque, and none means one that cannot be seen.
    const alpha = Math.min(numbersOf("d")[0] || 1, 1);
    materials.push({
      ...PLAIN,
      color: [red, green, blue, alpha],
      alphaMode: alpha < 1 ? "blend" : pixels && argumentsOf("map_d") ? "mask" : "opaque",
      maps: pixels ? { color: mapOf(pixels, options) } : {},
    });
  }
  if (ignored.size > 0) assumptions.push({ text: `Maps that are ignored: ${[...ignored].join(", ")}.`, used: {} });
  return materials;
}
