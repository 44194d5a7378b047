// The last step of every heights reader: settles no-data, units, cell size and row order, from what the file says and
// what the user corrected, and records each as an assumption.
import { heightfieldFrom } from "./heightfield.ts";
import { grouped } from "./limits.ts";
import type { Assumption, Corrections, Heightfield, Pixels, Reading } from "./types.ts";

/** A grid as its file gives it. */
export interface StoredGrid {
  format: string;
  width: number;
  height: number;
  heights: Float32Array;
  /** What the reader has assumed so far. */
  assumptions?: Assumption[];
  noData?: number;
  units?: Corrections["units"];
  /** Why those units, or that cell size: the end of a sentence. */
  unitsReason?: string;
  cellSize?: [number, number];
  cellSizeReason?: string;
  firstRow?: Corrections["firstRow"];
  white?: number;
  colors?: Pixels;
  /** The fewest samples along a side. A surface needs two. */
  minSide?: number;
}

export const metresIn = { metres: 1, feet: 0.3048, kilometres: 1000 };

export function settle(grid: StoredGrid, corrections: Corrections): Reading<Heightfield> {
  const { format, width, height, heights, white, colors, minSide = 2, assumptions = [] } = grid;
  if (width < minSide || height < minSide) {
    throw new Error(`${width} x ${height} is too small: terrain needs at least ${minSide} x ${minSide} heights`);
  }
  const { units = grid.units, cellSize = grid.cellSize, firstRow = grid.firstRow ?? "north" } = corrections;
  if (cellSize && !cellSize.every((side) => side > 0 && side < Infinity)) {
    throw new Error(`a cell size must be two positive numbers, not ${cellSize.join(" x ")}`);
  }
  if (firstRow === "south") {
    flipRows(heights, width);
    if (colors) flipRows(colors.data, width * 4);
  }

  const extras = { cellSize, metresPerUnit: units && metresIn[units], white, colors };
  let data = heightfieldFrom(width, height, heights, extras);
  const noData = corrections.noData ?? grid.noData ?? (white ? "none" : undeclaredNoData(data));
  if (noData !== "none" || !Number.isFinite(data.max - data.min)) {
    blank(heights, noData === "none" ? NaN : noData);
    data = heightfieldFrom(width, height, heights, extras);
  }
  if (data.missing === heights.length) throw new Error("every cell is marked as having no data");

  const why = (key: keyof Corrections, reason = "which the file does not state") =>
    corrections[key] ? "as corrected" : reason;
  const marker = noData === "none" ? "" : `The value ${+noData.toPrecision(7)} marks no data. `;
  const holes = data.missing === 1 ? "1 cell has" : `${grouped(data.missing)} cells have`;
  const cells = cellSize?.map((side) => +side.toPrecision(5)).join(" x ");
  assumptions.push(
    {
      text: units ? `Heights are in ${units}, ${why("units", grid.unitsReason)}.` : "Heights have no known unit.",
      used: { units },
    },
    {
      text: cells
        ? `Cells are ${cells} m, ${why("cellSize", grid.cellSizeReason)}.`
        : "Cells are square, of no known size.",
      used: { cellSize },
    },
    { text: marker + (data.missing ? `${holes} no data.` : "Every cell has data."), used: { noData } },
    { text: `The first row is the ${firstRow} edge.`, used: { firstRow } },
  );
  return { format, data, assumptions };
}

/** A customary marker counts as one when it lies far below all the other heights. */
function undeclaredNoData({ heights, min, max }: Heightfield): number | "none" {
  if (max > 1e30 && max < Infinity) return max;
  if (min < -1e30 && min > -Infinity) return min;
  if (![-9999, -32767, -32768, -99999, -999999].includes(min)) return "none";
  return heights.some((value) => value > min && value < min + 1000) ? "none" : min;
}

function blank(heights: Float32Array, noData: number): void {
  const marker = Math.fround(noData);
  // Writers round the extremes of a float differently in the header and in the grid.
  const ceiling = Math.abs(marker) > 1e30 ? 1e30 : Infinity;
  for (let i = 0; i < heights.length; i++) {
    if (heights[i] === marker || Math.abs(heights[i]) >= ceiling) heights[i] = NaN;
  }
}

function flipRows(values: Float32Array | Uint8Array, rowLength: number): void {
  for (let top = 0, bottom = values.length - rowLength; top < bottom; top += rowLength, bottom -= rowLength) {
    const row = values.slice(top, top + rowLength);
    values.copyWithin(top, bottom, bottom + rowLength);
    values.set(row, bottom);
  }
}
