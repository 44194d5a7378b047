// Reads lines of numbers as programs and spreadsheets write them: any separator, quotes, titles, labels and comments.
import { checkLimit } from "../limits.ts";
import { integers, type TypedList } from "../typed-list.ts";
import { quoted, type Scanner } from "./scanner.ts";
import type { Assumption, Corrections } from "../types.ts";
import { cellText, EMPTY, endsCell, firstCell, nextCell, parseCell } from "./cells.ts";
import { type Dialect, detectDialect } from "./dialect.ts";

export interface Table<Cells = Float32Array> {
  /** Every row's cells, one row after another. */
  cells: Cells;
  /** For each row, how many cells it has and where in the text it starts. */
  rowLengths: Uint32Array;
  rowOffsets: Uint32Array;
  hasEmptyCells: boolean;
  /** The cells of each line of words above the first row. */
  titles: string[][];
  /** The columns that a title calls x, y and height; -1 for a height that it does not name. */
  pointColumns?: number[];
  assumptions: Assumption[];
}

/** `cells` is an empty list, of the precision that is wanted. */
export function readTable<Cells extends Float32Array | Float64Array>(
  text: Scanner,
  corrections: Corrections,
  cells: TypedList<Cells>,
): Table<Cells> {
  const dialect = detectDialect(text, corrections.decimal);
  const separator = dialect.separator.charCodeAt(0);
  // Where a comma is both, only quoted cells can have a fraction.
  text.decimalMark = dialect.separator === dialect.decimal ? -1 : dialect.decimal.charCodeAt(0);
  const titles = readTitles(text, dialect);
  const pointColumns = titles.map(findPointColumns).find(Boolean);
  const labelled = !pointColumns && rowsAreLabelled(text, dialect);
  const [rowLengths, rowOffsets] = [integers(), integers()];
  let hasEmptyCells = false;

  for (; text.at < text.bytes.length; text.skipLine()) {
    const offset = text.at;
    const first = cells.length;
    if (!firstCell(text, separator)) continue;
    if (labelled) cellText(text, separator);
    let filled = false;
    for (let more = !labelled || nextCell(text, separator); more; more = nextCell(text, separator)) {
      const start = text.at;
      let value = text.tryNumber();
      if (!(Math.abs(value) < 3.5e38 && endsCell(text, separator))) {
        text.at = start;
        const cell = cellText(text, separator);
        const parsed =
          pointColumns?.includes(cells.length - first) === false && cell ? NaN : parseCell(cell, dialect.decimal);
        if (parsed === undefined) throw text.error(`${quoted(cell)} is not a number`, start);
        value = parsed;
      }
      if (value === EMPTY) hasEmptyCells = true;
      else filled = true;
      cells.push(value);
    }
    if (filled) {
      rowLengths.push(cells.length - first);
      rowOffsets.push(offset);
      checkLimit("samples", cells.length);
    } else cells.length = first;
  }
  if (cells.length === 0) throw text.error("the file holds no rows of numbers");

  const assumptions: Assumption[] = [];
  const skipped = titles.length === 1 ? "a title line" : `${titles.length} title lines`;
  if (titles.length > 0) assumptions.push({ text: `Skipped ${skipped}.`, used: {} });
  if (labelled) assumptions.push({ text: "Skipped the label at the start of each row.", used: {} });
  if (dialect.decimal === ",") assumptions.push({ text: "Commas are decimal marks.", used: { decimal: "," } });
  const rows = { rowLengths: rowLengths.toArray(), rowOffsets: rowOffsets.toArray() };
  return { cells: cells.toArray(), ...rows, hasEmptyCells, titles, pointColumns, assumptions };
}

/** The cells in reading order, for formats in which lines mean nothing. */
export const numbersIn = ({ cells, hasEmptyCells }: Table): Float32Array =>
  hasEmptyCells ? cells.filter((cell) => cell !== EMPTY) : cells;

/** Text or a date, as opposed to a number or a mistyped one. */
const isWord = (cell: string, { decimal }: Dialect) =>
  /^[^-+.\d]|^\d+[-/:]\d|\s/.test(cell) && parseCell(cell, decimal) === undefined;

/** Leaves the cursor at the first row of numbers. A title starts with a word, and is at least half words. */
function readTitles(text: Scanner, dialect: Dialect): string[][] {
  const separator = dialect.separator.charCodeAt(0);
  const titles = [];
  for (; text.at < text.bytes.length; text.skipLine()) {
    const start = text.at;
    const cells = [];
    for (let more = firstCell(text, separator); more && cells.length < 50; more = nextCell(text, separator)) {
      cells.push(cellText(text, separator));
    }
    const words = cells.filter(Boolean).map((cell) => isWord(cell, dialect));
    if (words.length === 0) continue;
    if (!words[0] || words.filter(Boolean).length < words.length / 2) {
      text.at = start;
      break;
    }
    if (titles.push(cells) > 1000) throw text.error("the file holds words, not rows of numbers", start);
  }
  return titles;
}

function rowsAreLabelled(text: Scanner, dialect: Dialect): boolean {
  const start = text.at;
  let labelled = true;
  for (let row = 0; row < 2 && labelled; row++) {
    labelled = text.hasToken() && isWord(cellText(text, dialect.separator.charCodeAt(0)), dialect);
    text.skipLine();
  }
  text.at = start;
  return labelled;
}

function findPointColumns(title: string[]): number[] | undefined {
  const names = [
    /^((point|coord|pos|utm) ?)?(x|xcoord|lon(g|gitude)?|east(ing)?)\b/i,
    /^((point|coord|pos|utm) ?)?(y|ycoord|lat(itude)?|north(ing)?)\b/i,
    /^((point|coord|pos) ?)?(z|zcoord|h|elev\w*|height|alt\w*|grid code|value)\b/i,
  ];
  const [x, y, z] = names.map((name) => title.findIndex((cell) => name.test(cell.replaceAll("_", " "))));
  if (x >= 0 && y >= 0) return [x, y, z < 0 && title.length === 3 ? 3 - x - y : z];
}
