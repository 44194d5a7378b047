// Lowers the resolution of a moving picture while frames are slow, and restores it when the picture rests.

const SCALES = [1, 0.8, 0.64, 0.5];
/** Seconds for a frame: slower than this lowers the resolution, and quicker than that raises it. */
const [SLOW, QUICK] = [1 / 24, 1 / 55];
/** The least evidence for a decision. */
const [WINDOW_SECONDS, WINDOW_FRAMES] = [0.6, 4];
/** A step down must cut the frame time to this share, or pixels were not the cost. */
const WORTHWHILE = 0.9;
const REST_SECONDS = 0.25;
const PATIENCE_SECONDS = 15;

export class DynamicResolution {
  #step = 0;
  #window: number[] = [];
  #restedFor = 0;
  /** The frame time before the last step down, until that step is judged. */
  #before: number | undefined;
  /** Seconds to wait before trying again, after a step that was taken back. */
  #waiting = 0;

  /** The share of full resolution to draw at, given how long the last frame took and whether the picture has changed. */
  scaleAfter(seconds: number, changed: boolean): number {
    const wasMoving = this.#restedFor === 0;
    this.#restedFor = changed ? 0 : this.#restedFor + seconds;
    this.#waiting -= seconds;
    if (changed && wasMoving) this.#window.push(seconds);
    const elapsed = this.#window.reduce((sum, each) => sum + each, 0);
    if (elapsed >= WINDOW_SECONDS && this.#window.length >= WINDOW_FRAMES) {
      // The median, so that one stall for a shader or a file does not count.
      this.#judge(this.#window.sort((a, b) => a - b)[(this.#window.length - 1) >> 1]);
      this.#window = [];
    }
    return this.#restedFor > REST_SECONDS ? 1 : SCALES[this.#step];
  }

  #judge(frame: number): void {
    const before = this.#before;
    this.#before = undefined;
    if (before !== undefined && frame > before * WORTHWHILE) {
      this.#step--;
      this.#waiting = PATIENCE_SECONDS;
    } else if (this.#waiting > 0) return;
    else if (frame > SLOW && this.#step < SCALES.length - 1) {
      this.#step++;
      this.#before = frame;
    } else if (frame < QUICK && this.#step > 0) {
      this.#step--;
      this.#waiting = PATIENCE_SECONDS / 5;
    }
  }
}
