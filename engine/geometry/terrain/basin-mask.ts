// Which ground below sea level stays dry. `basins.ts` works it out.

/** One value for each square of `block` samples a side: DRY in and beside a dry basin, and otherwise 0. */
export interface BasinMask {
  columns: number;
  rows: number;
  block: number;
  data: Int8Array;
}

export const DRY = 127;

export const isDry = ({ columns, block, data }: BasinMask, column: number, row: number): boolean =>
  data[Math.floor(row / block) * columns + Math.floor(column / block)] === DRY;
