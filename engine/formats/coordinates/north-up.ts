// Reorders a grid so that its rows run east and its columns south, as nearly as flips and a transposition can.
import { type Georeference, gridToMap } from "../../geo/georeference.ts";
import type { StoredGrid } from "../stored-grid.ts";

type Grid = StoredGrid & { georeference: Georeference };

export function northUp(grid: Grid): Grid {
  const { crs, transform } = grid.georeference;
  // Each axis of the stored grid: its step on the map, its stride in memory and its length.
  const axes = [
    { x: transform[0], y: transform[1], stride: 1, length: grid.width },
    { x: transform[2], y: transform[3], stride: grid.width, length: grid.height },
  ];
  const isTransposed = Math.abs(axes[0].x * axes[1].y) < Math.abs(axes[0].y * axes[1].x);
  const [across, down] = isTransposed ? axes.toReversed() : axes;
  const [east, south] = [Math.sign(across.x), -Math.sign(down.y)];
  if (!isTransposed && east > 0 && south > 0) return grid;

  const [width, height] = [across.length, down.length];
  const first = (east < 0 ? (width - 1) * across.stride : 0) + (south < 0 ? (height - 1) * down.stride : 0);
  function reorder<Values extends Float32Array | Uint32Array>(from: Values): Values {
    const to = from.slice() as Values;
    const [stepX, stepY] = [east * across.stride, south * down.stride];
    for (let y = 0, i = 0; y < height; y++)
      for (let x = 0; x < width; x++) to[i++] = from[first + y * stepY + x * stepX];
    return to;
  }
  const origin = gridToMap(transform, first % grid.width, Math.floor(first / grid.width));
  const rgba = grid.colors && reorder(new Uint32Array(grid.colors.data.slice().buffer));
  const text = isTransposed
    ? "Rows are stored north to south, so the grid is transposed."
    : "The first column is the east edge.";
  return {
    ...grid,
    width,
    height,
    heights: reorder(grid.heights),
    colors: rgba && { kind: "pixels", width, height, data: new Uint8Array(rgba.buffer) },
    firstRow: south < 0 ? "south" : "north",
    georeference: { crs, transform: [east * across.x, east * across.y, south * down.x, south * down.y, ...origin] },
    assumptions: [...(grid.assumptions ?? []), ...(isTransposed || east < 0 ? [{ text, used: {} }] : [])],
  };
}
