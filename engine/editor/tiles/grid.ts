// The Web Mercator tile grid: which tiles cover an area, and where a tile lies.

import { gridToPlace, type PlacedRaster } from "../../geo/georeference.ts";
import { WGS84_ELLIPSOID, type Extent } from "../../geo/place.ts";

/** `x` counts on past the antimeridian, so that neighbours stay neighbours. */
export interface Tile {
  z: number;
  x: number;
  y: number;
}

/** Fractions of the map from its top left. */
export type Area = [left: number, top: number, right: number, bottom: number];

const EQUATOR = 2 * Math.PI * WGS84_ELLIPSOID[0];
const MAX_LATITUDE = 85.05;
/** A film's terrain is a square, this many times as wide as its route, and at least this many metres. */
const [SURROUNDINGS, MIN_SIDE] = [2.5, 12_000];
const TILE_PIXELS = 256;

const mapY = (lat: number) => 0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI);

/** Metres on the ground across the whole map, at the latitude of the area's centre. */
const mapWidthAt = ([, top, , bottom]: Area) => EQUATOR / Math.cosh(Math.PI * (1 - top - bottom));

export function areaOf({ west, south, east, north }: Extent): Area {
  if (Math.max(north, -south) > MAX_LATITUDE)
    throw new Error(
      `Map tiles end at ${MAX_LATITUDE} degrees of latitude. Open an elevation file of the area instead.`,
    );
  return [west / 360 + 0.5, mapY(north), east / 360 + (east < west ? 1.5 : 0.5), mapY(south)];
}

/** With enough ground around it for a camera to look across. */
export function withSurroundings(area: Area): Area {
  const [left, top, right, bottom] = area;
  const side = Math.max(SURROUNDINGS * Math.max(right - left, bottom - top), MIN_SIDE / mapWidthAt(area));
  const [x, y, half] = [(left + right) / 2, (top + bottom) / 2, Math.min(1, side) / 2];
  return [x - half, y - half, x + half, y + half];
}

function spanOf([left, top, right, bottom]: Area, z: number): Area {
  const [x0, y0, x1, y1] = [left, top, right, bottom].map((edge) => Math.floor(edge * 2 ** z));
  return [x0, Math.max(0, y0), Math.min(x0 + 2 ** z - 1, x1), Math.min(2 ** z - 1, y1)];
}

export function overlaps({ z, x, y }: Tile, area: Area): boolean {
  const [x0, y0, x1, y1] = spanOf(area, z);
  return x >= x0 && x <= x1 && y >= y0 && y <= y1;
}

/** From the centre outward. */
export function tilesOver(area: Area, z: number): Tile[] {
  const [x0, y0, x1, y1] = spanOf(area, z);
  const tiles: Tile[] = [];
  for (let y = y0; y <= y1; y++) for (let x = x0; x <= x1; x++) tiles.push({ z, x, y });
  const offCentre = ({ x, y }: Tile) => Math.hypot(2 * x - x0 - x1, 2 * y - y0 - y1);
  return tiles.sort((a, b) => offCentre(a) - offCentre(b));
}

/** The highest zoom within the limits. `finest` is metres on the ground for a pixel. */
export function zoomFor(area: Area, limits: { maxZoom: number; maxTiles: number; finest: number }): number {
  const useful = Math.floor(Math.log2(mapWidthAt(area) / TILE_PIXELS / limits.finest));
  for (let z = Math.min(limits.maxZoom, useful); z > 0; z--) {
    const [x0, y0, x1, y1] = spanOf(area, z);
    if ((x1 - x0 + 1) * (y1 - y0 + 1) <= limits.maxTiles) return z;
  }
  return 0;
}

/** Tells which tiles a raster reaches into. One that is turned against north misses those in its extent's corners. */
export function footprintTest(raster: PlacedRaster): (tile: Tile) => boolean {
  const points: number[][] = [];
  const add = (u: number, v: number) => {
    const { lat, lon } = gridToPlace(raster, u * (raster.width - 1), v * (raster.height - 1));
    points.push([(lon / 360 + 1.5) % 1, mapY(lat)]);
  };
  // A lattice finer than any tile, and a finer one still on the edges.
  for (let i = 0; i <= 32; i++) for (let k = 0; k <= 32; k++) add(i / 32, k / 32);
  for (let i = 0; i < 512; i++) {
    for (const edge of [0, 1]) {
      add(i / 512, edge);
      add(edge, i / 512);
    }
  }
  return (tile) =>
    points.some(([x, y]) => Math.floor(x * 2 ** tile.z) === columnOf(tile) && Math.floor(y * 2 ** tile.z) === tile.y);
}

export const columnOf = ({ z, x }: Tile): number => (x + 2 ** z) % 2 ** z;
export const tileName = (tile: Tile): string => `${tile.z}/${columnOf(tile)}/${tile.y}`;

const WEB_MERCATOR_WKT =
  'PROJCS["WGS 84 / Pseudo-Mercator",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],' +
  'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Mercator_1SP"],UNIT["metre",1],' +
  'AUTHORITY["EPSG","3857"]]';

/** The text of a GDAL .aux.xml that places a tile's picture. */
export function auxXml({ z, x, y }: Tile, width: number, height: number): string {
  const side = EQUATOR / 2 ** z;
  const transform = [x * side - EQUATOR / 2, side / width, 0, EQUATOR / 2 - y * side, 0, -side / height];
  return `<PAMDataset><SRS>${WEB_MERCATOR_WKT}</SRS><GeoTransform>${transform.join(", ")}</GeoTransform></PAMDataset>\n`;
}
