// TIFF and GeoTIFF: one band of measurements, or a picture.
import { fromArrayBuffer, type GeoTIFF, type GeoTIFFImage, type Pool } from "geotiff";
import { checkGridSize } from "../limits.ts";
import { type Raster, readRaster } from "../pictures/raster.ts";
import { isPlacedBySidecar, sidecarOf } from "../sidecars.ts";
import { buildHeightfield } from "../stored-grid.ts";
import type { Reading, Source } from "../types.ts";
import { type BandOptions, blockSpans, readBands } from "./blocks.ts";
import { blockDecoder } from "./codecs.ts";
import { colorBandCount, readImagery } from "./imagery.ts";
import { readBandTags, readCoordinates } from "./tags.ts";

/** Values of PhotometricInterpretation. */
const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE] = [0, 1, 2, 3];
/** The NewSubfileType of a full-size mask. */
const MASK = 4;
const MAX_IMAGES = 40;

export async function openTiff(bytes: Uint8Array) {
  const whole = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  const file = await withTiffError(() => fromArrayBuffer(whole.buffer as ArrayBuffer));
  const image = await withTiffError(() => file.getImage());
  const [width, height] = [image.getWidth(), image.getHeight()];
  checkGridSize(width, height);
  checkGridSize(image.getTileWidth(), image.getTileHeight());
  const colorSpace = image.fileDirectory.getValue("PhotometricInterpretation") ?? BLACK_IS_ZERO;
  const grey = colorSpace === WHITE_IS_ZERO || colorSpace === BLACK_IS_ZERO;
  /** Whether the samples could be a picture's levels. */
  const levels = image.getSampleFormat() === 1 && image.getBitsPerSample() <= 16;
  return { file, image, width, height, colorSpace, grey, levels };
}
type Tiff = Awaited<ReturnType<typeof openTiff>>;

export async function read(source: Source): Promise<Reading> {
  const tiff = await openTiff(source.bytes);
  const { image, width, height, grey, levels } = tiff;
  const { offsets, lengths } = await withTiffError(() => blockSpans(image));
  if (offsets.some((start, i) => start + lengths[i] > source.bytes.length)) throw new Error("the TIFF is cut off");
  const bandCount = await withTiffError(() => colorBandCount(image));
  if (source.as === "picture" && !levels && bandCount < 3) throw new Error("is heights, not a picture");
  const coordinates = await withTiffError(() => readCoordinates(image));
  const tags = await withTiffError(() => readBandTags(image));
  const mask = await withTiffError(() => readMask(tiff, source));
  const isMap = coordinates?.transform || isPlacedBySidecar(source);
  const format = coordinates?.transform ? "GeoTIFF" : "TIFF";
  const options = { sparse: tags.noData, onProgress: source.onProgress };

  if (source.as === "picture" && [BLACK_IS_ZERO, RGB].includes(tiff.colorSpace)) {
    const { corrections } = source;
    const [isRgb, bits] = [tiff.colorSpace === RGB, image.getBitsPerSample()];
    // Deep colour is a sensor's range on a map, and a display's range elsewhere.
    const isDisplayReady = levels && (isRgb || bandCount <= 3) && (bits <= 8 || (bits === 16 && !isMap));
    if (!isDisplayReady || corrections.bands || (!isRgb && bandCount >= 3)) {
      const displayBits = isDisplayReady ? bits : undefined;
      const { data, assumptions } = await readImagery(image, { ...options, isRgb, displayBits, mask, corrections });
      const reading = await readRaster({ format, width, height, channels: 4, data, coordinates }, source);
      return { ...reading, assumptions: [...reading.assumptions, ...assumptions] };
    }
  }
  if (levels && (!grey || !isMap || source.as === "picture")) {
    const samples = await withTiffError(() => readColors(tiff, options));
    return readRaster({ format, width, height, mask, coordinates, ...samples }, source);
  }
  const heights = await withTiffError(() => readBands(image, [0], Float32Array, options));
  const kind = ["", "unsigned", "signed", "float"][image.getSampleFormat()];
  const band = image.getSamplesPerPixel() > 1 ? `, from the first of ${image.getSamplesPerPixel()} bands` : "";
  const assumptions = [{ text: `Heights are ${image.getBitsPerSample()}-bit ${kind} numbers${band}.`, used: {} }];
  return buildHeightfield({ format, width, height, heights, assumptions, mask, coordinates, ...tags }, source);
}

/** Grey or RGB levels, and where the no-data value makes them transparent. */
async function readColors({ image, colorSpace, grey }: Tiff, options: BandOptions) {
  const bits = image.getBitsPerSample();
  const channels = grey ? 1 : 3;
  const noData = options.sparse;
  if ((bits === 8 || bits === 16) && (colorSpace === BLACK_IS_ZERO || colorSpace === RGB)) {
    const Type = bits === 8 ? Uint8Array : Uint16Array;
    const data = await readBands<Raster["data"]>(image, grey ? [0] : [0, 1, 2], Type, options);
    return { channels, data, transparent: noData === undefined ? undefined : [noData, noData, noData] };
  }
  const decoder = await blockDecoder(image);
  image.littleEndian = true;
  const pool = { bindParameters: () => decoder } as unknown as Pool;
  const data = Uint8Array.from(await image.readRGB({ pool, interleave: true }));
  if (colorSpace !== PALETTE || noData === undefined) return { channels: 3, data };
  const indices = await readBands(image, [0], Uint16Array, { sparse: noData });
  return { channels: 3, data, mask: Uint8Array.from(indices, (index) => (index === noData ? 0 : 255)) };
}

/** Opacity from 0 to 255, from an alpha band, or from a mask inside the file or beside it. */
async function readMask({ file, image }: Tiff, source: Source): Promise<Uint8Array | undefined> {
  const extras = Array.from((await image.fileDirectory.loadValue("ExtraSamples")) ?? []);
  const alpha = extras.findIndex((kind) => kind === 1 || kind === 2);
  if (alpha >= 0) return readOpacity(image, image.getSamplesPerPixel() - extras.length + alpha);
  const internal = await internalMask(file);
  return internal ? readOpacity(internal, 0) : externalMask(source, image.getWidth(), image.getHeight());
}

/** GDAL keeps the mask of a raster of any format in a TIFF beside it. */
export async function externalMask(source: Source, width: number, height: number): Promise<Uint8Array | undefined> {
  const sidecar = sidecarOf(source, "mask");
  const mask = sidecar && (await openTiff(sidecar.bytes));
  return mask?.width === width && mask.height === height ? readOpacity(mask.image, 0) : undefined;
}

/** Overviews and their masks come in any order after the first image. */
async function internalMask(file: GeoTIFF): Promise<GeoTIFFImage | undefined> {
  for (let i = 1; i < MAX_IMAGES; i++) {
    const image = await file.getImage(i).catch(() => undefined);
    if (!image || image.fileDirectory.getValue("NewSubfileType") === MASK) return image;
  }
  return undefined;
}

async function readOpacity(image: GeoTIFFImage, band: number): Promise<Uint8Array> {
  const bits = image.getBitsPerSample();
  if (bits === 8) return readBands(image, [band], Uint8Array);
  const values = await readBands(image, [band], Float32Array);
  // GDAL writes 255 for opaque in some wider types, and the type's maximum in others.
  const opaque = values.reduce((a, b) => (b > a ? b : a), 1);
  const opacity = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) opacity[i] = Math.ceil((255 * values[i]) / opaque);
  return opacity;
}

async function withTiffError<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`the TIFF is cut off, damaged or of a rare kind (${reason})`, { cause });
  }
}
