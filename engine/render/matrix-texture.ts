// Every entity's world matrix in one texture, a page of entities to a row, which instanced draws index by entity.

import type { Device } from "../gl/device.ts";
import { Texture, type SampledTexture } from "../gl/texture.ts";
import { MATRIX_FLOATS, PAGE_BITS, type WorldMatrices } from "../scene/transform.ts";

const PAGE_FLOATS = MATRIX_FLOATS << PAGE_BITS;

type PagedMatrices = Pick<WorldMatrices, "matrices" | "pageRevisions" | "revision">;

/** Uploads only the pages in which something has moved. */
export function matrixTexture(device: Device, source: PagedMatrices): SampledTexture {
  const { matrices, pageRevisions, revision } = source;
  let pages = pageRevisions.length;
  while (pageRevisions[pages - 1] === 0) pages--;
  const uploaded = device.cached(source, `matrices ${pages}`, (scope) => ({
    texture: new Texture(scope, { format: "RGBA32F", width: PAGE_FLOATS / 4, height: pages }),
    revision: 0,
  }));
  for (let firstRow = 0, end = 0; uploaded.revision !== revision && firstRow < pages; firstRow = ++end) {
    while (pageRevisions[end] > uploaded.revision) end++;
    if (end > firstRow)
      uploaded.texture.write([matrices.subarray(firstRow * PAGE_FLOATS)], { firstRow, rows: end - firstRow });
  }
  uploaded.revision = revision;
  return { texture: uploaded.texture, filter: "nearest" };
}
