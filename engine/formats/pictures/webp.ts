// WebP through libwebp built for WebAssembly. A canvas would alter the bytes that encode heights.
import createDecoder from "@jsquash/webp/codec/dec/webp_dec.js";
import { webpHeader } from "./headers.ts";
import { nodeBinary } from "./node-binary.ts";
import type { Raster } from "./raster.ts";

export async function decodeRaster(bytes: Uint8Array): Promise<Raster> {
  const { width, height, lossy } = webpHeader(bytes);
  const decoder = await createDecoder({ wasmBinary: nodeBinary("@jsquash/webp/codec/dec/webp_dec.wasm") });
  const image = decoder.decode(bytes as BufferSource);
  if (!image) throw new Error("the WebP is damaged, or an animation");
  return { format: "WebP", width, height, channels: 4, data: new Uint8Array(image.data.buffer), lossy };
}
