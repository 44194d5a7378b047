// How large heights are drawn: in true proportion where the file allows, and at a chosen relief where it does not.

import type { Heightfield } from "../formats/types.ts";

export interface Sizing {
  size: number;
  relief: number;
  leastRelief: number;
}

export interface Proportions {
  /** Display units between columns, for one unit of height, and between rows. */
  cellX: number;
  rise: number;
  cellZ: number;
  /** The vertical exaggeration, where true proportions are known. */
  exaggeration: number | null;
}

/** Whether the heights are plain numbers, and neither a picture's nor measurements. */
export const isUnitless = ({ white, cellSize, metresPerUnit }: Heightfield): boolean =>
  !white && !cellSize && !metresPerUnit;

/** `span` is the range of heights that `relief` refers to. */
export function proportions(field: Heightfield, span: number, { size, relief, leastRelief }: Sizing): Proportions {
  const [cellX, cellZ] = field.cellSize ?? [1, 1];
  const side = Math.max((field.width - 1) * cellX, (field.height - 1) * cellZ);
  const zoom = size > 0 ? size / side : 1;
  const trueRise = field.cellSize && field.metresPerUnit;
  const range = field.max - field.min;
  const rise = trueRise ? Math.max(trueRise, range > 0 ? (leastRelief * side) / range : 0) : (relief * side) / span;
  return {
    cellX: cellX * zoom,
    rise: rise * zoom,
    cellZ: cellZ * zoom,
    exaggeration: trueRise ? rise / trueRise : null,
  };
}
