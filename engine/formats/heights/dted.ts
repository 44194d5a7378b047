// DTED: columns from west to east, each from south to north, of 16-bit metres in sign and magnitude.
import { WGS84 } from "../../geo/known-systems.ts";
import { checkGridSize } from "../limits.ts";
import { buildHeightfield, type StoredGrid } from "../stored-grid.ts";
import type { Heightfield, Reading, Source } from "../types.ts";

const HEADER_BYTES = 3428;
/** Before and after the heights of each column. */
const [RECORD_PREFIX, RECORD_CHECKSUM] = [8, 4];
const RECORD_SENTINEL = 0xaa;

export function read(source: Source): Promise<Reading<Heightfield>> {
  const { bytes } = source;
  const header = String.fromCharCode(...bytes.subarray(0, 80));
  const number = (at: number, length: number) => Number(header.slice(at, at + length));
  const angle = (at: number) =>
    (number(at, 3) + number(at + 3, 2) / 60 + number(at + 5, 2) / 3600) * (/[WS]/.test(header[at + 7]) ? -1 : 1);
  const [width, height] = [number(47, 4), number(51, 4)];
  checkGridSize(width, height);
  const recordBytes = RECORD_PREFIX + 2 * height + RECORD_CHECKSUM;
  if (bytes.length < HEADER_BYTES + width * recordBytes) throw new Error("the DTED file is cut off");

  const heights = new Float32Array(width * height);
  for (let x = 0; x < width; x++) {
    const start = HEADER_BYTES + x * recordBytes;
    if (bytes[start] !== RECORD_SENTINEL) throw new Error(`the DTED file is damaged at column ${x}`);
    for (let y = height - 1, at = start + RECORD_PREFIX; y >= 0; y--, at += 2) {
      const magnitude = ((bytes[at] & 0x7f) << 8) | bytes[at + 1];
      heights[y * width + x] = bytes[at] & 0x80 ? -magnitude : magnitude;
    }
  }
  // Intervals are in tenths of an arc second.
  const [dx, dy] = [number(20, 4) / 36000, number(24, 4) / 36000];
  const coordinates: StoredGrid["coordinates"] = {
    transform: [dx, 0, 0, -dy, angle(4), angle(12) + (height - 1) * dy],
    system: { crs: WGS84 },
  };
  const units = { units: "metres", unitsReason: "as the format defines" } as const;
  return buildHeightfield({ format: "DTED", width, height, heights, noData: -32767, coordinates, ...units }, source);
}
