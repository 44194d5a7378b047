// Google's Draco decoder, built for WebAssembly.
// @ts-expect-error -- the package has no types
import createDecoder from "draco3dgltf/draco_decoder_gltf_nodejs.js";
import { nodeBinary } from "../../pictures/node-binary.ts";

export const createDracoDecoder = (): Promise<unknown> =>
  createDecoder({
    wasmBinary: nodeBinary("draco3dgltf/draco_decoder_gltf.wasm"),
    locateFile: () => new URL("draco3dgltf/draco_decoder_gltf.wasm", import.meta.url).href,
  });
