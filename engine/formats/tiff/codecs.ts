// Decodes one tile or strip into little-endian samples, repairing what the library gets wrong.
import { BaseDecoder, type GeoTIFFImage, getDecoder } from "geotiff";
import { decodeLzw } from "./lzw.ts";

const [LZW, DEFLATE, LERC, ZSTD, WEBP] = [5, 8, 34887, 50000, 50001];
const HORIZONTAL_PREDICTOR = 2;

type Parameters = BaseDecoder["parameters"];
type Decompress = (block: ArrayBufferLike) => ArrayBufferLike | Promise<ArrayBufferLike>;

export async function blockDecoder(image: GeoTIFFImage): Promise<BaseDecoder> {
  const { fileDirectory: tags } = image;
  const compression = tags.getValue("Compression") || 1;
  const predictor = (await tags.loadValue("Predictor")) ?? 1;
  const bits = image.getBitsPerSample();
  const stride = image.planarConfiguration === 2 ? 1 : image.getSamplesPerPixel();
  // The library undoes a predictor as if the file were little-endian, and not at all on 64-bit samples.
  const swaps = !image.littleEndian && predictor <= HORIZONTAL_PREDICTOR && [16, 32, 64].includes(bits);
  const accumulates = predictor === HORIZONTAL_PREDICTOR && bits === 64;
  const parameters = {
    tileWidth: image.getTileWidth(),
    tileHeight: image.getTileHeight(),
    planarConfiguration: image.planarConfiguration,
    bitsPerSample: (await tags.loadValue("BitsPerSample")) ?? 1,
    predictor: accumulates ? 1 : predictor,
    JPEGTables: await tags.loadValue("JPEGTables"),
  };
  const decompress = await decompressor(image, compression, parameters, stride);
  const decoder = new BaseDecoder(parameters);
  decoder.decodeBlock = async (block) => {
    const buffer = await decompress(block);
    if (swaps) swapBytes(new Uint8Array(buffer), bits / 8);
    if (accumulates) accumulate(new BigUint64Array(buffer), parameters.tileWidth * stride, stride);
    return buffer;
  };
  return decoder;
}

async function decompressor(
  image: GeoTIFFImage,
  compression: number,
  parameters: Parameters,
  stride: number,
): Promise<Decompress> {
  if (compression === LZW) {
    const blockBytes =
      Math.ceil((parameters.tileWidth * stride * image.getBitsPerSample()) / 8) * parameters.tileHeight;
    return (block) => {
      const output = new Uint8Array(blockBytes);
      const length = decodeLzw(new Uint8Array(block), output);
      return length === blockBytes ? output.buffer : output.buffer.slice(0, length);
    };
  }
  if (compression === WEBP) {
    // The library's decoder needs a canvas.
    const { decodeRaster } = await import("../pictures/webp.ts");
    return async (block) => (await decodeRaster(new Uint8Array(block))).data.filter((_, i) => i % 4 < stride).buffer;
  }
  if (compression === LERC) {
    const [, outer] = (await image.fileDirectory.loadValue("LercParameters")) ?? [];
    const unwrap = await decompressor(image, [1, DEFLATE, ZSTD][outer ?? 0], parameters, stride);
    const { decodeLerc } = await import("./lerc.ts");
    return async (block) => decodeLerc(await unwrap(block), stride);
  }
  const decoder = await getDecoder(compression, parameters);
  return (block) => decoder.decodeBlock(block);
}

function swapBytes(bytes: Uint8Array, size: number): void {
  for (let at = 0; at + size <= bytes.length; at += size)
    for (let low = at, high = at + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
}

function accumulate(samples: BigUint64Array, rowLength: number, stride: number): void {
  for (let i = 0; i < samples.length; i++) if (i % rowLength >= stride) samples[i] += samples[i - stride];
}
