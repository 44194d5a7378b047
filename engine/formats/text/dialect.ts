// Detects a text grid's cell separator and decimal mark.
import { ambiguous } from "../ambiguity.ts";
import { COMMA, isDigit, quoted, type Scanner } from "./scanner.ts";
import type { Corrections } from "../types.ts";

export interface Dialect {
  /** A space stands for any run of blanks. Between two of the other separators lies an empty cell. */
  separator: string;
  decimal: "." | ",";
}

export function detectDialect(text: Scanner, corrected: Corrections["decimal"]): Dialect {
  const lines = text
    .text(text.at, text.bytes.length)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/(#|\/\/|^\s*%).*/, "").trim());
  const numeric = lines.filter((line) => /\d/.test(line) && !/[a-df-z]/i.test(line.replace(/nan|n\/?a|null/gi, "")));
  // Where every row has a label, the last row is the least likely to be a title.
  const sample = (numeric.length ? numeric : lines.filter((line) => /\d/.test(line)).slice(-2)).join("\n");
  const unquoted = sample.replace(/"[^"\n]*"/g, "0");

  let separator = " ";
  if (/[;|]/.test(unquoted)) separator = unquoted.includes(";") ? ";" : "|";
  else if (/,[ \t,]/.test(unquoted)) separator = ",";
  else if (unquoted.includes("\t") && areCells(unquoted, /[\t\n]/)) separator = "\t";
  else if (/\d \d/.test(unquoted) && unquoted.includes(",") && corrected !== "," && areCells(unquoted, /[,\n]/))
    separator = ",";
  else if (/[\d.] +[-+.\d]/.test(unquoted)) separator = " ";
  else if (unquoted.includes("\t")) separator = "\t";
  else if (unquoted.includes(",") && (corrected !== "," || unquoted !== sample)) separator = ",";

  const doubtful = corrected ? undefined : ambiguousGrouping(sample, separator);
  if (doubtful) {
    const at = text.at + text.text(text.at, text.bytes.length).indexOf(doubtful);
    throw ambiguous(ambiguityError(text, doubtful, at), { decimal: doubtful.includes(",") ? "," : "." });
  }
  const commasAreCells = separator === "," && !/"[-+]?[\d.]+,\d[^"]*"/.test(sample);
  return { separator, decimal: corrected ?? (commasAreCells ? "." : decimalMark(text, separator)) };
}

/** Whether each piece is one number, whose thousands may be grouped by a space. The last may be cut short. */
const areCells = (sample: string, separators: RegExp) =>
  sample
    .split(separators)
    .slice(0, -1)
    .every((cell) => /^ *(\S*|[-+]?[1-9]\d?( \d{3})+([.,]\d+)?) *$/.test(cell));

/** A number whose mark or blank would usually not group thousands, but which the rest of the sample puts in doubt. */
function ambiguousGrouping(sample: string, separator: string): string | undefined {
  if (separator === " ") {
    const inPairs = sample.split("\n").every((line) => /^([1-9]\d? \d{3}([.,]\d+)?( +|$)){2,}$/.test(line));
    const spaced = (inPairs ? /\d+ \d{3}/ : /(?<!\S)[1-9]\d? 0\d\d\b/).exec(sample)?.[0];
    if (spaced) return spaced;
  }
  // Whole numbers in the hundreds beside ones like 1.250, and no other kind, may all be whole metres.
  const marked = separator === "," ? /"[\d.]*\.\d+"/g : /[\d.,]*[.,]\d+/g;
  const numbers = sample.match(marked)?.map((number) => number.replaceAll('"', ""));
  const hasHundreds = /\b\d{3}\b/.test(sample.replace(marked, ""));
  return hasHundreds && numbers?.every((number) => /^[1-9]\d?[.,]\d{3}$/.test(number)) ? numbers[0] : undefined;
}

/** Finds a number that shows what its comma means: 1,5 and 0,125 are fractions, and 1,234.5 is grouped. */
function decimalMark(text: Scanner, separator: string): "." | "," {
  const { bytes } = text;
  let examined = 0;
  let doubtful: { number: string; at: number } | undefined;
  for (let at = bytes.indexOf(COMMA, text.at); at >= 0 && examined < 10_000; at = bytes.indexOf(COMMA, at + 1)) {
    if (!isDigit(bytes[at - 1]) || !isDigit(bytes[at + 1])) continue;
    examined++;
    const before = text
      .text(Math.max(0, at - 40), at)
      .split(/[\r\n]/)
      .at(-1)!;
    const after = text.text(at, at + 40).split(/[\r\n]/)[0];
    const [whole, rest] = [/[\d.,]*$/.exec(before)![0], /^[\d.,]*/.exec(after)![0]];
    if (/#|[a-z]{3}/i.test(before)) continue;
    // Between commas, only a quoted cell can hold one.
    if (separator === "," && !(/"[-+]?\d[\d.,]*$/.test(before) && after[rest.length] === '"')) continue;
    const number = whole + rest;
    if (/^[1-9]\d{0,2},\d{3}$/.test(number)) doubtful ??= { number, at };
    else return /^\d{1,3}(,\d{3})+(\.\d*)?$/.test(number) && number[0] !== "0" ? "." : ",";
  }
  // Spreadsheets separate with semicolons in locales that have a decimal comma.
  if (!doubtful || separator === ";") return doubtful ? "," : ".";
  throw ambiguityError(text, doubtful.number, doubtful.at);
}

function ambiguityError(text: Scanner, number: string, at: number): Error {
  if (number.includes(" ")) {
    const advice = 'save the file without grouping, or set the "decimal" correction to read two numbers';
    return text.error(`${quoted(number)} could be two numbers, or one with grouped thousands: ${advice}`, at);
  }
  const problem = `the ${number.includes(",") ? "comma" : "dot"} in ${quoted(number)} could be a decimal mark or group thousands`;
  return text.error(`${problem}: set the "decimal" correction to "," or "."`, at);
}
