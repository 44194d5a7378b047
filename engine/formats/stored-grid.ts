// The last step of every heights reader. It decides no-data, units, cell size and row order from what the file says and
// what the user corrected, and records each as an assumption.
import type { Georeference } from "../geo/georeference.ts";
import type { Coordinates } from "./coordinates/read-sidecars.ts";
import { heightfieldFrom } from "./heightfield.ts";
import { grouped } from "./limits.ts";
import type { Assumption, Corrections, Heightfield, Pixels, Reading, Source } from "./types.ts";
import { UNITS } from "./units.ts";

/** A grid as its file gives it. */
export interface StoredGrid {
  format: string;
  width: number;
  height: number;
  heights: Float32Array;
  /** What the reader has assumed so far. */
  assumptions?: Assumption[];
  /** A stored value times `scale`, plus `offset`, is a height. */
  scale?: number;
  offset?: number;
  /** The stored value that marks no data. */
  noData?: number;
  /** 0 where a cell has no data. */
  mask?: Uint8Array;
  units?: Corrections["units"];
  /** Why those units, or that cell size: the end of a sentence. */
  unitsReason?: string;
  cellSize?: [number, number];
  cellSizeReason?: string;
  /** What the file says about where it lies. `georeference`, `cellSize` and `firstRow` are derived from it. */
  coordinates?: Coordinates;
  georeference?: Georeference;
  /** The edge that the file's first row lay on. `heights` already starts from the north. */
  firstRow?: Corrections["firstRow"];
  white?: number;
  colors?: Pixels;
  /** The fewest samples along a side. A surface needs two. */
  minSide?: number;
}

export async function buildHeightfield(stored: StoredGrid, source: Source): Promise<Reading<Heightfield>> {
  const { corrections } = source;
  const { minSide = 2 } = stored;
  if (stored.width < minSide || stored.height < minSide) {
    const size = `${stored.width} x ${stored.height}`;
    throw new Error(`${size} is too small: terrain needs at least ${minSide} x ${minSide} heights`);
  }
  if (source.sidecars?.size)
    stored.mask ??= await (await import("./coordinates/read-sidecars.ts")).sidecarMask(stored, source);
  const mask = corrections.noData === "none" || !stored.mask?.includes(0) ? undefined : stored.mask;
  if (mask) for (let i = 0; i < mask.length; i++) if (mask[i] === 0) stored.heights[i] = NaN;
  const isLocated = stored.coordinates || source.sidecars?.size;
  const grid = isLocated ? await (await import("./coordinates/locate.ts")).locateHeights(stored, source) : stored;

  const { format, width, height, heights, white, colors, georeference, assumptions = [] } = grid;
  const { units = grid.units, cellSize = grid.cellSize, firstRow = grid.firstRow ?? "north" } = corrections;
  if (cellSize && !cellSize.every((side) => side > 0 && side < Infinity)) {
    throw new Error(`a cell size must be two positive numbers, not ${cellSize.join(" x ")}`);
  }
  if (firstRow !== (grid.firstRow ?? "north")) {
    flipRows(heights, width);
    if (colors) flipRows(colors.data, width * 4);
  }
  const { scale = 1, offset = 0 } = grid;
  const isScaled = scale !== 1 || offset !== 0;
  if (isScaled) {
    for (let i = 0; i < heights.length; i++) heights[i] = heights[i] * scale + offset;
    assumptions.push({ text: `Stored values are multiplied by ${scale} and offset by ${offset}.`, used: {} });
  }

  const metresPerUnit = units && UNITS[units].metres;
  const extras = { cellSize, metresPerUnit, white: isScaled ? null : white, colors, georeference };
  let data = heightfieldFrom(width, height, heights, extras);
  const declared = grid.noData === undefined ? undefined : Math.fround(grid.noData) * scale + offset;
  const noData = corrections.noData ?? declared ?? (white ? "none" : undeclaredNoData(data));
  if (noData !== "none" || !Number.isFinite(data.max - data.min)) {
    replaceWithNaN(heights, noData === "none" ? NaN : noData);
    data = heightfieldFrom(width, height, heights, extras);
  }
  if (data.missing === heights.length) throw new Error("every cell is marked as having no data");

  const why = (key: keyof Corrections, reason = "which the file does not state") =>
    corrections[key] ? "as corrected" : reason;
  const marker = noData !== "none" && Number.isFinite(noData) ? noData : undefined;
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
    {
      text:
        (marker === undefined ? "" : `The value ${+marker.toPrecision(7)} marks no data. `) +
        (mask ? "Transparent or masked cells are left out. " : "") +
        (data.missing ? `${holes} no data.` : "Every cell has data."),
      used: { noData: marker ?? (mask ? undefined : "none") },
    },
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

function replaceWithNaN(heights: Float32Array, noData: number): void {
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
