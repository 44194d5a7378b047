// Grids of numbers, and the sampling and filtering that derive one from another. Row 0 is north.

export interface Grid {
  width: number;
  height: number;
  values: Float32Array;
}

export const clamp = (value: number, low = 0, high = 1): number => Math.min(high, Math.max(low, value));

/** Eases from 0 at `from` to 1 at `to`, which may be in either order. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

export function makeGrid(width: number, height: number, valueAt: (x: number, y: number) => number): Grid {
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) values[y * width + x] = valueAt(x, y);
  return { width, height, values };
}

/** The value of a cell; the border repeats outward. */
export function cell({ width, height, values }: Grid, x: number, y: number): number {
  return values[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

function catmullRom(valueAt: (index: number) => number, position: number): number {
  const index = Math.floor(position);
  const t = position - index;
  const [a, b, c, d] = [valueAt(index - 1), valueAt(index), valueAt(index + 1), valueAt(index + 2)];
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/** The bicubic value between cells. */
export function sample(grid: Grid, x: number, y: number): number {
  return catmullRom((row) => catmullRom((column) => cell(grid, column, row), x), y);
}

export function resize(grid: Grid, width: number, height: number): Grid {
  const [stepX, stepY] = [(grid.width - 1) / (width - 1), (grid.height - 1) / (height - 1)];
  return makeGrid(width, height, (x, y) => sample(grid, x * stepX, y * stepY));
}

export function crop(grid: Grid, left: number, top: number, width: number, height: number): Grid {
  return makeGrid(width, height, (x, y) => cell(grid, left + x, top + y));
}

/** Gaussian blur, with `sigma` in cells. */
export function blur(grid: Grid, sigma: number): Grid {
  const radius = Math.ceil(3 * sigma);
  const weights = Array.from({ length: 2 * radius + 1 }, (_, i) => Math.exp(-0.5 * ((i - radius) / sigma) ** 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  const pass = (source: Grid, dx: number, dy: number) =>
    makeGrid(grid.width, grid.height, (x, y) =>
      weights.reduce((sum, w, i) => sum + (w / total) * cell(source, x + (i - radius) * dx, y + (i - radius) * dy), 0),
    );
  return pass(pass(grid, 1, 0), 0, 1);
}

/** The rise per cell, eastward and southward. */
export function gradient(grid: Grid, x: number, y: number): [number, number] {
  return [(cell(grid, x + 1, y) - cell(grid, x - 1, y)) / 2, (cell(grid, x, y + 1) - cell(grid, x, y - 1)) / 2];
}

/** The light from high in the north-west, where 1 is what level ground gets. */
export function hillShade(grid: Grid, x: number, y: number, cellSize: number): number {
  const [east, south] = gradient(grid, x, y).map((rise) => rise / cellSize);
  return Math.max(0, 1 + (east + south) * Math.SQRT1_2) / Math.hypot(east, south, 1);
}

export function extent({ values }: Grid): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}
