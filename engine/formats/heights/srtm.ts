// SRTM .hgt: one degree square of big-endian 16-bit metres. Only the name, such as N45W122, says where it is.
import { ambiguous } from "../ambiguity.ts";
import { WGS84 } from "../../geo/known-systems.ts";
import { checkGridSize, grouped } from "../limits.ts";
import { buildHeightfield, type StoredGrid } from "../stored-grid.ts";
import type { Heightfield, Reading, Source } from "../types.ts";
import { readSamples } from "./samples.ts";

/** Metres east-west and north-south. */
const DEGREE_AT_EQUATOR = [111_319.49, 110_574.28];

export function read(source: Source): Promise<Reading<Heightfield>> {
  const { name, bytes, corrections } = source;
  const count = bytes.length / 2;
  // Beyond latitude 50, some one-second tiles have half as many columns.
  const { width = count === 1801 * 3601 ? 1801 : Math.sqrt(count), byteOrder = "big" } = corrections;
  const height = count / width;
  // A cut file may happen to be square, but its cells then make no whole number of arc seconds.
  const wholeSeconds = 3600 % (width - 1) === 0 || (width - 1) % 3600 === 0;
  if (!Number.isInteger(width) || !Number.isInteger(height) || !(wholeSeconds || corrections.width)) {
    const sizes = "2,884,802 bytes (1201 x 1201) or 25,934,402 (3601 x 3601)";
    const advice = 'it may be cut off; if not, set the "width" correction';
    const message = `an SRTM tile has ${sizes}, but this file has ${grouped(bytes.length)}: ${advice}`;
    throw ambiguous(new Error(message), { width });
  }
  checkGridSize(width, height);

  const dx = 1 / (width - 1);
  const dy = width === 1801 && height === 3601 ? dx / 2 : dx;
  const [, ns, lat, ew, lon] = /([NS])([0-8]\d|90)_?([EW])(\d{3})[^/\\]*$/i.exec(name) ?? [];
  const [south, west] = [/s/i.test(ns) ? -Number(lat) : +lat, /w/i.test(ew) ? -Number(lon) : +lon];
  const place: Partial<StoredGrid> = ns
    ? { coordinates: { transform: [dx, 0, 0, -dy, west, south + 1], system: { crs: WGS84 }, systemFile: "its name" } }
    : {
        cellSize: [dx * DEGREE_AT_EQUATOR[0], dy * DEGREE_AT_EQUATOR[1]],
        cellSizeReason: "as at the equator, since the file's name gives no place",
      };
  const heights = readSamples(bytes, { sample: "int16", byteOrder });
  const text = `The file's size makes it ${width} x ${height} ${byteOrder}-endian heights.`;
  const assumptions = [{ text, used: { width, byteOrder } }];
  const values = { noData: -32768, units: "metres", unitsReason: "as the format defines" } as const;
  return buildHeightfield({ format: "SRTM", width, height, heights, assumptions, ...values, ...place }, source);
}
