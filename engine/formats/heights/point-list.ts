// Three columns of x, y and z whose points lie on a lattice, as GIS programs export a grid.
import { checkGridSize } from "../limits.ts";
import type { Survey } from "../survey.ts";
import { guessCellSize } from "./geography.ts";

/** Gives undefined for three columns that are just a narrow grid, unless the file has `declared` them to be points. */
export function pointGrid(
  { width: columns, height: count, heights: points }: Survey,
  declared: boolean,
): Survey | undefined {
  if (columns !== 3 || (count < 9 && !declared)) return;
  const [xs, ys] = [0, 1].map((axis) => {
    const distinct = new Set<number>();
    for (let i = axis; i < points.length && distinct.size < 1e6; i += 3) distinct.add(points[i]);
    return Float32Array.from(distinct).sort();
  });
  const [width, height] = [xs.length, ys.length];
  const [dx, dy] = [xs, ys].map((values) => (values.at(-1)! - values[0]) / (values.length - 1));
  const onLattice = (values: Float32Array, step: number) =>
    values.every((value, i) => Math.abs(value - values[0] - i * step) < step / 3);
  if (
    !onLattice(xs, dx) ||
    !onLattice(ys, dy) ||
    count > width * height ||
    count < (width * height) / (declared ? 20 : 1)
  ) {
    if (declared) throw new Error("the x, y, z points are not on a regular grid: rasterise them first");
    return;
  }

  checkGridSize(width, height);
  const heights = new Float32Array(width * height).fill(NaN);
  for (let i = 0; i < points.length; i += 3) {
    const row = height - 1 - Math.round((points[i + 1] - ys[0]) / dy);
    heights[row * width + Math.round((points[i] - xs[0]) / dx)] = points[i + 2];
  }
  const assumptions = [{ text: "The three columns are x (east), y (north) and height.", used: { width: undefined } }];
  return {
    format: "XYZ grid",
    width,
    height,
    heights,
    assumptions,
    units: "metres",
    ...guessCellSize(xs[0], ys[0], dx, dy, height),
  };
}
