// The Earth's biomes and oceans, in cells of half a degree. It is downloaded only for a terrain that is placed on Earth.

import { BIOMES, type Biome } from "./biomes.ts";
// Rows from the north, as runs from 180° W: a letter for the biome, in lower case at sea, then any count.
import ROWS from "./climate-map.json" with { type: "json" };
import type { Place } from "./place.ts";

const COLUMNS = 2 * ROWS.length;
const CELLS_PER_DEGREE = ROWS.length / 180;
const decoded: string[] = [];

function letterAt(column: number, wantedRow: number): string {
  const row = Math.max(0, Math.min(ROWS.length - 1, wantedRow));
  decoded[row] ??= ROWS[row].replaceAll(/(\D)(\d+)/g, (_, letter: string, count: string) => letter.repeat(+count));
  return decoded[row][((column % COLUMNS) + COLUMNS) % COLUMNS];
}

/** The four cells around a place, with their bilinear weights. */
function cellsAround({ lat, lon }: Place): [letter: string, weight: number][] {
  const [x, y] = [(lon + 180) * CELLS_PER_DEGREE - 0.5, (90 - lat) * CELLS_PER_DEGREE - 0.5];
  return [0, 1, 2, 3].map((corner) => {
    const [column, row] = [Math.floor(x) + (corner & 1), Math.floor(y) + (corner >> 1)];
    return [letterAt(column, row), (1 - Math.abs(x - column)) * (1 - Math.abs(y - row))];
  });
}

/** The weights sum to 1. At sea they are those of the nearest land. */
export const biomesAt = (place: Place): [Biome, number][] =>
  cellsAround(place).map(([letter, weight]) => [BIOMES[letter.toLowerCase().charCodeAt(0) - 97], weight]);

/** From 0 inland to 1 in open ocean. A cell that holds a coast counts as land. */
export const oceanAt = (place: Place): number =>
  cellsAround(place).reduce((sum, [letter, weight]) => sum + (letter >= "a" ? weight : 0), 0);
