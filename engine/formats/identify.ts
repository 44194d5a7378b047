// Classifies a dropped file, without decoding all of a large one.
import { decode } from "./decode.ts";
import { EXTENSIONS } from "./downloads.ts";
import { hasEntities } from "./level-json.ts";
import { detectEncoding } from "./pictures/elevation-encoding.ts";
import { headers, jpegHeader } from "./pictures/headers.ts";
import { pngHeader } from "./pictures/png-header.ts";
import { isGrey, type Raster } from "./pictures/raster.ts";
import { namedError, readFile } from "./read.ts";
import { usualRole } from "./readers.ts";
import { isPlacedBySidecar } from "./sidecars.ts";
import { extensionOf, formatBySignature, isPictureFormat, type PictureFormat, sniff } from "./sniff.ts";
import type { ReadOptions } from "./types.ts";
import { isSound } from "./unsupported.ts";

type Sidecars = ReadOptions["sidecars"];

export interface Identity {
  /**
   * A grey, 16-bit or elevation-encoded picture is "heights", and any other a "picture". A "level" is JSON, or a zip
   * with JSON of entities in it. A "companion" is only read with another file, as a glTF's .bin does.
   */
  kind: "heights" | "picture" | "mesh" | "route" | "sound" | "level" | "companion";
  /** For heights that belong in a level of their own. */
  grid?: "bezier" | "oregon";
  /** For a mesh that has materials and clips to show. */
  isGltf?: boolean;
  /** Width and height, for every file that can be read as a picture. */
  size?: [number, number];
  /** For a picture or a TIFF: whether it has map coordinates. */
  placed?: boolean;
}

const COMPANIONS = /^(bin|mtl|prj|(tf|tiff?|pg|png|jg|jpe?g|bp|bmp|wp|webp|bl)w|wld|hdr|xml|ovr|aux|msk|stx|rrd)$/;
/** Bezier and Oregon grids are far smaller than this many bytes. */
const SMALL_TEXT = 1_000_000;
const PREVIEW_PIXELS = 1_000_000;
/** Lossy compression tints grey by a few levels. */
const GREY_TOLERANCE = 8;

/** Rejects as readFile does for a file of no known format. */
export async function identify(name: string, bytes: Uint8Array, sidecars?: Sidecars): Promise<Identity> {
  // Overviews and masks are TIFFs themselves.
  if (/\.(ovr|msk|aux\.xml)$/i.test(name)) return { kind: "companion" };
  try {
    return await identifyBytes(name, bytes, sidecars);
  } catch (cause) {
    if (COMPANIONS.test(extensionOf(name))) return { kind: "companion" };
    throw cause instanceof Error && cause.message.startsWith(name) ? cause : namedError(name, cause);
  }
}

async function identifyBytes(name: string, bytes: Uint8Array, sidecars?: Sidecars): Promise<Identity> {
  if (!formatBySignature(bytes) && isSound(name, bytes)) {
    await (await import("./sound.ts")).describeSound(name, bytes);
    return { kind: "sound" };
  }
  const format = await sniff(name, bytes, { sidecars });
  if (format === "bil") return { kind: "heights" };
  const placed = isPlacedBySidecar({ sidecars });
  if (isPictureFormat(format)) return { ...(await identifyPicture(name, bytes, format)), ...(placed && { placed }) };
  if (format === "gltf") return { kind: "mesh", isGltf: true };
  if (format === "json") return { kind: "level" };
  const role = usualRole(format);
  if (role === "mesh" || role === "route") return { kind: role };
  if (format === "zip") return identifyZip(bytes);
  if (format === "tiff") return identifyTiff(name, bytes, placed);
  if (COMPANIONS.test(extensionOf(name))) return { kind: "companion" };
  if (format !== "numbers" || bytes.length > SMALL_TEXT) return { kind: "heights" };
  const reading = await readFile(name, bytes).catch((error: Error) => {
    // A grid that only lacks a correction is still heights.
    if (!error.message.includes('" correction')) throw error;
  });
  if (reading?.format === "Bezier grid") return { kind: "heights", grid: "bezier" };
  return reading?.format === "Oregon grid" ? { kind: "heights", grid: "oregon" } : { kind: "heights" };
}

async function identifyTiff(name: string, bytes: Uint8Array, hasSidecar: boolean): Promise<Identity> {
  const { image, width, height, grey, levels } = await (await import("./tiff/tiff.ts")).openTiff(bytes);
  const placed =
    hasSidecar || (["ModelPixelScale", "ModelTransformation"] as const).some((tag) => image.fileDirectory.hasTag(tag));
  const [is8Bit, isMultiband] = [levels && image.getBitsPerSample() <= 8, image.getSamplesPerPixel() > 2];
  if (!is8Bit && !isMultiband) return { kind: "heights", ...(placed && { placed }) };
  // A colour picture of 8 bits may be grey after all, or an elevation encoding.
  const isPicture =
    is8Bit && !grey
      ? width * height > PREVIEW_PIXELS || (await isColorful(name, bytes))
      : isMultiband && (placed || is8Bit);
  return { kind: isPicture ? "picture" : "heights", size: [width, height], ...(placed && { placed }) };
}

async function identifyPicture(name: string, bytes: Uint8Array, format: PictureFormat): Promise<Identity> {
  const { width, height } = headers[format](bytes);
  const size: Identity["size"] = [width, height];
  if (format === "jpeg" && jpegHeader(bytes).channels === 1) return { kind: "heights", size };
  if (format === "png") {
    const { depth, colorType } = pngHeader(bytes);
    if (depth === 16 || (colorType & 2) === 0) return { kind: "heights", size };
  }
  const { decodePreview } = await import("./pictures/preview.ts");
  const preview = await decodePreview(format, bytes, PREVIEW_PIXELS);
  if (preview && !isGrey(preview, GREY_TOLERANCE)) {
    return { kind: detectEncoding(preview) === "luma" ? "picture" : "heights", size };
  }
  // A strip of plain or nearly grey pixels may be a margin or an overcast sky, so it proves nothing about the rest.
  const isConclusive =
    preview && (preview.width * preview.height === width * height || (isGrey(preview) && hasDetail(preview)));
  return { kind: !isConclusive && (await isColorful(name, bytes)) ? "picture" : "heights", size };
}

function hasDetail({ data, channels }: Raster): boolean {
  const levels = new Set<number>();
  for (let i = 0; i < data.length && levels.size < 32; i += channels) levels.add(data[i]);
  return levels.size === 32;
}

async function isColorful(name: string, bytes: Uint8Array): Promise<boolean> {
  const { colors } = (await decode(name, bytes, { as: "heights", maxSide: 1024, corrections: { cellSize: [1, 1] } }))
    .data;
  return !!colors && !isGrey({ ...colors, channels: 4 }, GREY_TOLERANCE);
}

async function identifyZip(bytes: Uint8Array): Promise<Identity> {
  const [{ listZip, unzip }, archive] = await Promise.all([import("./zip.ts"), import("./archive.ts")]);
  if ([...unzip(bytes, (entry) => extensionOf(entry) === "json").values()].some(hasEntities)) return { kind: "level" };
  const entries = listZip(bytes);
  const main = archive.mainEntry(entries);
  const extension = extensionOf(main);
  if (/^gl(b|tf)$/.test(extension)) return { kind: "mesh", isGltf: true };
  if (EXTENSIONS.meshes.includes(extension)) return { kind: "mesh" };
  if (/^(gpx|kml|geojson|tcx|fit)$/.test(extension)) return { kind: "route" };
  const large = entries.some(({ name, size }) => name === main && size > SMALL_TEXT);
  if (large && !EXTENSIONS.pictures.includes(extension)) return { kind: "heights" };
  const { inner, sidecars } = archive.unpackWithSidecars(bytes, main);
  return formatBySignature(inner) === "zip" ? { kind: "heights" } : identify(main, inner, sidecars);
}
