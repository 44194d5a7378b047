// Reads the elevation model of 37 to 38 N, 106 to 104 W from Debian's libncarg-data, and cuts pieces from it.
import { readFileSync } from "node:fs";
import { blur, crop, type Grid, makeGrid, resize } from "./grid.ts";
import { sourcePath } from "./paths.ts";

export const TRINIDAD = { west: -106, north: 38, cellsPerDegree: 1200 };
const [COLUMNS, ROWS, FIRST_BYTE] = [2401, 1201, 628];
const METRES_PER_ROW = 92.5;
const COLUMNS_PER_ROW = 1 / Math.cos((37.6 * Math.PI) / 180);

/** Heights in metres. The file holds whole metres times 3.28, south row first. */
export function readTrinidad(): Grid {
  const bytes = readFileSync(sourcePath("usr/share/ncarg/data/cdf/trinidad.nc"));
  return makeGrid(COLUMNS, ROWS, (x, y) =>
    Math.round(bytes.readFloatBE(FIRST_BYTE + 4 * ((ROWS - 1 - y) * COLUMNS + x)) / 3.28),
  );
}

/** A piece that is square on the ground, by its north-west cell and its number of rows. */
export interface Square {
  left: number;
  top: number;
  rows: number;
}
export const BLANCA: Square = { left: 490, top: 370, rows: 230 };
export const CRESTONE: Square = { left: 400, top: 0, rows: 236 };

export const metresAcross = ({ rows }: Square): number => (rows - 1) * METRES_PER_ROW;

export function readSquare({ left, top, rows }: Square, size: number): Grid {
  const piece = crop(readTrinidad(), left, top, Math.round(rows * COLUMNS_PER_ROW), rows);
  // The model was traced from contour maps, and a slight blur hides the terraces that this left.
  return resize(blur(piece, 0.7), size, size);
}
