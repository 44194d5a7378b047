// Keeps howler in step with a world's Sound components, with the main camera as listener.

import { vec3 } from "gl-matrix";
import { Howler, type Howl } from "howler";
import { Sound } from "../components/sound.ts";
import type { ReadBytes } from "../core/assets.ts";
import type { Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { activeCameras } from "../scene/camera.ts";
import { worldMatrix, worldPosition } from "../scene/transform.ts";
import { Clip } from "./clip.ts";

/** A menu sound that is ready more than this many milliseconds late is dropped. */
const MAX_MENU_DELAY_MS = 400;
/** Time constant, in seconds, of the smoothed listener speed that drives wind. */
const WIND_LAG = 0.4;

// AudioOutput handles unlocking. Howler's own would queue sounds and leak listeners.
Howler.autoUnlock = Howler.autoSuspend = false;

/** Live mixers, which share howler's one audio context. */
let mixers = 0;

export class Mixer {
  readonly #readBytes: ReadBytes;
  readonly #onError: (error: unknown) => void;
  readonly #menuClips = new Map<string, Clip>();
  readonly #levelClips = new Map<string, Clip>();
  readonly #loops = new Map<Entity, { howl: Howl; id: number }>();
  #world: World | undefined;
  #listener: Vec3 | undefined;
  #speed = 0;
  #silent = true;

  constructor(readBytes: ReadBytes, onError: (error: unknown) => void, signal: AbortSignal) {
    this.#readBytes = readBytes;
    this.#onError = onError;
    mixers++;
    this.resume();
    // A hidden tab runs no frames, so `update` would not notice.
    document.addEventListener("visibilitychange", () => this.#silence(), { signal });
    signal.addEventListener("abort", () => {
      this.#leaveLevel();
      for (const clip of this.#menuClips.values()) clip.dispose();
      if (--mixers === 0) void Howler.ctx?.suspend();
    });
  }

  setVolume(volume: number): void {
    Howler.volume(volume);
  }

  /** Resumes the audio context. Some browsers allow that only in a gesture, and Safari suspends it after a call. */
  resume(): void {
    if (!this.#running()) void Howler.ctx?.resume();
  }

  playFile(source: string, requestedAt: number): void {
    const clip = this.#clip(this.#menuClips, source, false, this.#readBytes);
    void clip.loaded.then(
      () => performance.now() - requestedAt < MAX_MENU_DELAY_MS && this.#running() && clip.howl?.play(),
    );
  }

  update(world: World, cues: ReadonlySet<Entity>, seconds: number, silent: boolean): void {
    if (world !== this.#world) this.#leaveLevel();
    this.#world = world;
    const howlOf = (entity: Entity) => {
      const { source, loop } = world.get(entity, Sound);
      return source ? this.#clip(this.#levelClips, source, loop, () => world.assets.bytes(source)).howl : undefined;
    };
    // This also starts loading, so that a sound is ready before it is first played.
    const ready = world.query(Sound).filter(howlOf);
    if (silent || document.hidden || !this.#running()) return this.#silence();
    this.#silent = false;
    this.#updateListener(world, seconds);

    for (const [entity, { howl, id }] of this.#loops) {
      if (howlOf(entity) === howl) continue;
      howl.stop(id);
      this.#loops.delete(entity);
    }
    for (const entity of ready) {
      const howl = howlOf(entity)!;
      const { loop } = world.get(entity, Sound);
      if (!loop && !cues.has(entity)) continue;
      const id = this.#loops.get(entity)?.id ?? howl.play();
      if (loop) this.#loops.set(entity, { howl, id });
      this.#updateVoice(world, entity, howl, id);
    }
  }

  #running(): boolean {
    return Howler.ctx?.state === "running";
  }

  #clip(clips: Map<string, Clip>, source: string, loop: boolean, read: ReadBytes): Clip {
    const key = `${loop} ${source}`;
    if (!clips.has(key)) clips.set(key, new Clip(source, loop, read(source, {}), this.#onError));
    return clips.get(key)!;
  }

  #updateListener(world: World, seconds: number): void {
    const [camera] = activeCameras(world);
    if (camera === undefined || seconds === 0) return;
    const [listener, m] = [worldPosition(world, camera), worldMatrix(world, camera)];
    const speed = vec3.distance(listener, this.#listener ?? listener) / seconds;
    // Ignore the jump at a camera cut, or the wind's volume would spike.
    const fastest = 4 * Math.max(0, ...world.query(Sound).map((entity) => world.get(entity, Sound).fullSpeed));
    if (speed <= fastest) this.#speed += (speed - this.#speed) * (1 - Math.exp(-seconds / WIND_LAG));
    this.#listener = listener;
    Howler.pos(...listener);
    Howler.orientation(-m[8], -m[9], -m[10], m[4], m[5], m[6]);
  }

  #updateVoice(world: World, entity: Entity, howl: Howl, id: number): void {
    const { volume, rate, range, fullSpeed } = world.get(entity, Sound);
    const intensity = fullSpeed > 0 ? Math.min(1, this.#speed / fullSpeed) : 1;
    const pitch = fullSpeed > 0 ? rate * (0.7 + 0.6 * intensity) : rate;
    if (howl.volume(id) !== volume * intensity * intensity) howl.volume(volume * intensity * intensity, id);
    if (Math.abs(howl.rate(id) - pitch) > 0.005) howl.rate(pitch, id);
    if (range === 0) return;
    howl.pos(...worldPosition(world, entity), id);
    if (howl.pannerAttr(id).refDistance !== range) howl.pannerAttr({ refDistance: range }, id);
  }

  #silence(): void {
    if (!this.#silent) for (const { howl } of this.#levelClips.values()) howl?.stop();
    this.#loops.clear();
    this.#silent = true;
    this.#listener = undefined;
  }

  #leaveLevel(): void {
    this.#silence();
    for (const clip of this.#levelClips.values()) clip.dispose();
    this.#levelClips.clear();
    this.#world = undefined;
    this.#speed = 0;
  }
}
