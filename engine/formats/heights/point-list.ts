// Columns of x, y and z whose points lie on a lattice, as GIS programs export a grid.
import { checkGridSize } from "../limits.ts";
import { doubles } from "../list.ts";
import { Scanner } from "../scanner.ts";
import { extensionOf } from "../sniff.ts";
import type { StoredGrid } from "../stored-grid.ts";
import type { Source } from "../types.ts";
import { guessCellSize } from "./geography.ts";
import { readTable, type Table } from "./table.ts";

/** Beyond this, 32-bit floats round a map's coordinates by centimetres, and soon by metres. */
const FAR_FROM_ORIGIN = 100_000;

/** Whether its titles or its extension say that the table is a list of points. */
export const declaresPoints = ({ pointColumns }: Table, name: string): boolean =>
  pointColumns !== undefined || extensionOf(name) === "xyz";

/** Gives undefined for a table that is no such list, unless it is declared to be one. */
export function pointGrid(text: Scanner, table: Table, { name, bytes, corrections }: Source): StoredGrid | undefined {
  const { rowLengths, rowOffsets, pointColumns } = table;
  const [stride, count] = [rowLengths[0], rowLengths.length];
  const declared = declaresPoints(table, name);
  if (!declared && (stride !== 3 || count < 9 || table.cells.length !== 3 * count)) return;
  const [xAt, yAt, zAt] = pointColumns ?? [0, 1, 2];
  if (zAt < 0) throw text.error("the points have x and y, but no column called z, height or elevation", rowOffsets[0]);
  const odd = rowLengths.findIndex((length) => length !== stride || length <= Math.max(xAt, yAt, zAt));
  if (odd >= 0) throw text.error(`a point has ${rowLengths[odd]} values, not ${Math.max(3, stride)}`, rowOffsets[odd]);

  const far = [xAt, yAt].some((column) => Math.abs(table.cells.at(column - stride)!) > FAR_FROM_ORIGIN);
  const exact = far ? readTable(new Scanner(bytes, () => {}), corrections, doubles()).cells : table.cells;
  // A row of dashes under the titles gives units, not a point.
  const cells = exact.subarray(pointColumns && Number.isNaN(exact[xAt]) ? stride : 0);
  const points = cells.length / stride;
  const [across, up] = [xAt, yAt].map((column) => lattice(cells, column, stride));
  const places = across && up ? across.count * up.count : 0;
  // A declared list may leave out the points that have no data.
  if (!across || !up || points > places || points < places / (declared ? 20 : 1)) {
    if (declared) throw text.error("the x, y, z points are not on a regular grid: rasterise them first", rowOffsets[0]);
    return;
  }

  const [width, height] = [across.count, up.count];
  checkGridSize(width, height);
  const heights = new Float32Array(places).fill(NaN);
  for (let i = 0; i < cells.length; i += stride) {
    const row = height - 1 - Math.round((cells[i + yAt] - up.first) / up.step);
    heights[row * width + Math.round((cells[i + xAt] - across.first) / across.step)] = cells[i + zAt];
  }
  const assumptions = [{ text: "Each line is a point: x (east), y (north) and height.", used: { width: undefined } }];
  const cellSize = guessCellSize(across.first, up.first, across.step, up.step, height);
  return { format: "XYZ grid", width, height, heights, assumptions, units: "metres", ...cellSize };
}

/** The spacing of a column's distinct values, if it is even. */
function lattice(cells: ArrayLike<number>, column: number, stride: number) {
  const distinct = new Set<number>();
  for (let i = column; i < cells.length; i += stride) if (distinct.add(cells[i]).size > 1e6) return;
  const values = Float64Array.from(distinct).sort();
  const [first, count] = [values[0], values.length];
  const step = (values[count - 1] - first) / (count - 1);
  if (values.every((value, i) => Math.abs(value - first - i * step) < step / 3)) return { first, step, count };
}
