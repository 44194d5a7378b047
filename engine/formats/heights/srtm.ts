// SRTM .hgt: one degree square of big-endian 16-bit metres. Only the name, such as N45W122, says where it is.
import { checkGridSize, grouped } from "../limits.ts";
import { settle } from "../stored-grid.ts";
import type { Heightfield, Reading, Source } from "../types.ts";
import { cellFromDegrees } from "./geography.ts";
import { readSamples } from "./samples.ts";

export function read({ name, bytes, corrections }: Source): Reading<Heightfield> {
  const count = bytes.length / 2;
  // Beyond latitude 50, some one-second tiles have half as many columns.
  const { width = count === 1801 * 3601 ? 1801 : Math.sqrt(count), byteOrder = "big" } = corrections;
  const height = count / width;
  // A cut file may happen to be square, but its cells then make no whole number of arc seconds.
  const wholeSeconds = 3600 % (width - 1) === 0 || (width - 1) % 3600 === 0;
  if (!Number.isInteger(width) || !Number.isInteger(height) || !(wholeSeconds || corrections.width)) {
    const sizes = "2,884,802 bytes (1201 x 1201) or 25,934,402 (3601 x 3601)";
    throw new Error(
      `an SRTM tile has ${sizes}, but this file has ${grouped(bytes.length)}: it may be cut off; if not, set the "width" correction`,
    );
  }
  checkGridSize(width, height);

  const [, hemisphere, degrees] = /([NS])([0-8]\d|90)_?[EW]\d{3}[^/\\]*$/i.exec(name) ?? [];
  const latitude = hemisphere ? (/n/i.test(hemisphere) ? 1 : -1) * Number(degrees) + 0.5 : 0;
  const cell = cellFromDegrees(1 / (width - 1), 1 / (height - 1), latitude);
  if (!hemisphere) cell.cellSizeReason += ", as the file's name gives no place";
  return settle(
    {
      format: "SRTM",
      width,
      height,
      heights: readSamples(bytes, { sample: "int16", byteOrder }),
      assumptions: [
        {
          text: `The file's size makes it ${width} x ${height} ${byteOrder}-endian heights.`,
          used: { width, byteOrder },
        },
      ],
      noData: -32768,
      units: "metres",
      unitsReason: "as the format defines",
      ...cell,
    },
    corrections,
  );
}
