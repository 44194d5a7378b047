// Removes the step where finer heights meet coarser ones. Surveys disagree by metres, so the coarser side is bent to meet
// the finer, by an offset that fades with distance. The finer side is left exact.

/** `done` marks the finer samples with 1, and is overwritten. The offset fades over `distance` samples. */
export function feather(heights: Float32Array, width: number, done: Uint8Array, distance: number): void {
  const directions = [-1, 1, -width, width];
  const neighbour = (at: number, step: number) =>
    at < 0 || at + step >= heights.length || (Math.abs(step) === 1 && (at % width) + step === (step < 0 ? -1 : width))
      ? -1
      : at + step;
  /** For each sample of the next ring, the sum of the offsets that reach it, and their count. */
  let ring = new Map<number, [sum: number, count: number]>();
  function offer(at: number, offset: number): void {
    if (at < 0 || done[at] || Number.isNaN(heights[at])) return;
    const [sum, count] = ring.get(at) ?? [0, 0];
    ring.set(at, [sum + offset, count + 1]);
  }

  for (let at = 0; at < heights.length; at++) {
    if (!done[at] || (done[at - 1] && done[at + 1] && done[at - width] && done[at + width])) continue;
    for (const step of directions) {
      const outside = neighbour(at, step);
      const beyond = neighbour(outside, step);
      // Extrapolating the coarser side, which is the smoother, leaves a slope on which both agree as it is.
      const rise = done[beyond] ? 0 : heights[outside] - heights[beyond] || 0;
      offer(outside, heights[at] - heights[outside] - rise);
    }
  }

  for (let i = 0; i < distance; i++) {
    const current = ring;
    ring = new Map();
    for (const at of current.keys()) done[at] = 1;
    for (const [at, [sum, count]] of current) {
      heights[at] += (sum / count) * (0.5 + 0.5 * Math.cos((Math.PI * i) / distance));
      // Diagonal steps average the offsets along the border, so that its detail is not drawn out into streaks.
      for (const step of directions) offer(neighbour(at, step), sum / count);
      for (const across of [-1, 1])
        for (const down of [-width, width]) offer(neighbour(neighbour(at, across), down), sum / count);
    }
  }
}
