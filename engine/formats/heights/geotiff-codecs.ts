// Two repairs to the TIFF library's decoders: a fast LZW, as most national elevation data is LZW and the library builds
// an array for every code; and predictors in big-endian files, which it misreads.
import { addDecoder, BaseDecoder, type GeoTIFFImage, getDecoder, type ImageFileDirectory, type Pool } from "geotiff";

export const [LZW, DEFLATE] = [5, 8];

const [CLEAR, END, FIRST_FREE, TABLE_SIZE] = [256, 257, 258, 4096];

/** Every string in the table is a stretch of the output so far, so decoding is copying. */
function expand(input: Uint8Array, output: Uint8Array): number {
  const starts = new Uint32Array(TABLE_SIZE);
  const lengths = new Uint32Array(TABLE_SIZE);
  let codeSize = 9,
    free = FIRST_FREE,
    to = 0;
  for (let bit = 0; bit + codeSize <= 8 * input.length && to < output.length;) {
    const from = bit >>> 3;
    const window = (input[from] << 16) | (input[from + 1] << 8) | input[from + 2];
    const code = (window >> (24 - codeSize - (bit & 7))) & ((1 << codeSize) - 1);
    bit += codeSize;
    if (code === END) break;
    if (code === CLEAR) {
      codeSize = 9;
      free = FIRST_FREE;
      continue;
    }
    if (code >= free) throw new Error("bad LZW code");
    const start = to;
    if (code < CLEAR) output[to++] = code;
    else for (let at = starts[code], end = at + lengths[code]; at < end; at++) output[to++] = output[at];
    if (free === TABLE_SIZE) continue;
    // The new string is this one and the byte that will follow it.
    starts[free] = start;
    lengths[free++] = to - start + 1;
    if (free === 1 << codeSize && codeSize < 12) codeSize++;
  }
  return Math.min(to, output.length);
}

function blockBytes({ tileWidth, tileHeight, bitsPerSample }: BaseDecoder["parameters"]): number {
  const bits = typeof bitsPerSample === "number" ? bitsPerSample : Array.from(bitsPerSample).reduce((a, b) => a + b);
  return Math.ceil((tileWidth * bits) / 8) * tileHeight;
}

class LzwDecoder extends BaseDecoder {
  override decodeBlock(buffer: ArrayBufferLike): ArrayBufferLike {
    const block = new Uint8Array(blockBytes(this.parameters));
    const length = expand(new Uint8Array(buffer), block);
    return length === block.length ? block.buffer : block.buffer.slice(0, length);
  }
}

/** A lone strip may claim four billion rows. */
export async function blockShape(tags: ImageFileDirectory) {
  return {
    tileWidth: tags.getValue("TileWidth") ?? tags.getValue("ImageWidth")!,
    tileHeight:
      tags.getValue("TileLength") ?? Math.min(tags.getValue("RowsPerStrip") || Infinity, tags.getValue("ImageLength")!),
    planarConfiguration: tags.getValue("PlanarConfiguration") ?? 1,
    bitsPerSample: (await tags.loadValue("BitsPerSample")) ?? 1,
    predictor: (await tags.loadValue("Predictor")) ?? 1,
  };
}

export function registerLzw(): void {
  addDecoder(LZW, async () => LzwDecoder, blockShape);
}

/** The library undoes a predictor as if the file were little-endian. This decoder pool makes that true first. */
export async function bigEndianPredictorPool(image: GeoTIFFImage): Promise<Pool | undefined> {
  const predictor = (await image.fileDirectory.loadValue("Predictor")) ?? 1;
  if (image.littleEndian || predictor === 1) return;
  image.littleEndian = true;
  // The floating-point predictor has one byte order in every file.
  const size = predictor === 2 ? image.getBitsPerSample() / 8 : 1;
  const bindParameters = (...settings: Parameters<typeof getDecoder>) => ({
    async decode(block: ArrayBufferLike) {
      const decoder = await getDecoder(...settings);
      const bytes = new Uint8Array(await decoder.decodeBlock(block));
      for (let at = 0; size > 1 && at < bytes.length; at += size) bytes.subarray(at, at + size).reverse();
      decoder.decodeBlock = () => bytes.buffer;
      return decoder.decode(block);
    },
  });
  return { bindParameters } as unknown as Pool;
}
