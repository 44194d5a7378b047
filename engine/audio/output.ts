// Mute and volume settings. The mixer and howler are fetched only after a user gesture has allowed sound.

import { Music } from "../components/music.ts";
import { Sound } from "../components/sound.ts";
import type { ReadBytes } from "../core/assets.ts";
import { field } from "../core/fields.ts";
import { remembered } from "../core/remembered.ts";
import type { World } from "../core/world.ts";
import { cuesOf } from "./cues.ts";
import type { Mixer } from "./mixer.ts";

export class AudioOutput {
  readonly #muted = remembered("muted", 1, field.toggle(false, ""));
  readonly #volume = remembered("volume", 1, field.number(0.8, "", { min: 0, max: 1 }));
  readonly #start: () => void;
  #mixer: Mixer | undefined;
  #loading: Promise<void> | undefined;
  #allowed = false;

  /** @internal */
  constructor(readBytes: ReadBytes, onError: (error: unknown) => void, signal: AbortSignal) {
    const allow = () => {
      // Browsers do not count Escape, or a touch that has not ended, as a user gesture.
      this.#allowed ||= navigator.userActivation.hasBeenActive;
      this.#mixer?.resume();
    };
    for (const name of ["keydown", "pointerdown", "pointerup"])
      addEventListener(name, allow, { signal, capture: true });
    this.#start = () => {
      if (!this.#allowed) return;
      this.#loading ??= import("./mixer.ts").then(({ Mixer }) => {
        if (!signal.aborted) this.#mixer = new Mixer(readBytes, onError, signal);
        this.#applyVolume();
      }, onError);
    };
  }

  /** Remembered between visits. */
  get muted(): boolean {
    return this.#muted.value;
  }
  set muted(muted: boolean) {
    this.#muted.value = muted;
    this.#applyVolume();
  }

  /** From 0 to 1. Remembered between visits. */
  get volume(): number {
    return this.#volume.value;
  }
  set volume(volume: number) {
    this.#volume.value = volume;
    this.#applyVolume();
  }

  /** Plays a file once, as for a menu, even while paused. Before the first gesture it does nothing. */
  play(source: string): void {
    const requestedAt = performance.now();
    this.#start();
    void this.#loading?.then(() => this.#mixer?.playFile(source, requestedAt));
  }

  /** @internal Starts, updates and stops sounds to match the world. */
  update(world: World, seconds: number, held: boolean): void {
    if (world.query(Sound).length + world.query(Music).length > 0) this.#start();
    this.#mixer?.update(world, seconds, held);
    cuesOf(world).length = 0;
  }

  #applyVolume(): void {
    this.#mixer?.setVolume(this.muted ? 0 : this.volume);
  }
}
