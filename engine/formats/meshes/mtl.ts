// The diffuse colours and textures of an OBJ's materials. A mesh is still worth showing when these cannot be found.
import type { Assumption, Source } from "../types.ts";
import { loadTexture, type BaseMaterial, DEFAULT_MATERIAL, readSibling } from "./materials.ts";

/** The default material, then one for each of `names` if any library could be read. */
export async function loadMaterials(
  libraries: string[],
  names: string[],
  source: Source,
  assumptions: Assumption[],
): Promise<BaseMaterial[]> {
  const blocks = new Map<string, { statements: string; folder: string }>();
  for (const library of new Set(names.length > 0 ? libraries.map(forwardSlashes) : [])) {
    try {
      const text = new TextDecoder().decode(await readSibling(source, library));
      for (const statements of text.split(/^[ \t]*newmtl[ \t]+/m).slice(1)) {
        blocks.set(/.*/.exec(statements)![0].trim(), { statements, folder: library.replace(/[^/]*$/, "") });
      }
    } catch (error) {
      assumptions.push({ text: `Materials are left out: ${(error as Error).message}.`, used: {} });
    }
  }

  const materials = [DEFAULT_MATERIAL];
  const textures = new Map<string, BaseMaterial["texture"]>();
  for (const name of blocks.size > 0 ? names : []) {
    const { statements = "", folder = "" } = blocks.get(name) ?? {};
    const argumentsOf = (keyword: string) =>
      new RegExp(`^[ \\t]*${keyword}[ \\t]+(.*)`, "im").exec(statements)?.[1].trim();
    const [red = 1, green = red, blue = red] =
      argumentsOf("Kd")?.split(/\s+/).map(Number).filter(Number.isFinite) ?? [];
    const map = argumentsOf("map_Kd")?.replace(/^(-[a-z]+(\s+([-+.\d]+|on|off))+\s+)+/, "");
    const path = map && folder + forwardSlashes(map);
    if (path && !textures.has(path)) textures.set(path, await loadTexture(source, path, assumptions));
    const texture = path ? textures.get(path) : undefined;
    // Exporters leave a default grey, or black, beside a texture that is meant to replace it.
    materials.push(texture ? { ...DEFAULT_MATERIAL, texture } : { color: [red, green, blue, 1] });
  }
  return materials;
}

const forwardSlashes = (path: string) => path.replaceAll("\\", "/");
