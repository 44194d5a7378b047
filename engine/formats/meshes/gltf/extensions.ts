// The glTF extensions that are read. A geometry decoder is loaded only for a file that needs it.
import { WebIO, type GLTF } from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from "@gltf-transform/extensions";
import type { Assumption } from "../../types.ts";

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];

const isUnknown = (name: string) => !EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name);

/** A reader for this file. It refuses a required extension that we lack, and notes any other. */
export async function readerFor(json: GLTF.IGLTF, assumptions: Assumption[]): Promise<WebIO> {
  const required = json.extensionsRequired ?? [];
  const used = (json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), ...required])]);
  const [lacking, ignored] = [required.filter(isUnknown), used.filter(isUnknown)];
  if (lacking.length > 0)
    throw new Error(`it requires ${lacking.join(" and ")}, which Ridgeline lacks: export it without that extension`);
  if (ignored.length > 0) assumptions.push({ text: `Extensions that are ignored: ${ignored.join(", ")}.`, used: {} });

  const io = new WebIO().registerExtensions(EXTENSIONS);
  if (used.includes(KHRDracoMeshCompression.EXTENSION_NAME))
    io.registerDependencies({ "draco3d.decoder": await (await import("./draco.ts")).createDracoDecoder() });
  if (used.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await import("meshoptimizer/decoder");
    await MeshoptDecoder.ready;
    io.registerDependencies({ "meshopt.decoder": MeshoptDecoder });
  }
  return io;
}
