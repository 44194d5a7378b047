// Text with nothing but numbers: a Bezier grid, the Oregon format, a list of x, y, z points, or rows of heights.
import { grouped } from "../limits.ts";
import { floats } from "../typed-list.ts";
import { Scanner } from "../text/scanner.ts";
import { extensionOf } from "../sniff.ts";
import { buildHeightfield, type StoredGrid } from "../stored-grid.ts";
import type { Heightfield, Reading, Source } from "../types.ts";
import { declaresPoints, pointGrid } from "./point-list.ts";
import { tableToGrid } from "./table-grid.ts";
import { numbersIn, readTable, type Table } from "../text/table.ts";

export function read(source: Source): Promise<Reading<Heightfield>> {
  const text = new Scanner(source.bytes, source.onProgress);
  const table = readTable(text, source.corrections, floats(Math.min(source.bytes.length >> 2, 1 << 24)));
  const grid = interpret(text, table, source);
  return buildHeightfield({ ...grid, assumptions: [...table.assumptions, ...(grid.assumptions ?? [])] }, source);
}

function interpret(text: Scanner, table: Table, source: Source): StoredGrid {
  const { name, corrections } = source;
  const { rowLengths, rowOffsets } = table;
  const numbers = numbersIn(table);
  const count = grouped(numbers.length);
  if (numbers.length === 201 * 105 && (corrections.width ?? 201) === 201 && !declaresPoints(table, name))
    return oregon(numbers);
  if (corrections.width !== undefined) return reshape(corrections.width, numbers, "as corrected");

  const [x, z] = numbers;
  const firstRow = table.cells.subarray(0, rowLengths[0]).filter(Number.isFinite);
  const even = rowLengths.every((length) => length === rowLengths[0]);
  const isGrid = table.pointColumns || (even && rowLengths.length > 1 && firstRow.length > 2);
  const couldBeCounts = !isGrid && [x, z].every((side) => Number.isInteger(side) && side > 0);
  if (couldBeCounts && numbers.length === 2 + x * z) {
    if (numbers.some(Number.isNaN)) throw text.error("a Bezier grid needs a height for every patch", rowOffsets[0]);
    const assumptions = [
      { text: `The first two numbers count the patches: ${x} by ${z}.`, used: { width: undefined } },
    ];
    return { format: "Bezier grid", width: x, height: z, heights: numbers.slice(2), minSide: 1, assumptions };
  }
  if (couldBeCounts && firstRow.length === 2 && !even) {
    const promise = `line ${text.line(rowOffsets[0])} promises ${x} x ${z} = ${grouped(x * z)} heights`;
    throw text.error(`${promise}, but the file has ${grouped(numbers.length - 2)}`, rowOffsets.at(-1));
  }
  if (extensionOf(name) === "hgt") {
    throw text.error(`a text .hgt file has 21,105 heights (201 x 105), but this one has ${count}`, rowOffsets.at(-1));
  }

  if (rowLengths.length === 1 || (even && rowLengths[0] === 1)) {
    const side = Math.sqrt(numbers.length);
    if (Number.isInteger(side)) return reshape(side, numbers, "which makes a square");
    throw text.error(
      `${count} numbers in one line or column make no square: set the "width" correction`,
      rowOffsets[0],
    );
  }
  return pointGrid(text, table, source) ?? tableToGrid(text, table, corrections.labels);
}

function oregon(heights: Float32Array): StoredGrid {
  const reason = "as the format defines";
  return {
    format: "Oregon grid",
    width: 201,
    height: 105,
    heights,
    units: "kilometres",
    unitsReason: reason,
    cellSize: [2896, 408700 / 104],
    cellSizeReason: reason,
    assumptions: [{ text: "Exactly 21,105 numbers are the Oregon format: 105 rows of 201.", used: { width: 201 } }],
  };
}

function reshape(width: number, heights: Float32Array, reason: string): StoredGrid {
  if (!(Number.isInteger(width) && width > 0 && heights.length % width === 0)) {
    throw new Error(`${grouped(heights.length)} numbers do not make whole rows of ${width}`);
  }
  const height = heights.length / width;
  const assumptions = [{ text: `Rows are ${width} numbers long, ${reason}.`, used: { width } }];
  return { format: "Number grid", width, height, heights, assumptions };
}
