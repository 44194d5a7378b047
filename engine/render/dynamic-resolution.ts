// Lowers the resolution of a moving picture while frames are slow, and restores it when the picture is still.

const SCALES = [1, 0.8, 0.64, 0.5];
/**
 * Seconds for a frame: slower than this lowers the resolution, and quicker than that raises it. No frame is quicker than
 * the display, which may run at 30 Hz, so only trying a step up shows whether there is time to spare.
 */
const [SLOW_FRAME, FAST_FRAME] = [1 / 24, 1 / 28];
/** The shortest window that a decision is made on. */
const [WINDOW_SECONDS, WINDOW_FRAMES] = [0.6, 4];
/** A step down must cut the frame time to this fraction, or fill rate was not the bottleneck. */
const REQUIRED_GAIN = 0.9;
const STILL_SECONDS = 0.25;
const RETRY_SECONDS = 15;

export class DynamicResolution {
  #step = 0;
  #window: number[] = [];
  #stillFor = 0;
  /** The frame time before the last step down, until the next window shows its effect. */
  #before: number | undefined;
  /** Seconds to wait before trying a step down, or a step up, after one that was undone. */
  #downCooldown = 0;
  #upCooldown = 0;
  #justRaised = false;
  /** Steps up that were undone in a row. Each doubles the wait. */
  #failedRaises = 0;

  /** The fraction of full resolution to draw at, given how long the last frame took and whether the picture has changed. */
  scaleAfter(seconds: number, changed: boolean): number {
    const wasMoving = this.#stillFor === 0;
    this.#stillFor = changed ? 0 : this.#stillFor + seconds;
    this.#downCooldown -= seconds;
    this.#upCooldown -= seconds;
    if (changed && wasMoving) this.#window.push(seconds);
    const elapsed = this.#window.reduce((sum, each) => sum + each, 0);
    if (elapsed >= WINDOW_SECONDS && this.#window.length >= WINDOW_FRAMES) {
      // The median, so that one stall for a shader or a file does not count.
      this.#adjust(this.#window.sort((a, b) => a - b)[(this.#window.length - 1) >> 1]);
      this.#window = [];
    }
    return this.#stillFor > STILL_SECONDS ? 1 : SCALES[this.#step];
  }

  #adjust(frame: number): void {
    const [before, raised] = [this.#before, this.#justRaised];
    [this.#before, this.#justRaised] = [undefined, false];
    if (raised && frame <= SLOW_FRAME) this.#failedRaises = 0;
    if (raised && frame > SLOW_FRAME) {
      this.#step++;
      this.#upCooldown = RETRY_SECONDS * 2 ** Math.min(this.#failedRaises++, 3);
    } else if (before !== undefined && frame > before * REQUIRED_GAIN) {
      this.#step--;
      this.#downCooldown = RETRY_SECONDS;
    } else if (frame > SLOW_FRAME && this.#step < SCALES.length - 1 && this.#downCooldown <= 0) {
      this.#step++;
      this.#before = frame;
      this.#upCooldown = RETRY_SECONDS / 5;
    } else if (frame < FAST_FRAME && this.#step > 0 && this.#upCooldown <= 0) {
      this.#step--;
      this.#justRaised = true;
    }
  }
}
