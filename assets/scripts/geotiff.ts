// Writes one square degree of the Sangre de Cristo range as a GeoTIFF: int16 metres, deflated with a predictor.
import { writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { cell, crop } from "./lib/grid.ts";
import { assetPath } from "./lib/paths.ts";
import { readTrinidad, TRINIDAD } from "./lib/trinidad.ts";

const [SIZE, FIRST_COLUMN, HEADER_BYTES] = [1201, 300, 8];
const FIELD_TYPES: Record<string, number> = { Uint16Array: 3, Uint32Array: 4, Float64Array: 12 };
type Field = [tag: number, values: Uint16Array | Uint32Array | Float64Array];

const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer);

/** A little-endian TIFF of one strip, which follows the header. */
function tiff(strip: Buffer, fields: Field[]): Buffer {
  const directoryAt = HEADER_BYTES + strip.length + (strip.length % 2);
  const directory = Buffer.alloc(2 + 12 * fields.length + 4);
  let longValues = Buffer.alloc(0);
  directory.writeUInt16LE(fields.length);
  fields.forEach(([tag, values], index) => {
    const entry = directory.subarray(2 + 12 * index);
    entry.writeUInt16LE(tag, 0);
    entry.writeUInt16LE(FIELD_TYPES[values.constructor.name], 2);
    entry.writeUInt32LE(values.length, 4);
    if (values.byteLength <= 4) {
      entry.set(bytesOf(values), 8);
    } else {
      entry.writeUInt32LE(directoryAt + directory.length + longValues.length, 8);
      longValues = Buffer.concat([longValues, bytesOf(values)]);
    }
  });
  const start = Buffer.concat([Buffer.from("II*\0"), bytesOf(Uint32Array.of(directoryAt)), strip], directoryAt);
  return Buffer.concat([start, directory, longValues]);
}

const heights = crop(readTrinidad(), FIRST_COLUMN, 0, SIZE, SIZE);
const differences = Int16Array.from(heights.values, (height, index) => {
  const [x, y] = [index % SIZE, Math.floor(index / SIZE)];
  return x === 0 ? height : height - cell(heights, x - 1, y);
});
const strip = deflateSync(bytesOf(differences), { level: 9, memLevel: 9 });
const degrees = 1 / TRINIDAD.cellsPerDegree;
const geoKeys = [
  [1024, 0, 1, 2], // Latitude and longitude
  [1025, 0, 1, 2], // Samples are points
  [2048, 0, 1, 4326], // WGS 84
  [2054, 0, 1, 9102], // Degrees
  [4099, 0, 1, 9001], // Heights in metres
];

writeFileSync(
  assetPath("terrain/sangre-de-cristo.tif"),
  tiff(strip, [
    [256, Uint16Array.of(SIZE)], // ImageWidth
    [257, Uint16Array.of(SIZE)], // ImageLength
    [258, Uint16Array.of(16)], // BitsPerSample
    [259, Uint16Array.of(8)], // Compression: deflate
    [262, Uint16Array.of(1)], // PhotometricInterpretation: black is zero
    [273, Uint32Array.of(HEADER_BYTES)], // StripOffsets
    [277, Uint16Array.of(1)], // SamplesPerPixel
    [278, Uint16Array.of(SIZE)], // RowsPerStrip
    [279, Uint32Array.of(strip.length)], // StripByteCounts
    [284, Uint16Array.of(1)], // PlanarConfiguration
    [317, Uint16Array.of(2)], // Predictor: horizontal differences
    [339, Uint16Array.of(2)], // SampleFormat: signed
    [33550, Float64Array.of(degrees, degrees, 0)], // ModelPixelScale
    [33922, Float64Array.of(0, 0, 0, TRINIDAD.west + FIRST_COLUMN * degrees, TRINIDAD.north, 0)], // ModelTiepoint
    [34735, Uint16Array.of(1, 1, 0, geoKeys.length, ...geoKeys.flat())], // GeoKeyDirectory
  ]),
);
