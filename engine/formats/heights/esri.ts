// ESRI ASCII grid: a few "name value" lines, then the heights from the north-west, free-form.
import type { Affine } from "../../geo/georeference.ts";
import { checkGridSize, grouped } from "../limits.ts";
import { floats } from "../typed-list.ts";
import { quoted, Scanner } from "../text/scanner.ts";
import { buildHeightfield } from "../stored-grid.ts";
import type { Heightfield, Reading, Source } from "../types.ts";
import { numbersIn, readTable } from "../text/table.ts";

export function read(source: Source): Promise<Reading<Heightfield>> {
  const { bytes, corrections, onProgress } = source;
  const text = new Scanner(bytes, onProgress);
  const header = readHeader(text);
  const { ncols: width, nrows: height, nodata_value: noData = header.nodata } = header;
  if (width === undefined || height === undefined) throw text.error("the header needs both ncols and nrows");
  checkGridSize(width, height);

  const table = readTable(text, corrections, floats(Math.min(width * height, bytes.length)));
  const heights = table.cells.length === width * height ? table.cells : numbersIn(table);
  if (heights.length !== width * height) {
    const promise = `the header promises ${width} x ${height} = ${grouped(width * height)} heights`;
    // If each line is a row, point at the first one of the wrong length.
    const odd = table.rowLengths[0] === width ? table.rowLengths.findIndex((length) => length !== width) : -1;
    throw text.error(`${promise}, but the file has ${grouped(heights.length)}`, table.rowOffsets.at(odd));
  }

  const transform = esriTransform(header);
  const place = transform ? { coordinates: { transform } } : { units: "metres" as const };
  const { assumptions } = table;
  return buildHeightfield({ format: "ESRI ASCII grid", width, height, heights, noData, assumptions, ...place }, source);
}

/** The header gives the corner or the centre of the south-west cell. */
export function esriTransform(header: Partial<Record<string, number>>): Affine | undefined {
  const { nrows = 0, cellsize, dx = cellsize, dy = cellsize, xllcorner = 0, yllcorner = 0 } = header;
  if (!dx || !dy) return undefined;
  const { xllcenter: west = xllcorner + dx / 2, yllcenter: south = yllcorner + dy / 2 } = header;
  return [dx, 0, 0, -dy, west, south + (nrows - 1) * dy];
}

const ENTRY = /^"?(ncols|nrows|[xy]llc(?:orner|enter)|cellsize|d[xy]|nodata(?:_value)?|byteorder)"?[\s,;:=]+(.*)/i;

/** Anything before the first entry is a title. */
function readHeader(text: Scanner): Partial<Record<string, number>> {
  const header: Record<string, number> = {};
  for (let start = text.at; text.hasToken(); start = text.at) {
    const [, name, rest] = ENTRY.exec(text.restOfLine()) ?? [];
    if (!name && Object.keys(header).length === 0) continue;
    if (!name) {
      text.at = start;
      break;
    }
    const bare = rest.replaceAll(/"|#.*/g, "");
    const word = /.*[^\s,;]/.exec(bare)?.[0] ?? "";
    const value = word ? Number(word.replace(",", ".")) : NaN;
    if (!Number.isNaN(value)) header[name.toLowerCase()] = value;
    else if (!/^(nodata|byteorder)/i.test(name)) throw text.error(`${name} must be a number, not ${quoted(word)}`);
  }
  return header;
}
