// Copies samples out of a TIFF's tiles or strips. The library's readRasters makes a call for every sample, and reads
// the missing blocks of a sparse file wrongly.
import type { GeoTIFFImage } from "geotiff";
import { blockDecoder } from "./codecs.ts";

const FLOAT = 3;
const SAMPLES_BETWEEN_REPORTS = 1 << 20;

export interface BandOptions {
  /** The value of every sample in a block that the file leaves out. */
  sparse?: number;
  onProgress?: (fraction: number) => void;
}

export async function blockSpans({ fileDirectory, isTiled }: GeoTIFFImage) {
  const offsets = await fileDirectory.loadValue(isTiled ? "TileOffsets" : "StripOffsets");
  const lengths = await fileDirectory.loadValue(isTiled ? "TileByteCounts" : "StripByteCounts");
  if (!offsets || !lengths) throw new Error("it does not say where its pixels are");
  return { offsets: Array.from(offsets, Number), lengths: Array.from(lengths, Number) };
}

/** The samples of `bands`, interleaved, in a new array of that type. */
export async function readBands<Samples extends Float32Array | Uint16Array | Uint8Array>(
  image: GeoTIFFImage,
  bands: number[],
  Type: new (length: number) => Samples,
  { sparse = 0, onProgress }: BandOptions = {},
): Promise<Samples> {
  const [width, height] = [image.getWidth(), image.getHeight()];
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const isPlanar = image.planarConfiguration === 2;
  const isHalfFloat = image.getSampleFormat() === FLOAT && image.getBitsPerSample() === 16;
  const stride = isPlanar ? 1 : image.getSamplesPerPixel();
  const [decoder, { lengths }] = [await blockDecoder(image), await blockSpans(image)];
  const isWholePixels = stride === bands.length && (stride === 1 || bands.every((band, i) => band === i));
  const result = new Type(width * height * bands.length);

  async function readBlock(x: number, y: number, plane: number): Promise<ArrayLike<number>> {
    if (lengths[(plane * down + y) * across + x] === 0) return new Type(blockWidth * blockHeight * stride).fill(sparse);
    const { data } = await image.getTileOrStrip(x, y, plane, decoder);
    if (isHalfFloat) {
      const [view, read] = [new DataView(data), image.getReaderForSample(plane)];
      return Float32Array.from({ length: data.byteLength >> 1 }, (_, i) => read.call(view, 2 * i, true));
    }
    const excess = data.byteLength % image.getSampleByteSize(plane);
    return image.getArrayForSample(plane, excess ? data.slice(0, -excess) : data);
  }

  for (let y = 0, unreported = 0; y < down; y++) {
    for (let x = 0; x < across; x++) {
      const columns = Math.min(blockWidth, width - x * blockWidth);
      const rows = Math.min(blockHeight, height - y * blockHeight);
      const shared = isPlanar ? undefined : await readBlock(x, y, 0);
      for (const [channel, band] of (isWholePixels ? bands.slice(0, 1) : bands).entries()) {
        const block = (shared ?? (await readBlock(x, y, band))) as Samples;
        if (block.length < ((rows - 1) * blockWidth + columns) * stride) throw new Error("a block has too few samples");
        for (let row = 0; row < rows; row++) {
          const from = row * blockWidth * stride + (isPlanar ? 0 : band);
          const to = ((y * blockHeight + row) * width + x * blockWidth) * bands.length + channel;
          if (isWholePixels) result.set(block.subarray(from, from + columns * stride), to);
          else for (let i = 0; i < columns; i++) result[to + i * bands.length] = block[from + i * stride];
        }
      }
    }
    if ((unreported += width * blockHeight) < SAMPLES_BETWEEN_REPORTS) continue;
    unreported = 0;
    onProgress?.(y / down);
  }
  return result;
}
