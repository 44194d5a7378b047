// Reads the value of a correction as a person types it, in the load report or on the command line.
import type { Corrections } from "./types.ts";

const NUMERIC = ["cellSize", "noData", "width", "base", "step"];

/** A comma may be the decimal mark, but not where it could as well group thousands. */
function parseNumber(text: string): number {
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text))
    throw new Error(`“${text}” could be ${text.replace(",", "")} or ${text.replace(",", ".")}. Type one of those.`);
  const value = Number(text.replace("\u2212", "-").replace(",", ".") || NaN);
  if (!Number.isFinite(value)) throw new Error(`“${text}” is not a plain number, such as 1250.5.`);
  return value;
}

/** Throws with advice for text that has no reading, or two. Ranges and lists of options are the schema's to check. */
export function parseCorrection(key: keyof Corrections | (string & {}), typed: string): unknown {
  const text = typed.trim();
  if (key === "crs")
    return text
      .toLowerCase()
      .replace(/^(epsg:? *)?(?=\d)/, "EPSG:")
      .replace("meters", "metres");
  if (key === "bands" || key === "stretch") return text.split(/\s*[,;]\s*|\s+/).map(parseNumber);
  if (!NUMERIC.includes(key) || (key === "noData" && text === "none")) return text;
  if (key !== "cellSize") return parseNumber(text);
  const sides = text.split(/\s*[x×;]\s*|,\s+/i).map(parseNumber);
  if (/^[1-9]\d*,[1-9]\d*$/.test(text))
    throw new Error(`“${text}” could be ${text.replace(",", ".")} or ${text.replace(",", "x")}. Type one of those.`);
  if (sides.length > 2 || sides.some((side) => side <= 0))
    throw new Error("It needs one or two positive numbers, as in 30 or 30x20.");
  return [sides[0], sides.at(-1)];
}
