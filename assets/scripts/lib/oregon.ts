// Oregon's box on the globe, and its heights rebuilt from public data.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { blur, cell, type Grid, makeGrid, sample } from "./grid.ts";
import { sourcePath } from "./paths.ts";

const [WEST, EAST, NORTH, SOUTH] = [-124.51, -116.51, 46.23, 42.07];
const HIGHEST_KM = 2.891;
/** In Marble's elevation tiles, greys below this are under the sea. */
const SEA_GREY = 92;

/** Longitude, latitude and summit in km of the volcanoes, which are too narrow for the sources to hold. */
export const VOLCANOES = [
  [-122.19, 46.19, 2.55], // St Helens
  [-121.49, 46.2, 3.74], // Adams
  [-121.7, 45.37, 3.43], // Hood
  [-121.8, 44.67, 3.2], // Jefferson
  [-121.77, 44.17, 3.07], // North Sister
  [-121.77, 44.1, 3.16], // South Sister
  [-122.15, 43.52, 2.67], // Diamond Peak
  [-122.07, 43.15, 2.8], // Thielsen
  [-122.32, 42.44, 2.89], // McLoughlin
];

export type Size = [width: number, height: number];

/** Where a place lies on a grid that spans the box. */
export const toCell = ([width, height]: Size, longitude: number, latitude: number): [number, number] => [
  ((longitude - WEST) / (EAST - WEST)) * (width - 1),
  ((NORTH - latitude) / (NORTH - SOUTH)) * (height - 1),
];

export function overOregon([width, height]: Size, valueAt: (longitude: number, latitude: number) => number): Grid {
  return makeGrid(width, height, (x, y) =>
    valueAt(WEST + (x / (width - 1)) * (EAST - WEST), NORTH - (y / (height - 1)) * (NORTH - SOUTH)),
  );
}

/** Marble's elevation tiles: 30 pixels a degree, but with a grey that is not linear in height. */
function readGreys(size: Size): Grid {
  const tiles = ["000001", "000002"].map((row) =>
    sourcePath(`usr/share/marble/data/maps/earth/srtm/3/${row}/${row}_000002.jpg`),
  );
  // Without ffmpeg's deblocking filter, JPEG blocks show on the plateaus, where one grey spans many metres.
  const filter = ["-filter_complex", "vstack,spp=quality=6:qp=2", "-pix_fmt", "gray", "-f", "rawvideo", "-"];
  const bytes = execFileSync("ffmpeg", ["-v", "error", ...tiles.flatMap((tile) => ["-i", tile]), ...filter]);
  const greys = { width: 675, height: 1350, values: Float32Array.from(bytes) };
  const undithered = blur(greys, 0.5);
  return overOregon(size, (longitude, latitude) =>
    sample(undithered, (longitude + 135) * 30 - 0.5, (67.5 - latitude) * 30 - 0.5),
  );
}

/** ETOPO5: true heights, but only 12 samples a degree. */
function readKilometres(size: Size): Grid {
  const bytes = readFileSync(sourcePath("usr/share/ferret-vis/data/etopo5.cdf"));
  const southFirst = makeGrid(4320, 2161, (x, y) => bytes.readFloatBE(52552 + 4 * (y * 4320 + x)) / 1000);
  return overOregon(size, (longitude, latitude) =>
    Math.max(0, sample(southFirst, (longitude + 360) * 12, (latitude + 90) * 12)),
  );
}

/** Marble's detail, ranked into ETOPO5's distribution of heights. */
function readGround(size: Size): Grid {
  const greys = readGreys(size);
  const land = [...greys.values.keys()].filter((index) => greys.values[index] > SEA_GREY);
  land.sort((a, b) => greys.values[a] - greys.values[b]);
  const coarse = readKilometres(size).values;
  const ranked = Float32Array.from(land, (index) => coarse[index]).sort();

  const ground = makeGrid(...size, () => 0);
  land.forEach((index, rank) => (ground.values[index] = Math.max(0.002, ranked[rank])));
  return ground;
}

/** Heights in km, with the sea at 0 and the assignment's own highest point. */
export function readOregon(size: Size): Grid {
  const ground = readGround(size);
  const cones = overOregon(size, (longitude, latitude) => {
    const kmFrom = (east: number, north: number) => Math.hypot(79 * (longitude - east), 111 * (latitude - north));
    // No cell is as high as the summit within it.
    return Math.max(...VOLCANOES.map(([east, north, summit]) => 0.93 * summit * Math.exp(-kmFrom(east, north) / 11)));
  });
  return makeGrid(...size, (x, y) => {
    const km = cell(ground, x, y);
    return km && Math.min(HIGHEST_KM, Math.max(km, cell(cones, x, y)));
  });
}
