// Tile servers: their addresses, and the credit that their data needs.

import { Credit } from "../../components/credit.ts";
import type { Extent } from "../../geo/place.ts";
import type { LevelHost } from "../import/target-level.ts";
import { areaOf, columnOf, type Area, type Tile } from "./grid.ts";

/** Tilezen's Terrain Tiles, on AWS Open Data. */
export const PUBLIC_TERRAIN = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png";

/** Throws unless it is the address of a tile source. Messages name only the host, since the rest may hold a key. */
export function hostOf(template: string): string {
  const url = URL.parse(template);
  if (url && /^https?:$/.test(url.protocol) && [/\{z\}/, /\{x\}/, /\{-?y\}/].every((part) => part.test(template)))
    return url.host;
  throw new Error("A tile source is an http or https address with {z}, {x} and {y} in it.");
}

export const tileUrl = (template: string, tile: Tile): string =>
  template
    .replaceAll("{s}", "a")
    .replaceAll("{z}", String(tile.z))
    .replaceAll("{x}", String(columnOf(tile)))
    .replaceAll("{y}", String(tile.y))
    .replaceAll("{-y}", String(2 ** tile.z - 1 - tile.y));

const EVERYWHERE = "Mapzen, U.S. Geological Survey, U.S. National Oceanic and Atmospheric Administration";

/** The statements that Tilezen's attribution page asks for, each with a generous box around its data. */
const REGIONS: [west: number, south: number, east: number, north: number, credit: string][] = [
  [
    -180,
    59,
    180,
    85,
    "ArcticDEM, created from DigitalGlobe, Inc., imagery and funded under NSF awards 1043681, 1559691 and 1542736",
  ],
  [112, -44, 154, -9, "© Commonwealth of Australia (Geoscience Australia) 2017"],
  [9.5, 46.3, 17.2, 49.1, "© offene Daten Österreichs – Digitales Geländemodell (DGM) Österreich"],
  [-141, 48.2, -52, 84, "contains information licensed under the Open Government Licence – Canada"],
  [-95, 41.6, -52, 48.2, "contains information licensed under the Open Government Licence – Canada"],
  [-32, 27, 45, 72, "produced using Copernicus data and information funded by the European Union - EU-DEM layers"],
  [-118.5, 14.5, -86.7, 32.8, "INEGI, Continental relief, 2016"],
  [166, -48, 179, -34, "Crown copyright © 2011 Land Information New Zealand and the New Zealand Government"],
  [4, 57.9, 31.5, 71.5, "© Kartverket"],
  [-8.7, 49.8, 1.8, 60.9, "© Environment Agency copyright and/or database right 2015"],
];

export function terrainCredit(template: string, [left, top, right, bottom]: Area): string {
  if (template !== PUBLIC_TERRAIN) return `Terrain: ${hostOf(template)}`;
  const meets = (extent: Extent) => {
    const [x0, y0, x1, y1] = areaOf(extent);
    return x0 <= right && x1 >= left && y0 <= bottom && y1 >= top;
  };
  const regional = REGIONS.flatMap(([west, south, east, north, credit]) =>
    meets({ west, south, east, north }) ? credit : [],
  );
  return `Terrain: ${[EVERYWHERE, ...new Set(regional)].join("; ")}`;
}

/** The credit for heights and for a drape. */
export type Attribution = Partial<Record<"sources" | "imagery", string>>;

/** Puts the attribution in the film, if the level has a Credit. */
export async function setAttribution(host: LevelHost, attribution: Attribution): Promise<void> {
  const { world } = host;
  const [entity] = world.query(Credit);
  if (entity === undefined) return;
  const settings = Object.entries(attribution).map(([key, text]) => [`${world.nameOf(entity)}.Credit.${key}`, text]);
  await host.apply(Object.fromEntries(settings));
}
