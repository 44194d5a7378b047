// The browser's frames, as lengths of real time. Asking for frames costs CPU even if nothing is drawn, so the loop
// dozes while nothing wakes it.

/** A longer gap between frames is a hidden tab or a breakpoint, not time that anyone played. */
const LONGEST_FRAME = 1;
/** Seconds of full frame rate after a wake. */
const LINGER = 0.7;
/** Dozing frames keep the clock going, and notice what sends no event, such as a move to a denser screen. */
const DOZE_MS = 800;
/** Not "gamepadconnected": a listener for it makes the browser poll for devices. A dozing frame finds a new pad. */
const WAKING = "keydown keyup pointerdown pointermove pointerup wheel click input resize";

export interface FrameWork {
  frame(seconds: number): void;
  /** Gets the time from the last dozing frame to a wake, which is kept out of the next frame lest the camera jump. */
  dozed(seconds: number): void;
}

/** Returns the function that wakes the loop. Input wakes it too, and so does a canvas that has to be drawn again. */
export function startFrames(canvas: HTMLCanvasElement, work: FrameWork, signal: AbortSignal): () => void {
  let last: number | undefined;
  let quiet = 0;
  let timer = 0;

  function secondsUntil(now: number): number {
    const seconds = Math.max(0, Math.min(LONGEST_FRAME, (now - (last ?? now)) / 1000));
    last = now;
    return seconds;
  }

  function loop(now: number): void {
    timer = 0;
    if (signal.aborted) return;
    const seconds = secondsUntil(now);
    quiet += seconds;
    work.frame(seconds);
    // Even one animation frame starts the browser's compositor, so dozing frames run on a timer.
    if (quiet < LINGER || document.hidden) requestAnimationFrame(loop);
    else timer = window.setTimeout(() => loop(performance.now()), DOZE_MS);
  }

  function wake(): void {
    quiet = 0;
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    requestAnimationFrame(loop);
    work.dozed(secondsUntil(performance.now()));
  }

  for (const name of WAKING.split(" ")) addEventListener(name, wake, { signal, capture: true, passive: true });
  canvas.addEventListener("webglcontextrestored", wake, { signal });
  const sizes = new ResizeObserver(wake);
  sizes.observe(canvas);
  signal.addEventListener("abort", () => sizes.disconnect());
  requestAnimationFrame(loop);
  return wake;
}
