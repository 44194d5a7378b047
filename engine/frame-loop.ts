// The requestAnimationFrame loop, with idle throttling. Requesting frames costs CPU even if nothing is drawn, so the
// loop drops to a slow timer until something wakes it.

/** Seconds. A longer gap between frames is a breakpoint or a sleeping machine, and is clamped. */
const MAX_FRAME_SECONDS = 1;
/** Seconds of full frame rate after a wake. */
const IDLE_AFTER_SECONDS = 0.7;
/** Idle frames keep the clock going, and detect changes that fire no event, such as a new device pixel ratio. */
const IDLE_FRAME_MS = 800;
/** Not "gamepadconnected": listening for it makes the browser poll for devices. An idle frame finds a new gamepad. */
const WAKE_EVENTS = "keydown keyup pointerdown pointermove pointerup wheel click input resize";

interface FrameCallbacks {
  frame(seconds: number): void;
  /** Gets the time from the last idle frame to a wake. It is kept out of the next frame, or the camera would jump. */
  skipped(seconds: number): void;
}

/** Returns the function that wakes the loop. Input, a resize and a restored context wake it too. */
export function startFrameLoop(canvas: HTMLCanvasElement, callbacks: FrameCallbacks, signal: AbortSignal): () => void {
  let last: number | undefined;
  let sinceWake = 0;
  let timer = 0;

  function secondsUntil(now: number): number {
    const seconds = document.hidden ? 0 : Math.max(0, Math.min(MAX_FRAME_SECONDS, (now - (last ?? now)) / 1000));
    last = now;
    return seconds;
  }

  function loop(now: number): void {
    timer = 0;
    if (signal.aborted) return;
    const seconds = secondsUntil(now);
    sinceWake += seconds;
    callbacks.frame(seconds);
    // Even one animation frame starts the browser's compositor, so idle frames run on a timer.
    if (sinceWake < IDLE_AFTER_SECONDS || document.hidden) requestAnimationFrame(loop);
    else timer = window.setTimeout(() => loop(performance.now()), IDLE_FRAME_MS);
  }

  function wake(): void {
    sinceWake = 0;
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    requestAnimationFrame(loop);
    callbacks.skipped(secondsUntil(performance.now()));
  }

  for (const name of WAKE_EVENTS.split(" ")) addEventListener(name, wake, { signal, capture: true, passive: true });
  // No time passes while the tab is hidden.
  document.addEventListener("visibilitychange", () => (last = undefined), { signal });
  canvas.addEventListener("webglcontextrestored", wake, { signal });
  const sizes = new ResizeObserver(wake);
  sizes.observe(canvas);
  signal.addEventListener("abort", () => sizes.disconnect());
  requestAnimationFrame(loop);
  return wake;
}
