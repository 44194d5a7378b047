// PNG, by hand: fast-png 8 fails on interlaced files of under 8 bits. Gamma and ICC chunks are ignored.
import { pngHeader } from "./png-header.ts";
import { verifyChecksum, inflate, pngChunks } from "./png-chunks.ts";
import { unfilter, unpack } from "./png-rows.ts";
import type { Raster } from "./raster.ts";

const INDEXED = 3;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

/** Each pass holds the pixels from a left and a top, at steps across and down. */
const NON_INTERLACED = [[0, 0, 1, 1]];
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** `fraction` is how much of the picture to read, from the top. An interlaced one does not store those rows first. */
export async function decodeRaster(bytes: Uint8Array, fraction = 1): Promise<Raster> {
  const header = pngHeader(bytes);
  const { width, depth, colorType } = header;
  const chunks = pngChunks(bytes);
  try {
    const contents = (type: string) => chunks.filter((chunk) => chunk.type === type).map(({ content }) => content);
    if (fraction === 1) chunks.forEach(verifyChecksum);
    const channels = CHANNELS[colorType];
    const depths = colorType === 0 ? [1, 2, 4, 8, 16] : colorType === INDEXED ? [1, 2, 4, 8] : [8, 16];
    if (!channels || !depths.includes(depth)) throw new Error(`colour type ${colorType} cannot have ${depth} bits`);
    const packed = contents("IDAT");
    if (packed.reduce((sum, { length }) => sum + length, 0) > 4096 + 10 * header.height * (width + 2))
      throw new Error("it has far more data than pixels");

    const height = Math.ceil(header.height * fraction);
    const data = await readSamples(packed, { ...header, height }, channels);
    const raster = { format: "PNG", width, height, channels, data };
    if (colorType === INDEXED) return withPalette(raster, contents("PLTE")[0], contents("tRNS")[0]);
    const scale = depth < 8 ? 255 / (2 ** depth - 1) : 1;
    if (scale > 1) for (let i = 0; i < data.length; i++) data[i] *= scale;
    const [key] = channels % 2 ? contents("tRNS") : [];
    return { ...raster, transparent: key && [0, 2, 4].map((at) => ((key[at] << 8) | key[at + 1]) * scale) };
  } catch (cause) {
    throw new Error(`the PNG is damaged (${(cause as Error).message})`, { cause });
  }
}

async function readSamples(
  packed: Uint8Array[],
  { width, height, depth, interlaced }: ReturnType<typeof pngHeader>,
  channels: number,
): Promise<Raster["data"]> {
  const passes = (interlaced ? ADAM7 : NON_INTERLACED).map(([left, top, across, down]) => {
    const columns = Math.ceil((width - left) / across);
    // A byte that names the row's filter comes first, unless the row is empty.
    const stride = columns > 0 ? 1 + Math.ceil((columns * channels * depth) / 8) : 0;
    return { left, top, across, down, columns, stride, length: stride * Math.ceil((height - top) / down) };
  });
  const storedBytes = passes.reduce((sum, { length }) => sum + length, 0);
  const stored = await inflate(packed, storedBytes);

  const Samples = depth === 16 ? Uint16Array : Uint8Array;
  const data = new Samples(width * height * channels);
  let at = 0;
  for (const { left, top, across, down, columns, stride } of passes) {
    const samples = new Samples(columns * channels);
    let above: Uint8Array = new Uint8Array(stride);
    for (let y = top; y < height && columns > 0; y += down, at += stride) {
      const row = stored.subarray(at + 1, at + stride);
      unfilter(stored[at], row, above, Math.ceil((channels * depth) / 8));
      unpack(row, depth, samples);
      above = row;
      const start = (y * width + left) * channels;
      if (across === 1) data.set(samples, start);
      else {
        for (let x = 0; x < columns; x++)
          for (let c = 0; c < channels; c++) data[start + x * across * channels + c] = samples[x * channels + c];
      }
    }
  }
  return data;
}

function withPalette(raster: Raster, colors?: Uint8Array, alphas?: Uint8Array): Raster {
  if (!colors) throw new Error("it has no palette");
  const palette = Uint32Array.from(
    { length: 256 },
    (_, i) => colors[3 * i] | (colors[3 * i + 1] << 8) | (colors[3 * i + 2] << 16) | ((alphas?.[i] ?? 255) << 24),
  );
  const indices = raster.data;
  const pixels = new Uint32Array(indices.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = palette[indices[i]];
  return { ...raster, channels: 4, data: new Uint8Array(pixels.buffer) };
}
