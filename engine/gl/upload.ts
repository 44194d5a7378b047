// Uploads a large texture a strip at a time, since the browser and the driver each stage a copy of what they are given.

import type { Scope } from "./device.ts";
import { Texture, type TextureDescriptor } from "./texture.ts";

const STRIP_TEXELS = 2 ** 22;

/** `strip` gives the texels of `rows` rows from `firstRow`. */
export function uploadInStrips(
  scope: Scope,
  descriptor: TextureDescriptor,
  strip: (firstRow: number, rows: number) => ArrayBufferView,
): Texture {
  const { width, height } = descriptor;
  const texture = new Texture(scope, descriptor);
  const step = Math.ceil(height / Math.max(1, Math.round((width * height) / STRIP_TEXELS)));
  for (let firstRow = 0; firstRow < height; firstRow += step) {
    const rows = Math.min(step, height - firstRow);
    // Waiting for the last strip to be taken lets its staging memory be used again.
    if (firstRow > 0) scope.gl.finish();
    texture.write([strip(firstRow, rows)], { firstRow, rows });
  }
  return texture;
}
