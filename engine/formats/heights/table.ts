// Reads lines of numbers as programs and spreadsheets write them: any separator, quotes, titles, labels and comments.
import { checkLimit } from "../limits.ts";
import { floats, integers } from "../list.ts";
import { COMMA, CR, HASH, LF, QUOTE, quoted, type Scanner, SLASH, SPACE, TAB } from "../scanner.ts";
import type { Assumption, Corrections } from "../types.ts";
import { type Dialect, detectDialect } from "./dialect.ts";

/** Stands for a cell with nothing in it. A cell that spells out "no data" is NaN. */
export const EMPTY = Infinity;

const PERCENT = 37;

export interface Table {
  /** Every row's cells, one row after another. */
  cells: Float32Array;
  /** For each row, how many cells it has and where in the text it starts. */
  rowLengths: Uint32Array;
  rowOffsets: Uint32Array;
  hasEmptyCells: boolean;
  /** The cells of the line of words just above the first row. */
  heading?: string[];
  assumptions: Assumption[];
}

export function readTable(text: Scanner, corrections: Corrections, expectedCells = 0): Table {
  const dialect = detectDialect(text, corrections.decimal);
  const separator = dialect.separator.charCodeAt(0);
  if (separator !== COMMA) text.decimalMark = dialect.decimal.charCodeAt(0);
  const fastNumbers = separator !== COMMA || dialect.decimal === ".";
  const { heading, titles, labelled } = skipTitles(text, dialect);
  const [cells, rowLengths, rowOffsets] = [floats(expectedCells), integers(), integers()];
  let hasEmptyCells = false;

  for (; text.at < text.bytes.length; text.skipLine()) {
    const offset = text.at;
    const first = cells.length;
    if (isBlankLine(text)) continue;
    let filled = false;
    if (labelled) cellText(text, separator);
    for (let more = !labelled || nextCell(text, separator); more; more = nextCell(text, separator)) {
      skipPadding(text, separator);
      const start = text.at;
      let value = fastNumbers ? text.tryNumber() : NaN;
      if (!(Math.abs(value) < 3.5e38 && endsCell(text, separator))) {
        text.at = start;
        const cell = cellText(text, separator);
        const parsed = parseCell(cell, dialect);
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
  if (titles)
    assumptions.push({ text: `Skipped ${titles === 1 ? "a title line" : `${titles} title lines`}.`, used: {} });
  if (labelled) assumptions.push({ text: "Skipped the label at the start of each row.", used: {} });
  if (dialect.decimal === ",") assumptions.push({ text: "Commas are decimal marks.", used: { decimal: "," } });
  return {
    cells: cells.done(),
    rowLengths: rowLengths.done(),
    rowOffsets: rowOffsets.done(),
    hasEmptyCells,
    heading,
    assumptions,
  };
}

/** The cells in reading order, for formats in which lines mean nothing. */
export const numbersIn = ({ cells, hasEmptyCells }: Table): Float32Array =>
  hasEmptyCells ? cells.filter((cell) => cell !== EMPTY) : cells;

/** Leaves the cursor at the first row of numbers. A title starts with a word, and is at least half words. */
function skipTitles(text: Scanner, dialect: Dialect) {
  const separator = dialect.separator.charCodeAt(0);
  const isWord = (cell: string) => /^[^-+.\d]|^\d+[-/:]\d|\s/.test(cell) && parseCell(cell, dialect) === undefined;
  let heading: string[] | undefined;
  let titles = 0;
  for (; text.at < text.bytes.length; text.skipLine()) {
    const start = text.at;
    if (isBlankLine(text)) continue;
    const cells = [];
    do cells.push(cellText(text, separator));
    while (cells.length < 50 && nextCell(text, separator));
    const filled = cells.filter((cell) => cell !== "");
    if (filled.length === 0) continue;
    if (!isWord(filled[0]) || filled.filter(isWord).length < filled.length / 2) {
      text.at = start;
      return { heading, titles, labelled: isWord(cells[0]) && nextRowIsLabelled() };
    }
    heading = cells;
    titles++;
  }
  return { heading, titles, labelled: false };

  function nextRowIsLabelled(): boolean {
    const start = text.at;
    text.skipLine();
    const labelled = text.more() && isWord(cellText(text, separator));
    text.at = start;
    return labelled;
  }
}

function isBlankLine(text: Scanner): boolean {
  const start = text.at;
  const blank = text.moreOnLine()
    ? atComment(text)
    : text.peek() !== HASH || text.text(text.at, text.at + 4) !== "#N/A";
  text.at = start;
  return blank;
}

/** The scanner knows # comments. Grids also come with those of MATLAB and C. */
const atComment = (text: Scanner) =>
  text.peek() === PERCENT || (text.peek() === SLASH && text.peek(text.at + 1) === SLASH);

function skipPadding(text: Scanner, separator: number): number {
  let byte = text.peek();
  while (byte === SPACE || (byte === TAB && separator !== TAB)) byte = text.peek(++text.at);
  return byte;
}

/** Whether the number just read was the whole of its cell. */
function endsCell(text: Scanner, separator: number): boolean {
  const byte = separator === SPACE ? text.peek() : skipPadding(text, separator);
  return byte === separator || byte < SPACE || byte === HASH;
}

/** Moves from the end of a cell to the start of the next, and says whether the line has one. */
function nextCell(text: Scanner, separator: number): boolean {
  if (separator === SPACE) return text.moreOnLine() && !atComment(text);
  if (text.peek() !== separator) return false;
  text.at++;
  return true;
}

function cellText(text: Scanner, separator: number): string {
  let byte = skipPadding(text, separator);
  const start = text.at;
  for (let inQuotes = false; byte !== LF && byte !== CR; byte = text.peek(++text.at)) {
    if (byte === QUOTE) inQuotes = !inQuotes;
    else if (!inQuotes && (byte === separator || (separator === SPACE && byte < SPACE))) break;
  }
  return start === text.at ? "" : text.text(start, text.at).replaceAll('"', "").trim();
}

/** The slow way, for a cell that is more than a plain number. Gives undefined for one that is no number at all. */
function parseCell(cell: string, { decimal }: Dialect): number | undefined {
  if (cell === "") return EMPTY;
  if (/^([-+]?(nan|inf)|#?n\/?a|null|none|nodata|-|\*)$/i.test(cell)) return NaN;
  const [, sign, whole, fraction = "", exponent = "0"] = numberPatterns[decimal].exec(cell) ?? [];
  if (!whole && !fraction) return undefined;
  const value = Number(
    `${sign === "-" || sign === "\u2212" ? "-" : ""}${whole.replace(/\D/g, "")}.${fraction}e${exponent}`,
  );
  return Math.abs(value) < 3.5e38 ? value : undefined;
}

const numberPatterns = {
  ".": /^([-+\u2212]?)([1-9]\d{0,2}(?:[,'\u2019\s]\d{3})+|\d*)(?:\.(\d*))?(?:[ed]([-+]?\d+))?$/i,
  ",": /^([-+\u2212]?)([1-9]\d{0,2}(?:[.'\u2019\s]\d{3})+|\d*)(?:,(\d*))?(?:[ed]([-+]?\d+))?$/i,
};
