// TIFF and GeoTIFF: one band of measurements, or a picture.
import { fromArrayBuffer, type GeoTIFFImage } from "geotiff";
import { checkGridSize } from "../limits.ts";
import { type Raster, readRaster } from "../pictures/raster.ts";
import { settle } from "../stored-grid.ts";
import type { Reading, Source } from "../types.ts";
import { copyBlocks, hasPlainBlocks } from "./geotiff-blocks.ts";
import { georeference } from "./geotiff-tags.ts";
import { bigEndianPredictorPool, registerLzw } from "./geotiff-codecs.ts";

const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB] = [0, 1, 2];
const SAMPLES_AT_A_TIME = 1 << 20;

registerLzw();

export async function openTiff(bytes: Uint8Array) {
  const whole = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  const image = await explained(async () => (await fromArrayBuffer(whole.buffer as ArrayBuffer)).getImage());
  const [width, height] = [image.getWidth(), image.getHeight()];
  checkGridSize(width, height);
  checkGridSize(image.getTileWidth(), image.getTileHeight());
  const colorSpace = image.fileDirectory.getValue("PhotometricInterpretation") ?? BLACK_IS_ZERO;
  const grey = colorSpace === WHITE_IS_ZERO || colorSpace === BLACK_IS_ZERO;
  /** Whether the samples could be a picture's levels. */
  const levels = image.getSampleFormat() === 1 && image.getBitsPerSample() <= 16;
  return { image, width, height, colorSpace, grey, levels };
}

export async function read(source: Source): Promise<Reading> {
  const { image, width, height, colorSpace, grey, levels } = await openTiff(source.bytes);
  await checkComplete(image, source.bytes.length);
  const { scale, offset, placed, ...place } = await explained(() => georeference(image));
  const pool = await bigEndianPredictorPool(image);
  const format = placed ? "GeoTIFF" : "TIFF";
  if (source.as === "picture" && !levels) throw new Error("is heights, not a picture");

  if (levels && (!grey || !placed || source.as === "picture")) {
    const bits = image.getBitsPerSample();
    const stored = (bits === 8 || bits === 16) && (colorSpace === BLACK_IS_ZERO || colorSpace === RGB);
    const samples = stored && grey ? [0] : [0, 1, 2];
    const data = new (stored && bits === 16 ? Uint16Array : Uint8Array)(width * height * samples.length);
    await inBands(image, source, async (top, bottom) => {
      const options = { window: [0, top, width, bottom], pool, interleave: true as const };
      const band = await (stored ? image.readRasters({ ...options, samples }) : image.readRGB(options));
      data.set(band, top * width * samples.length);
    });
    const { cellSize, cellSizeReason, firstRow, noData } = place;
    const raster: Raster = { format, width, height, channels: samples.length, data };
    return readRaster(raster, source, { cellSize, cellSizeReason, firstRow, noData: grey ? noData : undefined });
  }

  const heights = new Float32Array(width * height);
  await inBands(image, source, async (top, bottom) => {
    if (hasPlainBlocks(image)) return copyBlocks(image, heights, top, bottom, pool);
    const [band] = await image.readRasters({ window: [0, top, width, bottom], pool, samples: [0] });
    heights.set(band, top * width);
  });
  const kind = ["", "unsigned", "signed", "float"][image.getSampleFormat()];
  const band = image.getSamplesPerPixel() > 1 ? `, from the first of ${image.getSamplesPerPixel()} bands` : "";
  const scaled = scale !== 1 || offset !== 0 ? `, times ${scale} plus ${offset} as the file asks` : "";
  if (scaled) {
    for (let i = 0; i < heights.length; i++) heights[i] = heights[i] * scale + offset;
    if (place.noData !== undefined) place.noData = Math.fround(place.noData) * scale + offset;
  }
  const assumptions = [
    { text: `Heights are ${image.getBitsPerSample()}-bit ${kind} numbers${band}${scaled}.`, used: {} },
  ];
  return settle({ format, width, height, heights, assumptions, ...place }, source.corrections);
}

/** A few rows at a time, so that there is progress to report and no second copy of the whole grid. */
async function inBands(
  image: GeoTIFFImage,
  { onProgress }: Source,
  readRows: (top: number, bottom: number) => Promise<void>,
): Promise<void> {
  const [width, height, tileHeight] = [image.getWidth(), image.getHeight(), image.getTileHeight()];
  const rows = Math.ceil(SAMPLES_AT_A_TIME / width / tileHeight) * tileHeight;
  for (let top = 0; top < height; top += rows) {
    onProgress(top / height);
    await explained(() => readRows(top, Math.min(height, top + rows)));
  }
}

async function checkComplete({ fileDirectory, isTiled }: GeoTIFFImage, length: number): Promise<void> {
  const offsets = await explained(() => fileDirectory.loadValue(isTiled ? "TileOffsets" : "StripOffsets"));
  const counts = await explained(() => fileDirectory.loadValue(isTiled ? "TileByteCounts" : "StripByteCounts"));
  if (!offsets || !counts) throw new Error("the TIFF does not say where its pixels are");
  if (Array.from(offsets).some((start, i) => Number(start) + Number(counts[i]) > length)) {
    throw new Error("the TIFF is cut off");
  }
}

async function explained<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`the TIFF is cut off, damaged or of a rare kind (${reason})`, { cause });
  }
}
