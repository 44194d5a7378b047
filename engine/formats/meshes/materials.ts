// Bakes a model's materials into what one mesh can hold: vertex colours and a single texture.
import type { Assumption, MeshData, Pixels, Source } from "../types.ts";
import { packAtlas } from "./atlas.ts";

export interface BaseMaterial {
  /** RGBA from 0 to 1, in sRGB. */
  color: number[];
  texture?: Pixels;
}

export const DEFAULT_MATERIAL: BaseMaterial = { color: [1, 1, 1, 1] };

/** `materialOf` gives each vertex's index into `materials`. */
export function bakeMaterials(mesh: MeshData, materialOf: Uint32Array, materials: BaseMaterial[], notes: Assumption[]) {
  const isUsed = new Uint8Array(materials.length);
  for (let vertex = 0; vertex < materialOf.length; vertex++) isUsed[materialOf[vertex]] = 1;
  const used = materials.filter((_, i) => isUsed[i]);

  if (used.some(({ color }) => color.some((channel) => channel !== 1))) {
    mesh.colors ??= new Uint8Array(materialOf.length * 4).fill(255);
    const colors = new Uint8ClampedArray(mesh.colors.buffer);
    for (let i = 0; i < colors.length; i++) colors[i] *= materials[materialOf[i >> 2]].color[i & 3];
  }

  const textures = [...new Set(used.map(({ texture }) => texture))];
  if (!mesh.uvs || !textures.some(Boolean)) return;
  if (textures.length === 1) mesh.texture = textures[0];
  else {
    const tileOfMaterial = materials.map(({ texture }) => textures.indexOf(texture));
    const tileOfVertex = materialOf.map((index) => tileOfMaterial[index]);
    mesh.texture = packAtlas(textures, mesh.uvs, tileOfVertex);
    notes.push({ text: "The materials' textures are packed into one.", used: {} });
  }
}

/** Only paths beside the model are asked for, so that opening a file never contacts a host that it names. */
export async function readSibling({ sibling }: Source, path: string): Promise<Uint8Array> {
  if (/^\s*([a-z][\w+.-]*:|[/\\])|[\t\r\n]/i.test(path)) throw new Error(`${path} is not a relative path`);
  if (!sibling) throw new Error(`${path} was not given with it`);
  try {
    return await sibling(path);
  } catch (cause) {
    throw new Error(`${path} could not be read (${(cause as Error).message})`, { cause });
  }
}

/** A texture that cannot be read is noted and left out. Without `bytes`, it is a file beside the model. */
export async function loadTexture(source: Source, name: string, assumptions: Assumption[], bytes?: Uint8Array) {
  try {
    bytes ??= await readSibling(source, name);
    return (await source.readInner(name, bytes, { as: "picture", maxSide: source.maxSide })).data as Pixels;
  } catch (error) {
    assumptions.push({ text: `A texture is left out: ${(error as Error).message}.`, used: {} });
  }
}
