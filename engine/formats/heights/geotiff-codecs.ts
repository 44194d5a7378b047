// Two repairs to the TIFF library's decoders: a fast LZW, as most national elevation data is LZW and the library builds
// an array for every code; and predictors in big-endian files, which it misreads.
import { addDecoder, BaseDecoder, type GeoTIFFImage, getDecoder, type ImageFileDirectory, type Pool } from "geotiff";

const [CLEAR, END, FIRST_FREE, TABLE_SIZE] = [256, 257, 258, 4096];

/** Every string in the table is a stretch of the output so far, so decoding is copying. */
function expand(input: Uint8Array, output: Uint8Array): number {
  const starts = new Uint32Array(TABLE_SIZE);
  const lengths = new Uint32Array(TABLE_SIZE);
  let bits = 0,
    bitCount = 0,
    codeSize = 9,
    free = FIRST_FREE,
    to = 0;
  for (let from = 0; from < input.length && to < output.length;) {
    bits = (bits << 8) | input[from++];
    bitCount += 8;
    if (bitCount < codeSize) continue;
    bitCount -= codeSize;
    const code = (bits >> bitCount) & ((1 << codeSize) - 1);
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

class LzwDecoder extends BaseDecoder {
  override decodeBlock(buffer: ArrayBufferLike): ArrayBufferLike {
    const { tileWidth, tileHeight, bitsPerSample } = this.parameters;
    const bits = typeof bitsPerSample === "number" ? bitsPerSample : Array.from(bitsPerSample).reduce((a, b) => a + b);
    const output = new Uint8Array(Math.ceil((tileWidth * bits) / 8) * tileHeight);
    const length = expand(new Uint8Array(buffer), output);
    return length === output.length ? output.buffer : output.buffer.slice(0, length);
  }
}

/** A lone strip may claim four billion rows. */
async function blockShape(tags: ImageFileDirectory) {
  return {
    tileWidth: tags.getValue("TileWidth") ?? tags.getValue("ImageWidth")!,
    tileHeight:
      tags.getValue("TileLength") ?? Math.min(tags.getValue("RowsPerStrip") || Infinity, tags.getValue("ImageLength")!),
    planarConfiguration: tags.getValue("PlanarConfiguration") ?? 1,
    bitsPerSample: (await tags.loadValue("BitsPerSample")) ?? 1,
    predictor: (await tags.loadValue("Predictor")) ?? 1,
  };
}

export const registerLzw = (): void => addDecoder(5, async () => LzwDecoder, blockShape);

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
