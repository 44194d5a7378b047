// Opens a .gltf or .glb with the files that it names, after checking what its JSON claims.
import { type Document, GLB_BUFFER, type GLTF, type JSONDocument, Logger } from "@gltf-transform/core";
import { checkLimit, LIMITS } from "../../limits.ts";
import type { Assumption, Source } from "../../types.ts";
import { readSibling } from "../siblings.ts";
import { readerFor } from "./extensions.ts";

export async function openDocument(source: Source, assumptions: Assumption[]): Promise<Document> {
  const { json, resources } = splitContainer(source.bytes);
  if (!json.asset?.version?.startsWith("2")) throw new Error("only glTF 2 is read");
  const io = await readerFor(json, assumptions);

  for (const { uri, byteLength, extensions } of json.buffers ?? []) {
    // meshopt declares a buffer that only its decoder fills.
    if (uri?.startsWith("data:") || extensions?.EXT_meshopt_compression) continue;
    if (uri) resources[uri] = new Uint8Array(await readSibling(source, decodePath(uri)));
    if (!(resources[uri ?? GLB_BUFFER]?.length >= byteLength))
      throw new Error(`${uri ? decodePath(uri) : "the file"} is cut off`);
  }
  checkAccessors(json);
  try {
    return await io.setLogger(new Logger(Logger.Verbosity.SILENT)).readJSON({ json, resources });
  } catch (cause) {
    throw new Error(`the glTF is damaged (${(cause as Error).message})`, { cause });
  }
}

/** Paths should be percent-encoded, but some writers leave a bare % in them. */
export const decodePath = (uri: string): string => decodeURIComponent(uri.replace(/%(?![\da-f]{2})/gi, "%25"));

/** The library's readBinary refuses a .glb whose textures are separate files. */
function splitContainer(bytes: Uint8Array): JSONDocument {
  if (bytes[0] !== 0x67) return { json: parseJson(bytes), resources: {} };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 20 || view.getUint32(8, true) > bytes.length) throw new Error("the file is cut off");
  if (view.getUint32(4, true) !== 2) throw new Error("only glTF 2 is read");
  const jsonEnd = 20 + view.getUint32(12, true);
  const binary = bytes.subarray(jsonEnd + 8) as Uint8Array<ArrayBuffer>;
  return { json: parseJson(bytes.subarray(20, jsonEnd)), resources: { [GLB_BUFFER]: binary } };
}

function parseJson(bytes: Uint8Array): GLTF.IGLTF {
  const text = new TextDecoder().decode(bytes);
  try {
    return JSON.parse(text) as GLTF.IGLTF;
  } catch (cause) {
    const { message } = cause as Error;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position ? `line ${text.slice(0, +position).split("\n").length}: ` : "";
    throw new Error(`${line}the JSON is cut off or broken (${message})`, { cause });
  }
}

function checkAccessors({ accessors = [], bufferViews = [] }: GLTF.IGLTF): void {
  // A compressed view states the length that it unpacks to.
  for (const { extensions } of bufferViews) {
    const { count = 0, byteStride = 0 } = (extensions?.EXT_meshopt_compression ?? {}) as Record<string, number>;
    checkLimit("bytes", count * byteStride);
  }
  let numbers = 0;
  for (const { count, type, bufferView } of accessors) {
    if (type !== "SCALAR") checkLimit("vertices", count);
    else if (count > 3 * LIMITS.triangles.max) checkLimit("triangles", Math.ceil(count / 3));
    if (bufferView !== undefined && !(count <= bufferViews[bufferView]?.byteLength)) {
      throw new Error("the glTF is damaged (an accessor is longer than its data)");
    }
    numbers += count * (type === "SCALAR" ? 1 : 3);
  }
  checkLimit("bytes", 4 * numbers);
}
