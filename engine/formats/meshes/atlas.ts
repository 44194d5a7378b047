// Packs several textures into one. Each tile holds the region of its texture that the mesh uses, repeats included.
import { resamplePixels } from "../resample.ts";
import type { Pixels } from "../types.ts";

const MAX_SIDE = 4096;
/** Of a tile's side, at each edge, so that filtering does not reach the next tile. */
const MARGIN = 1 / 64;

/** Rewrites `uvs` to point into the atlas. `tileOf` gives each vertex's index into `textures`; undefined is white. */
export function packAtlas(textures: (Pixels | undefined)[], uvs: Float32Array, tileOf: Uint32Array): Pixels {
  const spans = usedSpans(textures.length, uvs, tileOf);
  const columns = Math.ceil(Math.sqrt(textures.length));
  const rows = Math.ceil(textures.length / columns);
  const wanted = textures.map((texture, i) =>
    texture ? Math.max(texture.width * spans[i].size[0], texture.height * spans[i].size[1]) : 0,
  );
  const side = Math.min(Math.floor(MAX_SIDE / columns), Math.ceil(Math.max(256, ...wanted)));
  const [width, height] = [columns * side, rows * side];
  const atlas = new Uint32Array(width * height).fill(0xffffffff);

  textures.forEach((texture, i) => {
    if (!texture) return;
    const { from, size } = spans[i];
    const [across, down] = [texture.width, texture.height].map((length, axis) =>
      Math.min(length, Math.ceil(side / size[axis])),
    );
    const texels = new Uint32Array(resamplePixels(texture, across, down).data.buffer);
    const texelAt = (k: number, axis: number, count: number) => {
      const coordinate = from[axis] + ((k + 0.5) / side) * size[axis];
      return Math.floor((coordinate - Math.floor(coordinate)) * count);
    };
    const texelColumns = Uint32Array.from({ length: side }, (_, x) => texelAt(x, 0, across));
    for (let y = 0; y < side; y++) {
      // Texture coordinates count rows from the bottom.
      const source = (down - 1 - texelAt(y, 1, down)) * across;
      const target = (height - 1 - Math.floor(i / columns) * side - y) * width + (i % columns) * side;
      for (let x = 0; x < side; x++) atlas[target + x] = texels[source + texelColumns[x]];
    }
  });

  tileOf.forEach((tile, vertex) => {
    const { from, size } = spans[tile];
    uvs[2 * vertex] = ((tile % columns) + (uvs[2 * vertex] - from[0]) / size[0]) / columns;
    uvs[2 * vertex + 1] = (Math.floor(tile / columns) + (uvs[2 * vertex + 1] - from[1]) / size[1]) / rows;
  });
  return { kind: "pixels", width, height, data: new Uint8Array(atlas.buffer) };
}

function usedSpans(count: number, uvs: Float32Array, tileOf: Uint32Array) {
  const ranges = Array.from({ length: count }, () => ({ min: [Infinity, Infinity], max: [-Infinity, -Infinity] }));
  for (let i = 0; i < uvs.length; i++) {
    const { min, max } = ranges[tileOf[i >> 1]];
    min[i & 1] = Math.min(min[i & 1], uvs[i]);
    max[i & 1] = Math.max(max[i & 1], uvs[i]);
  }
  return ranges.map(({ min, max }) => {
    const size = [0, 1].map((axis) => Math.max(1e-6, max[axis] - min[axis]) / (1 - 2 * MARGIN));
    return { size, from: [0, 1].map((axis) => (min[axis] + max[axis] - size[axis]) / 2) };
  });
}
