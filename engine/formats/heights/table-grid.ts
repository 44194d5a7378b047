// Turns a table into a grid: checks its row lengths, and drops empty columns and numeric row and column labels.
import { ambiguous } from "../ambiguity.ts";
import { grouped } from "../limits.ts";
import type { Scanner } from "../text/scanner.ts";
import type { StoredGrid } from "../stored-grid.ts";
import type { Corrections } from "../types.ts";
import { EMPTY } from "../text/cells.ts";
import type { Table } from "../text/table.ts";

export function tableToGrid(text: Scanner, table: Table, corrected: Corrections["labels"]): StoredGrid {
  const { cells, rowLengths, rowOffsets, hasEmptyCells } = table;
  let start = 0;
  let rows = Array.from(rowLengths, (length) => cells.subarray(start, (start += length)));

  // A separator at the end of a line adds no column.
  const filled = rows.map((row) => row.findLastIndex((cell) => cell !== EMPTY) + 1);
  const width = filled.reduce((a, b) => Math.max(a, b));
  if (rows.some((row) => row.length < width)) {
    const odd =
      rows[0].length < width
        ? filled.findIndex((n) => n > rows[0].length)
        : rows.findIndex((row) => row.length < width);
    const first = `line ${text.line(rowOffsets[0])} has ${grouped(Math.min(width, rows[0].length))}`;
    throw text.error(`this row has ${grouped(filled[odd])} values, but ${first}`, rowOffsets[odd]);
  }

  const assumptions = [];
  let columns = Array.from({ length: width }, (_, x) => x);
  if (hasEmptyCells) columns = columns.filter((x) => rows.some((row) => row[x] !== EMPTY));
  if (columns.length < width) assumptions.push({ text: "Skipped columns that are wholly empty.", used: {} });

  const firstRows = rows.slice(0, 3).map((row) => columns.map((x) => row[x]));
  const firstColumns = columns.slice(0, 3).map((x) => rows.map((row) => row[x]));
  const labels = corrected ?? findLabels(firstRows, firstColumns, table.titles.at(-1));
  if (!labels) {
    const problem = "the first row or column could be heights, or labels that number the others";
    throw ambiguous(text.error(`${problem}: set the "labels" correction`, rowOffsets[0]), { labels: "none" });
  }
  if (labels === "row" || labels === "both") rows = rows.slice(1);
  if (labels === "column" || labels === "both") columns = columns.slice(1);
  const skipped = {
    none: "Every number is a height.",
    row: "The first row holds labels.",
    column: "The first column holds labels.",
    both: "The first row and column hold labels.",
  };
  assumptions.push({ text: skipped[labels], used: { labels } });

  let heights = cells;
  if (rows.length * columns.length !== cells.length) {
    heights = new Float32Array(rows.length * columns.length);
    rows.forEach((row, y) => columns.forEach((from, x) => (heights[y * columns.length + x] = row[from])));
  }
  return { format: "Number grid", width: columns.length, height: rows.length, heights, assumptions };
}

/** Labels that are numbers, as pandas, R and a spreadsheet's axes leave them. Undefined where they are in doubt. */
function findLabels(rows: number[][], columns: number[][], title?: string[]): Corrections["labels"] {
  const [[top, second], [side]] = [rows, columns];
  if (title) {
    const unnamed = /^(|id|index|row|n[or]?\.?)$/i.test(title[0]) || title.length === top.length - 1;
    if (unnamed && isSequence(side)) return "column";
  }
  if (top[0] === EMPTY && isAxis(top.slice(1)) && isAxis(side.slice(1))) return "both";
  if (mayBeLabels(columns)) return undefined;
  if (!mayBeLabels(rows)) return "none";
  const isUnlike = second.some((value, x) => !Number.isInteger(value) || Math.abs(value - top[x]) > top.length);
  return top.length > 3 && isSequence(top) && isUnlike ? "row" : undefined;
}

/** Whether the first of these lines is an axis that the next two do not continue, as they would on a ramp. */
function mayBeLabels([first, second, third = second]: number[][]): boolean {
  if (first.length < 3 || !second || !(isSequence(first) || isAxis(first.slice(1)))) return false;
  const gap = (a: number[], b: number[]) =>
    a.slice(1).reduce((sum, value, i) => sum + (Math.abs(value - b[i + 1]) || 0), 0);
  const usualStep = Math.max(gap(second, third), gap(second, [0, ...second]));
  if (gap(first, second) > 8 * usualStep + first.length) return true;
  return isSequence(first) && first.length > 3 && !evenlySpaced(second);
}

const isAxis = (values: number[]) => isSequence(values) || (values.length > 3 && evenlySpaced(values));

const isSequence = (values: number[]) =>
  (values[0] === 0 || values[0] === 1) && values.every((value, i) => value === values[0] + i);

function evenlySpaced(values: number[]): boolean {
  const step = values[1] - values[0];
  return (
    step !== 0 && values.every((value, i) => i === 0 || Math.abs(value - values[i - 1] - step) <= Math.abs(step) / 10)
  );
}
