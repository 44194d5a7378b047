// Tells the sea from dry ground that lies below sea level, by flood-filling a coarse copy of the heights.

import type { Lattice } from "../geometry.ts";
import { DRY, type BasinMask } from "./basin-mask.ts";
import { placeOnSite, type Site } from "./site.ts";

const MAX_BLOCKS = 512;
/** Beside a sea, a closed hollow under this fraction of the data is taken for a lagoon, or for noise. */
const MIN_BASIN = 0.002;
/** Degrees within which the climate map's ocean could be joined to low ground by a gulf that the map is too coarse for. */
const OCEAN_REACH = 0.5;
const NEIGHBOURS = [0, 1, 2, 3, 5, 6, 7, 8].map((at) => [(at % 3) - 1, Math.floor(at / 3) - 1]);

/** Taking the least height of each block keeps a narrow strait open. */
function blockMinima({ columns, rows, heights }: Lattice, block: number, across: number): Float32Array {
  const minima = new Float32Array(across * Math.ceil(rows / block)).fill(Infinity);
  for (let row = 0; row < rows; row++) {
    const first = Math.floor(row / block) * across;
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      if (heights[at] > 0) continue;
      const cell = first + ((column / block) | 0);
      if (heights[at] < minima[cell]) minima[cell] = heights[at];
    }
  }
  return minima;
}

/** What the climate map says of low ground at these fractions of the terrain. */
function settingOf(site: Site | undefined, points: number[][]): "ocean" | "arid interior" | undefined {
  const climate = site?.climate;
  if (!climate) return undefined;
  const places = points.map(([across, down]) => placeOnSite(site, across, down)).filter(({ lat }) => !isNaN(lat));
  if (places.some((place) => climate.oceanAt(place) > 0.99)) return "ocean";
  const isInterior = ({ lat, lon }: (typeof places)[number]) =>
    NEIGHBOURS.every(([x, y]) => climate.oceanAt({ lat: lat + y * OCEAN_REACH, lon: lon + x * OCEAN_REACH }) < 0.01);
  const aridity = places
    .flatMap(climate.biomesAt)
    .reduce((sum, [biome, weight]) => sum + (/desert|steppe/.test(biome) ? weight : 0), 0);
  return aridity > places.length / 2 && places.every(isInterior) ? "arid interior" : undefined;
}

/**
 * Ground at or below 0 is sea if it is level at 0, lies in the ocean, or reaches the border anywhere but in an arid
 * interior. The rest is dry. Gives "all" if there is no sea, and undefined if nothing is dry.
 */
export function findDryBasins(lattice: Lattice, site?: Site): BasinMask | "all" | undefined {
  const block = Math.ceil(Math.max(lattice.columns, lattice.rows) / MAX_BLOCKS);
  const [columns, rows] = [Math.ceil(lattice.columns / block), Math.ceil(lattice.rows / block)];
  const minima = blockMinima(lattice, block, columns);
  const seen = new Uint8Array(minima.length);
  function forNeighbours(cell: number, visit: (neighbour: number) => void): void {
    for (const step of NEIGHBOURS) {
      const x = (cell % columns) + step[0];
      const y = Math.floor(cell / columns) + step[1];
      if (x >= 0 && y >= 0 && x < columns && y < rows) visit(y * columns + x);
    }
  }
  function regionFrom(first: number): number[] {
    const region = [first];
    const add = (cell: number) => minima[cell] <= 0 && !seen[cell] && (seen[cell] = 1) && region.push(cell);
    seen[first] = 1;
    for (const cell of region) forNeighbours(cell, add);
    return region;
  }
  function isSea(region: number[]): boolean {
    // Subdividing leaves ripples beside a level sea's coast.
    if (region.filter((cell) => minima[cell] > -0.6).length > region.length / 2) return true;
    const stride = Math.ceil(region.length / 32);
    const sample = region.filter((_, i) => i % stride === 0);
    const setting = settingOf(
      site,
      sample.map((cell) => [((cell % columns) + 0.5) / columns, (Math.floor(cell / columns) + 0.5) / rows]),
    );
    const onBorder = (cell: number) => (cell + 1) % columns < 2 || cell < columns || cell >= minima.length - columns;
    return setting ? setting === "ocean" : region.some(onBorder);
  }

  const regions: number[][] = [];
  for (let cell = 0; cell < minima.length; cell++) if (minima[cell] <= 0 && !seen[cell]) regions.push(regionFrom(cell));
  const large = regions.filter(({ length }) => length > MIN_BASIN * minima.length);
  const basins = large.filter((region) => !isSea(region));
  if (basins.length === 0) return undefined;
  if (basins.length === large.length) return "all";
  const data = new Int8Array(minima.length);
  for (const cell of basins.flat()) {
    data[cell] = DRY;
    forNeighbours(cell, (neighbour) => (data[neighbour] = DRY));
  }
  return { columns, rows, block, data };
}
