// Every entity's world matrix in one texture, a page to a row, which instanced draws read by entity.

import { MATRIX_FLOATS, PAGE_BITS, type WorldMatrices } from "../scene/transform.ts";
import type { Device } from "../gl/device.ts";
import { samplerFor, type Sampled } from "../gl/texture.ts";

const PAGE_FLOATS = MATRIX_FLOATS << PAGE_BITS;

/** Uploads only the pages in which something has moved. */
export function matrixTexture(device: Device, placed: WorldMatrices): Sampled {
  const { gl } = device;
  const { matrices, pageRevisions, revision } = placed;
  const target = gl.TEXTURE_2D;
  const kept = device.copyOf(placed, "matrices", (scope) => ({
    scope,
    texture: scope.create("Texture"),
    pages: 0,
    revision: 0,
  }));
  if (kept.revision !== revision) {
    gl.bindTexture(target, kept.texture);
    let pages = pageRevisions.length;
    while (pageRevisions[pages - 1] === 0) pages--;
    if (pages > kept.pages) {
      gl.texImage2D(target, 0, gl.RGBA32F, PAGE_FLOATS / 4, pages, 0, gl.RGBA, gl.FLOAT, matrices);
      Object.assign(kept, { pages, revision });
      kept.scope.bytes = 4 * PAGE_FLOATS * pages;
    }
    for (let first = 0, end = 0; first < pages; first = ++end) {
      while (pageRevisions[end] > kept.revision) end++;
      if (end > first)
        gl.texSubImage2D(
          target,
          0,
          0,
          first,
          PAGE_FLOATS / 4,
          end - first,
          gl.RGBA,
          gl.FLOAT,
          matrices,
          first * PAGE_FLOATS,
        );
    }
    kept.revision = revision;
  }
  return { target, texture: kept.texture, sampler: samplerFor(device, { filter: "nearest" }) };
}
