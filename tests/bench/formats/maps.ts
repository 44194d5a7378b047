// Placed GeoTIFFs of one hill and of a picture of it, in any of three coordinate systems.
import proj4 from "proj4";
import { tiff } from "./tiff-writer.ts";

const SYSTEMS = { 32610: "+proj=utm +zone=10 +datum=WGS84", 4326: "WGS84", 3857: "EPSG:3857" };

export const convert = (point, from, to) => (from === to ? point : proj4(SYSTEMS[from], SYSTEMS[to], point));

/** In UTM zone 10, the hill's grid has 64 cells of 30 m from `CORNER`, and its summit is off centre. */
export const CORNER = [600_000, 5_000_000];
export const SUMMIT = [600_705, 4_999_205];
export const hill = (x, y) => 1000 + 600 * Math.exp(-((x - SUMMIT[0]) ** 2 + (y - SUMMIT[1]) ** 2) / 300_000);
export const [RED, GREEN] = [
  [255, 0, 0],
  [0, 200, 0],
];
export const redDisc = (x, y) => (Math.hypot(x - SUMMIT[0], y - SUMMIT[1]) < 240 ? RED : GREEN);

/** GeoKeys for a system of cells that are areas. */
export const keysOf = (epsg) => (epsg === 4326 ? { 1024: 2, 1025: 1, 2048: epsg } : { 1024: 1, 1025: 1, 3072: epsg });

/** `valueAt` takes UTM coordinates, and so does `corner`. `step` is in the system's own unit. */
export function geoTiff(valueAt, options = {}) {
  const { epsg = 32610, size = [64, 64], step = 30, corner = CORNER, Type = Float32Array, keys, tags } = options;
  const [west, north] = convert(corner, 32610, epsg);
  const pixels = Array.from({ length: size[0] * size[1] }, (_, i) => {
    const centre = [west + ((i % size[0]) + 0.5) * step, north - (Math.floor(i / size[0]) + 0.5) * step];
    return valueAt(...convert(centre, epsg, 32610));
  });
  return tiff(...size, Type.from(pixels.flat()), {
    channels: [pixels[0]].flat().length,
    step: [step, step],
    corner: [west, north],
    keys: { ...keysOf(epsg), ...keys },
    tags,
  });
}

export const HALVES = {
  "west.tif": geoTiff(hill, { size: [32, 64] }),
  "east.tif": geoTiff(hill, { size: [32, 64], corner: [CORNER[0] + 960, CORNER[1]] }),
};

/** Wider than the hill, and in another system. */
export const discDrape = () =>
  geoTiff(redDisc, { epsg: 3857, size: [128, 128], step: 40, corner: [599_000, 5_000_500], Type: Uint8Array });
