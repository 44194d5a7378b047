// Reads the files that a model names.
import type { Assumption, Pixels, Source } from "../types.ts";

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
