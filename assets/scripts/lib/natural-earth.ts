// Reads the Natural Earth outlines that Marble stores in its PN2 format, version 2.
import { readFileSync } from "node:fs";
import { sourcePath } from "./paths.ts";

export type Outline = [longitude: number, latitude: number][];

const STEPS_PER_DEGREE = 120;
const GROUP = 4;

/** An outline is a kind, an id and a series of runs: a 16-bit point, then points as 8-bit offsets from it. */
export function readOutlines(layer: string): Outline[] {
  const bytes = readFileSync(sourcePath(`usr/share/marble/data/naturalearth/ne_50m_${layer}.pn2`));
  let at = 6;
  const read = (size: number) => bytes.readIntBE((at += size) - size, size);
  const outlines: Outline[] = [];
  while (at < bytes.length) {
    const [kind] = [read(1), read(4)];
    if (kind === GROUP) {
      read(1); // How many outlines follow as its members.
      continue;
    }
    const runs = read(4);
    const outline: Outline = [];
    for (let run = 0; run < runs; run++) {
      const [north, east, count] = [read(2), read(2), read(2)];
      const offsets = [[0, 0], ...Array.from({ length: count }, () => [read(1), read(1)])];
      for (const [up, right] of offsets)
        outline.push([(east + right) / STEPS_PER_DEGREE, (north + up) / STEPS_PER_DEGREE]);
    }
    outlines.push(outline);
  }
  return outlines;
}
