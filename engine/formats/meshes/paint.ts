// Folds a model's materials into what one mesh can hold: vertex colours and a single texture.
import type { Assumption, MeshData, Pixels, Source } from "../types.ts";
import { packAtlas } from "./atlas.ts";

export interface Paint {
  /** RGBA from 0 to 1, as displayed. */
  color: number[];
  texture?: Pixels;
}

export const PLAIN: Paint = { color: [1, 1, 1, 1] };

/** `paintOf` gives each vertex's index into `paints`. */
export function paint(mesh: MeshData, paintOf: Uint32Array, paints: Paint[], assumptions: Assumption[]): void {
  const isUsed = new Uint8Array(paints.length);
  for (let vertex = 0; vertex < paintOf.length; vertex++) isUsed[paintOf[vertex]] = 1;
  const used = paints.filter((_, i) => isUsed[i]);

  if (used.some(({ color }) => color.some((channel) => channel !== 1))) {
    mesh.colors ??= new Uint8Array(paintOf.length * 4).fill(255);
    const colors = new Uint8ClampedArray(mesh.colors.buffer);
    for (let i = 0; i < colors.length; i++) colors[i] *= paints[paintOf[i >> 2]].color[i & 3];
  }

  const textures = [...new Set(used.map(({ texture }) => texture))];
  if (!mesh.uvs || !textures.some(Boolean)) return;
  if (textures.length === 1) mesh.texture = textures[0];
  else {
    const tileOfPaint = paints.map(({ texture }) => textures.indexOf(texture));
    mesh.texture = packAtlas(
      textures,
      mesh.uvs,
      paintOf.map((index) => tileOfPaint[index]),
    );
    assumptions.push({ text: "The materials' textures are packed into one.", used: {} });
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
