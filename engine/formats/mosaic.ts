// Joins elevation tiles of any systems and resolutions into one heightfield. Where they overlap, the finer wins.
import type { Point } from "../geo/crs.ts";
import { groundCellSize } from "../geo/footprint.ts";
import { isPlaced, regrid } from "../geo/georeference.ts";
import { feather } from "./feather.ts";
import { heightfieldFrom } from "./heightfield.ts";
import { grouped } from "./limits.ts";
import type { Assumption, Heightfield, NamedReading, Reading } from "./types.ts";
import { type Bounds, boundsIn, describeExtent, type Grid, gridMapping, isSameSystem, sourceStep } from "./warp.ts";
import { createHeightCanvas } from "./warp-heights.ts";

type Tile = NamedReading<Heightfield & Grid>;

/** A small, fine tile on a large, coarse one must not make the result vastly larger than both. */
const [MAX_GROWTH, MIN_BUDGET] = [4, 2048 ** 2];
/** Coordinates in files are rounded, so grids that agree to this share of a cell are aligned. */
const ROUNDING = 0.01;
/** Tiles whose cell areas are within this ratio are taken for one survey, and are not feathered. */
const ALIKE_AREAS = 1.5;
/** The width of the feathering in the coarser tile's cells, and at most in the mosaic's. */
const [FEATHER_CELLS, MAX_FEATHER] = [4, 64];

function asTile(reading: NamedReading<Heightfield>): Tile {
  if (reading.data.georeference) return reading as Tile;
  throw new Error(`${reading.name} has no coordinates, so it cannot be joined to other heights. Open it alone.`);
}

/** The area of a tile's cell, in cells of `reference`. */
function cellArea({ data }: Tile, reference: Grid): number {
  const map = gridMapping(data, reference);
  const [x, y] = [data.width / 2, data.height / 2];
  const [[u, v], across, down] = [map(x, y), map(x + 1, y), map(x, y + 1)];
  // Rounded, so that tiles of one product tie and keep their order.
  return +Math.abs((across[0] - u) * (down[1] - v) - (across[1] - v) * (down[0] - u)).toPrecision(2);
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

/** The finest tile's grid. If that is a patch on far wider tiles, their system is kept, or their corners would be empty. */
function referenceGrid(tiles: Tile[]): Grid {
  const finest = tiles[0].data;
  const areaOf = (tile: Tile) => tile.data.heights.length * cellArea(tile, finest);
  const total = (some: Tile[]) => some.reduce((sum, tile) => sum + areaOf(tile), 0);
  const others = tiles.filter(({ data }) => !isSameSystem(data.georeference.crs, finest.georeference.crs));
  if (total(others) < (2 / 3) * total(tiles)) return finest;
  const { width, height, georeference } = others[0].data;
  const step = sourceStep(finest, others[0].data, [finest.width / 2, finest.height / 2]);
  return { width: width / step[0], height: height / step[1], georeference: regrid(georeference, [0, 0], step) };
}

/** The reference grid, extended over all the tiles, and made coarser if it would be too large. */
function mosaicGrid(tiles: Tile[], maxSide: number): Grid & { step: Point } {
  const reference = referenceGrid(tiles);
  const bounds = tiles.map(({ data }) => boundsIn(reference, data));
  checkConnected(tiles, bounds);
  // A coarse tile's outer samples stand for half a cell beyond them.
  const edges = tiles.map(({ data }) => boundsIn(reference, data, 0.5));
  const [left, top] = [0, 1].map((i) => Math.ceil(Math.min(...edges.map((each) => each[i])) + ROUNDING));
  const [right, bottom] = [2, 3].map((i) => Math.floor(Math.max(...edges.map((each) => each[i])) - ROUNDING));
  const cells = [right - left, bottom - top];
  const given = tiles.reduce((sum, { data }) => sum + data.heights.length, 0);
  const affordable = Math.sqrt(Math.max(MIN_BUDGET, MAX_GROWTH * given) / (cells[0] * cells[1]));
  const scale = Math.min(1, affordable, (Math.floor(maxSide) - 1) / Math.max(...cells));
  const [width, height] = cells.map((count) => Math.max(1, Math.round(count * scale)) + 1);
  const step: Point = [cells[0] / (width - 1), cells[1] / (height - 1)];
  const crs = reference.georeference.crs ?? tiles.find(({ data }) => isPlaced(data))?.data.georeference.crs ?? null;
  return { width, height, step, georeference: regrid({ ...reference.georeference, crs }, [left, top], step) };
}

function cellSizeOf(grid: Grid, finest: Tile["data"], step: Point): Point | null {
  // Through the finest tile's own cell size, so that a correction to it holds.
  const [ours, its] =
    isPlaced(grid) && isPlaced(finest) ? [groundCellSize(grid), groundCellSize(finest)] : [step, [1, 1]];
  return finest.cellSize && (finest.cellSize.map((size, axis) => ours[axis] * (size / its[axis])) as Point);
}

/** `tiles` are in order of cell area, finest first. It empties the list, so that each is freed once it is drawn. */
function drawTiles(tiles: Tile[], grid: Grid, toMetres: boolean): Float32Array {
  const canvas = createHeightCanvas(grid);
  for (let isFirst = true; tiles.length > 0; isFirst = false) {
    const area = cellArea(tiles[0], grid);
    const isFine = isFirst ? undefined : canvas.filled();
    do {
      const { data } = tiles.shift()!;
      canvas.drawUnder(data, toMetres ? (data.metresPerUnit ?? 1) : 1);
    } while (tiles.length > 0 && cellArea(tiles[0], grid) < ALIKE_AREAS * area);
    const distance = Math.min(MAX_FEATHER, Math.ceil(FEATHER_CELLS * Math.max(1, Math.sqrt(area))));
    if (isFine) feather(canvas.heights, grid.width, isFine, distance);
  }
  canvas.finish();
  return canvas.heights;
}

/** It empties `readings`. */
export function mosaic(readings: NamedReading<Heightfield>[], maxSide = Infinity): Reading<Heightfield> {
  const tiles = readings.splice(0).map(asTile);
  const reference = tiles[0].data;
  tiles.sort((a, b) => cellArea(a, reference) - cellArea(b, reference));
  const { step, ...grid } = mosaicGrid(tiles, maxSide);
  const units = [...new Set(tiles.map(({ data }) => data.metresPerUnit))];
  const extras = {
    cellSize: cellSizeOf(grid, tiles[0].data, step),
    metresPerUnit: units.length === 1 ? units[0] : 1,
    white: tiles[0].data.white,
    georeference: grid.georeference,
  };
  const format = [...new Set(tiles.map((tile) => tile.format))].join(" and ");
  const assumptions = mosaicAssumptions(tiles, grid, step[0], units.length > 1);
  const data = heightfieldFrom(grid.width, grid.height, drawTiles(tiles, grid, units.length > 1), extras);
  const texts = [
    data.cellSize && `Cells are ${data.cellSize.map((size) => +size.toPrecision(4)).join(" x ")} m.`,
    data.missing > 0 && `${grouped(data.missing)} cells are in no tile, or have no data.`,
  ];
  return { format, data, assumptions: [...assumptions, ...asNotes(texts)] };
}

const asNotes = (texts: unknown[]) => texts.flatMap((text) => (typeof text === "string" ? { text, used: {} } : []));

function mosaicAssumptions(tiles: Tile[], grid: Grid, step: number, converted: boolean): Assumption[] {
  const names = tiles.map(({ name }) => name);
  const listed = names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more` : names.join(", ");
  const { crs } = grid.georeference;
  const unplaced = crs && tiles.find(({ data }) => !isPlaced(data));
  const texts = [
    `Joined ${tiles.length} tiles at the resolution of ${names[0]}: ${listed}. Where they overlap, the finer is used.`,
    unplaced && `${unplaced.name} names no coordinate system, so it is taken to be in ${crs.name}.`,
    converted && "The tiles' units differ, so all heights are converted to metres.",
    step > 1 && `Cells are ${step.toPrecision(3)} times the size of the finest tile's, to fit what can be drawn.`,
  ];
  // Sizes and counts are a tile's own, so only what holds for any tile is repeated.
  const general = tiles[0].assumptions.filter(({ used }) =>
    Object.keys(used).some((key) => !["cellSize", "noData"].includes(key)),
  );
  return [...asNotes(texts), ...general];
}
