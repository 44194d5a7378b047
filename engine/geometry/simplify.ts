// Douglas and Peucker's line simplification, run once for every tolerance.

/** Of point `i` from the segment between two others. Each is an offset into `p`. */
function squaredDistance(p: Float32Array, i: number, from: number, to: number): number {
  const [dx, dy, dz] = [p[to] - p[from], p[to + 1] - p[from + 1], p[to + 2] - p[from + 2]];
  const [x, y, z] = [p[i] - p[from], p[i + 1] - p[from + 1], p[i + 2] - p[from + 2]];
  const t = Math.max(0, Math.min(1, (x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz) || 0));
  return (x - t * dx) ** 2 + (y - t * dy) ** 2 + (z - t * dz) ** 2;
}

/** Longer spans are split in the middle, which keeps laps and spirals from taking quadratic time. */
const LONGEST_SPAN = 512;

/** For each vertex, the tolerance below which it is needed. The ends, and those that `isFixed`, always are. */
export function vertexErrors(positions: Float32Array, isFixed: (vertex: number) => boolean): Float32Array {
  const errors = new Float32Array(positions.length / 3);
  function split(from: number, to: number, parentError: number): void {
    if (to - from < 2) return;
    let [worst, most] = [(from + to) >> 1, 0];
    for (let i = from + 1; i < to; i++) {
      const squared = squaredDistance(positions, 3 * i, 3 * from, 3 * to);
      if (squared > most) [worst, most] = [i, squared];
    }
    if (to - from > LONGEST_SPAN) worst = (from + to) >> 1;
    errors[worst] = Math.min(parentError, Math.sqrt(most));
    split(from, worst, errors[worst]);
    split(worst, to, errors[worst]);
  }
  errors[0] = Infinity;
  for (let from = 0, to = 1; to < errors.length; to++) {
    if (to < errors.length - 1 && !isFixed(to)) continue;
    errors[to] = Infinity;
    split(from, to, Infinity);
    from = to;
  }
  return errors;
}
