// Google's Draco decoder, built for WebAssembly.
// @ts-expect-error -- the package has no types
import createDecoder from "draco3dgltf/draco_decoder_gltf_nodejs.js";
import { nodeRequire } from "../../pictures/node-binary.ts";

/** In Node it needs CommonJS's globals, which a bundled copy lacks. */
export const createDracoDecoder = (): Promise<unknown> =>
  nodeRequire?.("draco3dgltf").createDecoderModule() ??
  createDecoder({ locateFile: () => new URL("draco3dgltf/draco_decoder_gltf.wasm", import.meta.url).href });
