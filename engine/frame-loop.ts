// The browser's frames, as lengths of real time.

/** A longer gap between frames is a hidden tab or a breakpoint, not time that anyone played. */
const LONGEST_FRAME = 1;

export function onEachFrame(run: (seconds: number) => void, signal: AbortSignal): void {
  let last: number | undefined;
  const loop = (now: number) => {
    if (signal.aborted) return;
    requestAnimationFrame(loop);
    const seconds = Math.min(LONGEST_FRAME, (now - (last ?? now)) / 1000);
    last = now;
    run(seconds);
  };
  requestAnimationFrame(loop);
}
