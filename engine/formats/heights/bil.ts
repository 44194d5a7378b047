// Binary samples that a .hdr file describes: ESRI's BIL, BIP, BSQ and FLT, and ENVI.
import type { Affine } from "../../geo/georeference.ts";
import { fromCorner } from "../coordinates/read-sidecars.ts";
import { fromNames, fromPrj } from "../coordinates/prj.ts";
import { checkGridSize, grouped } from "../limits.ts";
import { sidecarNames, sidecarOf } from "../sidecars.ts";
import { extensionOf } from "../sniff.ts";
import { buildHeightfield, type StoredGrid } from "../stored-grid.ts";
import type { Heightfield, Reading, Source } from "../types.ts";
import { unitOfLabel } from "../unit-labels.ts";
import { esriTransform } from "./esri.ts";
import { sampleBytes, sampleReader, type SampleType } from "./samples.ts";

interface Header extends SampleType, Omit<StoredGrid, "heights"> {
  bands: number;
  /** "bil", "bip" or "bsq": bands interleaved by line, by pixel, or in sequence. */
  interleave: string;
  skipBytes: number;
  /** Of a row with all its bands, where rows are padded. */
  rowBytes?: number;
}

const ENVI_TYPES: Partial<Record<string, SampleType["sample"]>> = {
  1: "uint8",
  2: "int16",
  3: "int32",
  4: "float32",
  5: "float64",
  12: "uint16",
  13: "uint32",
};

export async function read(source: Source): Promise<Reading<Heightfield>> {
  const { name, bytes, corrections } = source;
  const file = sidecarOf(source, "hdr");
  if (!file) {
    const wanted = sidecarNames(name).find((each) => each.endsWith(".hdr"));
    throw new Error(`its size and layout are in ${wanted}, which did not come with it: open the two together`);
  }
  const text = file.text();
  const header = /^\s*ENVI/.test(text) ? await enviHeader(text) : esriHeader(text, extensionOf(name) === "flt");
  const { width, height, sample, bands, interleave, skipBytes } = header;
  if (!(width && height && sample in sampleBytes))
    throw new Error(`${file.name} gives no size, or no real type of number`);
  checkGridSize(width, height);

  const size = sampleBytes[sample];
  const rowBytes = interleave === "bsq" ? width * size : (header.rowBytes ?? width * size * bands);
  const needed = skipBytes + height * rowBytes;
  if (bytes.length < needed)
    throw new Error(
      `${file.name} promises ${grouped(needed)} bytes, but the file has ${grouped(bytes.length)}: it may be cut off`,
    );
  const { byteOrder = header.byteOrder } = corrections;
  const stride = interleave === "bip" ? bands : 1;
  const heights = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    const sampleAt = sampleReader(bytes.subarray(skipBytes + y * rowBytes), { sample, byteOrder });
    for (let x = 0; x < width; x++) heights[y * width + x] = sampleAt(x * stride);
  }
  const band = bands > 1 ? `, from the first of ${bands} bands` : "";
  const assumptions = [
    { text: `Heights are ${byteOrder}-endian ${sample}${band}, as ${file.name} says.`, used: { byteOrder } },
  ];
  return buildHeightfield({ ...header, heights, assumptions }, source);
}

const optionalNumber = (text = "") => (Number.isNaN(parseFloat(text)) ? undefined : parseFloat(text));

function entriesOf(text: string, entry: RegExp): Partial<Record<string, string>> {
  return Object.fromEntries([...text.matchAll(entry)].map(([, key, value]) => [key.toLowerCase(), value.trim()]));
}

function esriHeader(text: string, isFlt: boolean): Header {
  const entries = entriesOf(text, /^[ \t]*(\w+)[ \t=]+(\S+)/gm);
  const numbers = Object.fromEntries(
    Object.entries(entries).map(([key, value]) => [key, optionalNumber(value?.replace(",", "."))]),
  );
  const { ncols: width = 0, nrows: height = 0, nbits = isFlt ? 32 : 8 } = numbers;
  const { ulxmap, ulymap = 0, xdim = 1, ydim = 1 } = numbers;
  // Elevation models often leave out the type, and then mean a signed one.
  const type = entries.pixeltype?.[0].toUpperCase() ?? (isFlt ? "F" : nbits === 8 ? "U" : "S");
  const transform: Affine | undefined =
    ulxmap === undefined ? esriTransform(numbers) : [xdim, 0, 0, -ydim, ulxmap, ulymap];
  return {
    format: isFlt ? "ESRI FLT" : "ESRI BIL",
    width,
    height,
    sample: `${{ F: "float", U: "uint" }[type] ?? "int"}${nbits}` as Header["sample"],
    byteOrder: /^m/i.test(entries.byteorder ?? "") ? "big" : "little",
    bands: numbers.nbands ?? 1,
    interleave: entries.layout?.toLowerCase() ?? "bil",
    skipBytes: numbers.skipbytes ?? 0,
    rowBytes: numbers.totalrowbytes,
    noData: numbers.nodata ?? numbers.nodata_value,
    coordinates: { transform },
  };
}

async function enviHeader(text: string): Promise<Header> {
  const entries = entriesOf(text, /^[ \t]*([^=\r\n]*\w)[ \t]*=[ \t]*\{?((?<=\{)[^}]*|.*)/gm);
  const units = unitOfLabel(entries["data units"]);
  return {
    format: "ENVI",
    width: Number(entries.samples),
    height: Number(entries.lines),
    sample: ENVI_TYPES[entries["data type"] ?? ""]!,
    byteOrder: entries["byte order"] === "1" ? "big" : "little",
    bands: Number(entries.bands ?? 1),
    interleave: entries.interleave?.toLowerCase() ?? "bsq",
    skipBytes: Number(entries["header offset"] ?? 0),
    noData: optionalNumber(entries["data ignore value"]),
    scale: optionalNumber(entries["data gain values"]),
    offset: optionalNumber(entries["data offset values"]),
    ...(units && { units, unitsReason: "as the header says" }),
    coordinates: await enviCoordinates(entries["map info"], entries["coordinate system string"]),
  };
}

/** `mapInfo` lists a projection, a pixel counted from 1, its coordinates, the cell size, and what the projection needs. */
async function enviCoordinates(mapInfo?: string, wkt?: string): Promise<StoredGrid["coordinates"]> {
  if (!mapInfo) return undefined;
  const [projection, ...rest] = mapInfo.split(/\s*,\s*/);
  const [column, row, x, y, dx, dy, zone] = rest.map(Number);
  const option = (key: string) => new RegExp(`${key}\\s*=\\s*([^,]+)`, "i").exec(mapInfo)?.[1];
  const degrees = Number(option("rotation") ?? 0);
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  const [left, top] = [x - (column - 1) * dx, y + (row - 1) * dy];
  // GDAL writes a south-up grid as a half turn.
  const steps = Math.abs(degrees) === 180 ? [dx, 0, 0, dy] : [cos * dx, sin * dy, sin * dx, -cos * dy];
  const datum = rest.findLast((word) => /^[a-z][^=]*$/i.test(word) && !/^(north|south)$/i.test(word));
  const signedZone = /^south$/i.test(rest[7] ?? "") ? -zone : zone;
  const system = await (wkt ? fromPrj(wkt) : fromNames(projection, datum, signedZone, option("units")));
  return { transform: fromCorner([...steps, left, top] as Affine), system };
}
