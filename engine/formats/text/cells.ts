// Steps through the cells on one line of a text grid.
import { CR, HASH, LF, QUOTE, type Scanner, SLASH, SPACE, TAB } from "./scanner.ts";
import type { Dialect } from "./dialect.ts";

/** Stands for a cell with nothing in it. A cell that spells out "no data" is NaN. */
export const EMPTY = Infinity;

const PERCENT = 37;
const SPREADSHEET_ERROR = /^#(N\/A|NV\b|[A-Z/0]+!|NAME\?)/;
const NO_DATA = /^([-+]?(nan|inf|infinity|1\.#\w+)|n\/?a|null|none|nodata|-|\*)$/i;
const NUMBER = {
  ".": /^([-+\u2212]?)([1-9]\d{0,2}(?:[,'\u2019\s]\d{3})+|\d*)(?:\.(\d*))?(?:[ed]([-+]?\d+))?$/i,
  ",": /^([-+\u2212]?)([1-9]\d{0,2}(?:[.'\u2019\s]\d{3})+|\d*)(?:,(\d*))?(?:[ed]([-+]?\d+))?$/i,
};

/** Moves past blanks, and gives the byte there. */
function skipPadding(text: Scanner, separator: number): number {
  let byte = text.peek();
  while (byte <= SPACE && byte !== LF && byte !== CR && (byte !== TAB || separator !== TAB))
    byte = text.peek(++text.at);
  return byte;
}

/** Whether `byte`, at the cursor, ends the line or starts a comment in the manner of the shell, MATLAB or C. */
function endsLine(text: Scanner, byte: number): boolean {
  if (byte === HASH) return !SPREADSHEET_ERROR.test(text.text(text.at, text.at + 12));
  return byte === LF || byte === CR || byte === PERCENT || (byte === SLASH && text.peek(text.at + 1) === SLASH);
}

/** Says whether the line that starts at the cursor has any cell. */
export const firstCell = (text: Scanner, separator: number): boolean => !endsLine(text, skipPadding(text, separator));

/** Moves from the end of a cell to the start of the next, and says whether the line has one. */
export function nextCell(text: Scanner, separator: number): boolean {
  if (separator === SPACE) return firstCell(text, separator);
  if (text.peek() !== separator) return false;
  text.at++;
  skipPadding(text, separator);
  return true;
}

/** Whether the number just read was the whole of its cell. */
export function endsCell(text: Scanner, separator: number): boolean {
  const end = text.at;
  const next = text.peek();
  if (next === separator || (separator === SPACE && next < SPACE)) return true;
  const byte = skipPadding(text, separator);
  return byte === separator || byte === LF || byte === CR || (text.at > end && endsLine(text, byte));
}

export function cellText(text: Scanner, separator: number): string {
  const start = text.at;
  let byte = text.peek();
  if (byte === separator || endsLine(text, byte)) return "";
  for (let inQuotes = false; byte !== LF && byte !== CR; byte = text.peek(++text.at)) {
    if (byte === QUOTE) inQuotes = !inQuotes;
    else if (!inQuotes && (byte === separator || (separator === SPACE && byte < SPACE))) break;
  }
  return text.text(start, text.at).replaceAll('"', "").trim();
}

/** The slow path, for a cell that is more than a plain number. Gives undefined for one that is no number at all. */
export function parseCell(cell: string, decimal: Dialect["decimal"]): number | undefined {
  if (cell === "") return EMPTY;
  if (NO_DATA.test(cell) || SPREADSHEET_ERROR.test(cell)) return NaN;
  const [, sign, whole, fraction = "", exponent = "0"] = NUMBER[decimal].exec(cell) ?? [];
  if (!whole && !fraction) return undefined;
  const size = Number(`${whole.replace(/\D/g, "")}.${fraction}e${exponent}`);
  // The largest double is how GIS programs mark no data in a 64-bit grid.
  if (size > 1.79e308) return NaN;
  return size < 3.5e38 ? (sign === "-" || sign === "\u2212" ? -size : size) : undefined;
}
