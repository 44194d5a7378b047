// The user's volume, and the gate before the mixer: howler is not even fetched until a gesture allows sound.

import { Sound } from "../components/sound.ts";
import type { ReadBytes } from "../core/assets.ts";
import { field } from "../core/fields.ts";
import { remembered } from "../core/remembered.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Mixer } from "./mixer.ts";

/** The entities whose Sound is due to start in this frame. */
export const cuesOf = perWorld(() => new Set<Entity>());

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
      // Escape, or a finger that has not lifted yet, is no gesture to the browser.
      this.#allowed ||= navigator.userActivation.hasBeenActive;
      this.#mixer?.wake();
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
    const asked = performance.now();
    this.#start();
    void this.#loading?.then(() => this.#mixer?.playFile(source, asked));
  }

  /** @internal Makes what is heard agree with the world. */
  update(world: World, seconds: number, silent: boolean): void {
    if (world.query(Sound).length > 0) this.#start();
    this.#mixer?.update(world, cuesOf(world), seconds, silent);
    cuesOf(world).clear();
  }

  #applyVolume(): void {
    this.#mixer?.setVolume(this.muted ? 0 : this.volume);
  }
}
