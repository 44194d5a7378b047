// Copies a TIFF's tiles or strips a row at a time, where the library would make a call for every sample.
import { getDecoder, type GeoTIFFImage, type Pool } from "geotiff";
import { blockShape, DEFLATE, LZW } from "./geotiff-codecs.ts";

const [UNCOMPRESSED, FLOAT] = [1, 3];

/** Whether the blocks, once expanded, are one band of numbers that a typed array can view as they are. */
export function hasPlainBlocks(image: GeoTIFFImage): boolean {
  return (
    image.littleEndian &&
    image.getSamplesPerPixel() === 1 &&
    (image.getSampleFormat() === FLOAT ? [32, 64] : [8, 16, 32]).includes(image.getBitsPerSample()) &&
    [UNCOMPRESSED, LZW, DEFLATE].includes(compressionOf(image))
  );
}

const compressionOf = ({ fileDirectory }: GeoTIFFImage) => fileDirectory.getValue("Compression") || UNCOMPRESSED;

/** Copies the rows from `top`, which is the top of a block, up to `bottom`. */
export async function copyBlocks(image: GeoTIFFImage, into: Float32Array, top: number, bottom: number, pool?: Pool) {
  const [width, across, down] = [image.getWidth(), image.getTileWidth(), image.getTileHeight()];
  const settings = [compressionOf(image), await blockShape(image.fileDirectory)] as const;
  const decoder = pool?.bindParameters(...settings) ?? (await getDecoder(...settings));
  async function copy(left: number, first: number) {
    const { data } = await image.getTileOrStrip(left / across, first / down, 0, decoder);
    const whole = data.byteLength - (data.byteLength % image.getBytesPerPixel());
    const samples = image.getArrayForSample(0, whole < data.byteLength ? data.slice(0, whole) : data);
    const [columns, rows] = [Math.min(across, width - left), Math.min(down, bottom - first)];
    if (samples.length < (rows - 1) * across + columns) throw new Error("a block has too few samples");
    for (let y = 0; y < rows; y++)
      into.set(samples.subarray(y * across, y * across + columns), (first + y) * width + left);
  }
  const copies = [];
  for (let first = top; first < bottom; first += down)
    for (let left = 0; left < width; left += across) copies.push(copy(left, first));
  await Promise.all(copies);
}
