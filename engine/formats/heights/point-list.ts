// Columns of x, y and z whose points lie on a lattice, as GIS programs export a grid.
import { ambiguous } from "../ambiguity.ts";
import { WGS84 } from "../../geo/known-systems.ts";
import { checkGridSize } from "../limits.ts";
import { doubles } from "../typed-list.ts";
import { Scanner } from "../text/scanner.ts";
import { extensionOf } from "../sniff.ts";
import type { StoredGrid } from "../stored-grid.ts";
import type { Source } from "../types.ts";
import { readTable, type Table } from "../text/table.ts";

/** Whether its titles or its extension say that the table is a list of points. */
export const declaresPoints = ({ pointColumns }: Table, name: string): boolean =>
  pointColumns !== undefined || extensionOf(name) === "xyz";

/** Gives undefined for a table that cannot be such a list. */
export function pointGrid(text: Scanner, table: Table, { name, bytes, corrections }: Source): StoredGrid | undefined {
  const { rowLengths, rowOffsets, pointColumns } = table;
  const stride = rowLengths[0];
  const declared = declaresPoints(table, name);
  if (!declared && !mayBePoints(table)) return;
  const refuse = (problem: string) => {
    const otherwise = `; if these are rows of heights instead, set the "width" correction to ${stride}`;
    return declared
      ? text.error(problem, rowOffsets[0])
      : ambiguous(text.error(problem + otherwise, rowOffsets[0]), { width: stride });
  };
  if (!declared && stride > 3) throw refuse("this looks like a list of points: add a title row that names x, y and z");
  const [xAt, yAt, zAt] = pointColumns ?? [0, 1, 2];
  if (zAt < 0) throw text.error("the points have x and y, but no column called z, height or elevation", rowOffsets[0]);
  const odd = rowLengths.findIndex((length) => length !== stride || length <= Math.max(xAt, yAt, zAt));
  if (odd >= 0) throw text.error(`a point has ${rowLengths[odd]} values, not ${Math.max(3, stride)}`, rowOffsets[odd]);

  // 32-bit floats would round map coordinates by up to a metre.
  const exact = readTable(new Scanner(bytes, () => {}), corrections, doubles(table.cells.length)).cells;
  // A row of dashes under the titles gives units, not a point.
  const cells = exact.subarray(pointColumns && Number.isNaN(exact[xAt]) ? stride : 0);
  const points = cells.length / stride;
  const [across, up] = [xAt, yAt].map((column) => regularAxis(cells, column, stride));
  const places = across && up ? across.count * up.count : 0;
  // A list may leave out the points that have no data.
  if (!across || !up || points > places || points < places / (declared ? 20 : 2))
    throw refuse("the x, y, z points are not on a regular grid: rasterise them first, as gdal_grid does");

  const [width, height] = [across.count, up.count];
  checkGridSize(width, height);
  const heights = new Float32Array(places).fill(NaN);
  for (let i = 0; i < cells.length; i += stride) {
    const row = height - 1 - Math.round((cells[i + yAt] - up.first) / up.step);
    const at = row * width + Math.round((cells[i + xAt] - across.first) / across.step);
    if (Math.abs(heights[at] - Math.fround(cells[i + zAt])) > 0)
      throw refuse(`two points at (${cells[i + xAt]}, ${cells[i + yAt]}) have different heights`);
    heights[at] = cells[i + zAt];
  }
  const assumptions = [{ text: "Each line is a point: x (east), y (north) and height.", used: { width: undefined } }];
  const inDegrees = pointColumns && table.titles.some((title) => /\blon/i.test(title[xAt] ?? ""));
  const coordinates: StoredGrid["coordinates"] = {
    transform: [across.step, 0, 0, -up.step, across.first, up.first + (height - 1) * up.step],
    system: inDegrees ? { crs: WGS84 } : undefined,
  };
  return { format: "XYZ grid", width, height, heights, assumptions, coordinates };
}

/** A long table of three columns, or a narrow one whose neighbouring columns are too unlike to be one surface. */
function mayBePoints({ cells, rowLengths }: Table): boolean {
  const [stride, count] = [rowLengths[0], rowLengths.length];
  if (stride < 3 || stride > 10 || count < 4 || cells.length !== stride * count) return false;
  if (stride === 3 && count >= 9) return true;
  const ranges = Array.from({ length: stride }, (_, column) => {
    const values = cells.filter((value, i) => i % stride === column && Number.isFinite(value)).sort();
    return { middle: values[values.length >> 1], span: values.at(-1)! - values[0] };
  });
  return ranges.slice(1).some(({ middle, span }, i) => {
    const spans = [span, ranges[i].span];
    return !spans.includes(0) && Math.abs(middle - ranges[i].middle) > 20 * Math.max(...spans);
  });
}

/** The spacing of a column's distinct values, if it is even. */
function regularAxis(cells: ArrayLike<number>, column: number, stride: number) {
  const distinct = new Set<number>();
  for (let i = column; i < cells.length; i += stride) if (distinct.add(cells[i]).size > 1e6) return;
  const values = Float64Array.from(distinct).sort();
  const [first, count] = [values[0], values.length];
  const step = (values[count - 1] - first) / (count - 1);
  if (values.every((value, i) => Math.abs(value - first - i * step) < step / 3)) return { first, step, count };
}
