// Joins elevation tiles of any systems and resolutions into one heightfield. Where they overlap, the finer wins.
import { groundCellSize } from "../geo/footprint.ts";
import { isPlaced, regrid } from "../geo/georeference.ts";
import { heightfieldFrom } from "./heightfield.ts";
import { grouped } from "./limits.ts";
import type { Assumption, Heightfield, NamedReading, Reading } from "./types.ts";
import { type Bounds, boundsIn, describeExtent, type Grid } from "./warp.ts";
import { createHeightCanvas } from "./warp-heights.ts";

type Tile = NamedReading<Heightfield & Grid>;

/** A small, fine tile on a large, coarse one must not make the result vastly larger than both. */
const [MAX_GROWTH, ALWAYS_AFFORDABLE] = [4, 2048 ** 2];
/** Coordinates in files are rounded, so grids that agree to this share of a cell are aligned. */
const ROUNDING = 0.01;

function asTile(reading: NamedReading<Heightfield>): Tile {
  if (reading.data.georeference) return reading as Tile;
  throw new Error(`${reading.name} has no coordinates, so it cannot be joined to other heights. Open it alone.`);
}

/** The area of a tile's cell, in cells of `reference`. */
function cellArea({ data }: Tile, reference: Grid): number {
  const [left, top, right, bottom] = boundsIn(reference, { ...data, width: 2, height: 2 });
  // Tiles of one product tie, and so keep their order.
  return +((right - left) * (bottom - top)).toPrecision(3);
}

/** Throws if some tiles are further from the rest than their own size, since most of the terrain would be invented. */
function checkConnected(tiles: Tile[], bounds: Bounds[]): void {
  const isNear = (a: Bounds, b: Bounds) =>
    [0, 1].every(
      (i) => Math.max(a[i] - b[i + 2], b[i] - a[i + 2]) <= 1.1 * Math.max(a[i + 2] - a[i], b[i + 2] - b[i]) + 1,
    );
  const reached = new Set([0]);
  for (const i of reached) bounds.forEach((other, k) => isNear(bounds[i], other) && reached.add(k));
  const stray = tiles.find((_, i) => !reached.has(i));
  if (!stray) return;
  const [first, other] = [tiles[0], stray].map(({ name, data }) => `${name} covers ${describeExtent(data)}`);
  throw new Error(`${first}, and ${other}. They are too far apart to be one terrain. Open them one at a time.`);
}

/** The grid of the finest tile, extended over all of them, and made coarser if it would be too large. */
function mosaicGrid(tiles: Tile[], maxSide: number): Grid & { step: number[] } {
  const finest = tiles[0].data;
  const bounds = tiles.map(({ data }) => boundsIn(finest, data));
  checkConnected(tiles, bounds);
  // A coarse tile's outer samples stand for half a cell beyond them.
  const edges = tiles.map(({ data }) => boundsIn(finest, data, 0.5));
  const [left, top] = [0, 1].map((i) => Math.ceil(Math.min(...edges.map((each) => each[i])) + ROUNDING));
  const [right, bottom] = [2, 3].map((i) => Math.floor(Math.max(...edges.map((each) => each[i])) - ROUNDING));
  const cells = [right - left, bottom - top];
  const given = tiles.reduce((sum, { data }) => sum + data.heights.length, 0);
  const affordable = Math.sqrt(Math.max(ALWAYS_AFFORDABLE, MAX_GROWTH * given) / (cells[0] * cells[1]));
  const scale = Math.min(1, affordable, (Math.floor(maxSide) - 1) / Math.max(...cells));
  const [width, height] = cells.map((count) => Math.max(1, Math.round(count * scale)) + 1);
  const step: [number, number] = [cells[0] / (width - 1), cells[1] / (height - 1)];
  const crs = finest.georeference.crs ?? tiles.find(({ data }) => isPlaced(data))?.data.georeference.crs ?? null;
  return { width, height, step, georeference: regrid({ ...finest.georeference, crs }, [left, top], step) };
}

/** It empties `readings`, so that each tile's memory is freed once the tile is drawn. */
export function mosaic(readings: NamedReading<Heightfield>[], maxSide = Infinity): Reading<Heightfield> {
  const tiles = readings.splice(0).map(asTile);
  const areas = new Map(tiles.map((tile) => [tile.name, cellArea(tile, tiles[0].data)]));
  tiles.sort((a, b) => areas.get(a.name)! - areas.get(b.name)!);
  const { step, ...grid } = mosaicGrid(tiles, maxSide);
  const { cellSize: finestCell, white } = tiles[0].data;
  const units = new Set(tiles.map(({ data }) => data.metresPerUnit));
  const metresPerUnit = units.size === 1 ? [...units][0] : 1;
  const formats = [...new Set(tiles.map(({ format }) => format))].join(" and ");
  const assumptions = mosaicAssumptions(tiles, grid, step[0], units.size > 1);

  const canvas = createHeightCanvas(grid);
  for (let tile; (tile = tiles.shift());)
    canvas.drawUnder(tile.data, units.size > 1 ? (tile.data.metresPerUnit ?? 1) : 1);
  const cellSize = isPlaced(grid)
    ? groundCellSize(grid)
    : finestCell && [finestCell[0] * step[0], finestCell[1] * step[1]];
  const extras = {
    cellSize: cellSize as Heightfield["cellSize"],
    metresPerUnit,
    white,
    georeference: grid.georeference,
  };
  const data = heightfieldFrom(grid.width, grid.height, canvas.finish(), extras);
  if (data.missing > 0)
    assumptions.push({ text: `${grouped(data.missing)} cells are in no tile, or have no data.`, used: {} });
  return { format: formats, data, assumptions };
}

function mosaicAssumptions(tiles: Tile[], grid: Grid, step: number, converted: boolean): Assumption[] {
  const names = tiles.map(({ name }) => name);
  const listed = names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more` : names.join(", ");
  const { crs } = grid.georeference;
  const unplaced = crs && tiles.find(({ data }) => !isPlaced(data));
  const texts = [
    `Joined ${tiles.length} tiles on the grid of ${names[0]}: ${listed}. Where they overlap, the finer is used.`,
    unplaced && `${unplaced.name} names no coordinate system, so it is taken to be in ${crs.name}.`,
    converted && "The tiles' units differ, so all heights are converted to metres.",
    step > 1 && `Cells are ${step.toPrecision(3)} times the size of the finest tile's, to fit what can be drawn.`,
  ];
  // Sizes and counts are a tile's own, so only what holds for any tile is repeated.
  const general = tiles[0].assumptions.filter(({ used }) =>
    Object.keys(used).some((key) => !["cellSize", "noData"].includes(key)),
  );
  return [...texts.flatMap((text) => (text ? { text, used: {} } : [])), ...general];
}
