// A small and a large file of each format, for the benchmark to time. All show the same rough landscape.
import { Document, WebIO } from "@gltf-transform/core";
import { zipSync } from "fflate";
import { tiff } from "./tiff-writer.ts";
import { bmp, bytesOf, grid, jpeg, png, textFile } from "./writers.ts";

/** Metres, from about 200 to 2,900. */
export const landscape = (x, y) =>
  1500 +
  900 * Math.sin(x / 211) * Math.cos(y / 173) +
  300 * Math.sin((x + 2 * y) / 47) +
  (Math.imul(x * 7919 + y * 104729, x ^ y ^ 0x5bd1e995) >>> 20) / 800;

const level = (x, y) => Math.floor(landscape(x, y) / 12);
const srtm = (side) => bytesOf(Buffer.from(grid(Int16Array, side, side, landscape).buffer).swap16());
const geoTiff = (compression) => (side) =>
  tiff(side, side, grid(Float32Array, side, side, landscape), {
    tile: 256,
    compression,
    step: [30, 30],
    keys: { 1024: 1 },
  });

function textGrid(header, width, height, separator, format) {
  const row = (y) => Array.from({ length: width }, (_, x) => format(landscape(x, y))).join(separator);
  return textFile(header.length + height, (i) => header[i] ?? row(i - header.length));
}

const vertex = (side, i) => [
  (i % side) / side,
  landscape(i % side, Math.floor(i / side)) / 9000,
  Math.floor(i / side) / side,
];
const decimals = (values) => values.map((value) => value.toFixed(6)).join(" ");
const triangleCount = (side) => 2 * (side - 1) ** 2;

function triangle(side, t) {
  const corner = (t >> 1) + Math.floor((t >> 1) / (side - 1));
  return t & 1 ? [corner + 1, corner + side, corner + side + 1] : [corner, corner + side, corner + 1];
}

function off(side) {
  const count = side * side;
  return textFile(1 + count + triangleCount(side), (i) => {
    if (i === 0) return `OFF\n${count} ${triangleCount(side)} 0`;
    return i <= count ? decimals(vertex(side, i - 1)) : `3 ${triangle(side, i - 1 - count).join(" ")}`;
  });
}

const obj = (attributes) => (side) =>
  textFile(side * side + triangleCount(side), (i) => {
    if (i >= side * side) {
      const corners = triangle(side, i - side * side).map((v) => (attributes ? `${v + 1}/${v + 1}/${v + 1}` : v + 1));
      return `f ${corners.join(" ")}`;
    }
    const [x, y, z] = vertex(side, i);
    return `v ${decimals([x, y, z])}${attributes ? `\nvt ${decimals([x, z])}\nvn ${decimals([0, 1, 0])}` : ""}`;
  });

function glb(side) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute(
      "POSITION",
      accessor(
        "VEC3",
        grid(Float32Array, 3, side * side, (k, i) => vertex(side, i)[k]),
      ),
    )
    .setIndices(
      accessor(
        "SCALAR",
        grid(Uint32Array, 3, triangleCount(side), (k, t) => triangle(side, t)[k]),
      ),
    );
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return new WebIO().writeBinary(document);
}

const terrainRgb = (x, y, channel) => (Math.round(landscape(x, y) * 10 + 100_000) >> (16 - 8 * channel)) & 255;

/** `make(side)` gives the bytes, or a promise of them, of a grid or mesh with that many samples along each side. */
export const samples = [
  {
    format: "PNG, 16-bit",
    name: "a.png",
    small: 257,
    large: 4097,
    make: (side) => png(side, side, (x, y) => landscape(x, y) * 20, { depth: 16 }),
  },
  {
    format: "Terrain-RGB",
    name: "a.png",
    small: 256,
    large: 2048,
    make: (side) => png(side, side, terrainRgb, { channels: 3 }),
  },
  {
    format: "JPEG",
    name: "a.jpg",
    small: 256,
    large: 2048,
    make: (side) => jpeg(side, side, (x, y) => Array(3).fill(level(x, y))),
  },
  {
    format: "BMP",
    name: "a.bmp",
    small: 256,
    large: 4096,
    make: (side) =>
      bmp(
        side,
        side,
        24,
        grid(Uint8Array, 3 * side, side, (x, y) => level(Math.floor(x / 3), y)),
      ),
  },
  { format: "GeoTIFF, deflate", name: "a.tif", small: 256, large: 3601, make: geoTiff("deflate") },
  { format: "GeoTIFF, LZW", name: "a.tif", small: 256, large: 3601, make: geoTiff("lzw") },
  { format: "SRTM", name: "N45W122.hgt", small: 1201, large: 3601, make: srtm },
  {
    format: "SRTM, zipped",
    name: "N45W122.hgt.zip",
    small: 1201,
    large: 3601,
    make: (side) => zipSync({ "N45W122.hgt": srtm(side) }, { level: 1 }),
  },
  {
    format: "Raw",
    name: "a.r16",
    small: 257,
    large: 4097,
    make: (side) => bytesOf(grid(Uint16Array, side, side, (x, y) => landscape(x, y) * 20)),
  },
  {
    format: "ESRI ASCII",
    name: "a.asc",
    small: 256,
    large: 2048,
    make: (side) => textGrid([`ncols ${side}`, `nrows ${side}`, "cellsize 30"], side, side, " ", (h) => h.toFixed(2)),
  },
  {
    format: "CSV",
    name: "a.csv",
    small: 256,
    large: 2048,
    make: (side) => textGrid([], side, side, ",", (h) => h.toFixed(2)),
  },
  {
    format: "Bezier grid",
    name: "a.txt",
    small: 16,
    large: 512,
    make: (side) => textGrid([`${side} ${side}`], side, side, " ", (h) => h.toFixed(1)),
  },
  // This format has one size.
  {
    format: "Oregon grid",
    name: "or.hgt",
    small: 201,
    large: 201,
    make: () => textGrid([], 201, 105, " ", (h) => (h / 1000).toFixed(3)),
  },
  { format: "OFF", name: "a.off", small: 72, large: 709, make: off },
  { format: "OBJ", name: "a.obj", small: 72, large: 709, make: obj(false) },
  { format: "OBJ, with normals and UVs", name: "a.obj", small: 72, large: 709, make: obj(true) },
  { format: "GLB", name: "a.glb", small: 72, large: 709, make: glb },
];
