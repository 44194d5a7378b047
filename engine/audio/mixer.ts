// The sound system: keeps howler playing what a world's Sound components say, as its main camera hears them.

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

/** Milliseconds after which a menu sound would seem to belong to something else. */
const TOO_LATE = 400;
/** Seconds for wind to follow a change of speed. */
const WIND_LAG = 0.4;

// The AudioOutput waits for a gesture, and howler's own ways would queue sounds and leave listeners behind.
Howler.autoUnlock = Howler.autoSuspend = false;

/** They share howler's one audio context. */
let mixers = 0;

export class Mixer {
  readonly #readBytes: ReadBytes;
  readonly #onError: (error: unknown) => void;
  readonly #menuClips = new Map<string, Clip>();
  readonly #levelClips = new Map<string, Clip>();
  readonly #loops = new Map<Entity, { howl: Howl; id: number }>();
  #world: World | undefined;
  #ear: Vec3 | undefined;
  #speed = 0;
  #silent = true;

  constructor(readBytes: ReadBytes, onError: (error: unknown) => void, signal: AbortSignal) {
    this.#readBytes = readBytes;
    this.#onError = onError;
    mixers++;
    this.wake();
    // A hidden tab gets no frames to say so.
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

  /** Some browsers start audio only from within a gesture, and Safari stops it again for a call or a locked screen. */
  wake(): void {
    if (!this.#running()) void Howler.ctx?.resume();
  }

  playFile(source: string, asked: number): void {
    const clip = this.#clip(this.#menuClips, source, false, this.#readBytes);
    void clip.loaded.then(() => performance.now() - asked < TOO_LATE && this.#running() && clip.howl?.play());
  }

  update(world: World, cues: ReadonlySet<Entity>, seconds: number, silent: boolean): void {
    if (world !== this.#world) this.#leaveLevel();
    this.#world = world;
    const howlOf = (entity: Entity) => {
      const { source, loop } = world.get(entity, Sound);
      return source ? this.#clip(this.#levelClips, source, loop, () => world.assets.bytes(source)).howl : undefined;
    };
    // Asking starts the loading, so that a sound is ready by the time that it is cued.
    const ready = world.query(Sound).filter(howlOf);
    if (silent || document.hidden || !this.#running()) return this.#silence();
    this.#silent = false;
    this.#listen(world, seconds);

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
      this.#voice(world, entity, howl, id);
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

  #listen(world: World, seconds: number): void {
    const [camera] = activeCameras(world);
    if (camera === undefined || seconds === 0) return;
    const [ear, m] = [worldPosition(world, camera), worldMatrix(world, camera)];
    const speed = vec3.distance(ear, this.#ear ?? ear) / seconds;
    // A cut is no gust.
    const fastest = 4 * Math.max(0, ...world.query(Sound).map((entity) => world.get(entity, Sound).fullSpeed));
    if (speed <= fastest) this.#speed += (speed - this.#speed) * (1 - Math.exp(-seconds / WIND_LAG));
    this.#ear = ear;
    Howler.pos(...ear);
    Howler.orientation(-m[8], -m[9], -m[10], m[4], m[5], m[6]);
  }

  #voice(world: World, entity: Entity, howl: Howl, id: number): void {
    const { volume, rate, range, fullSpeed } = world.get(entity, Sound);
    const rush = fullSpeed > 0 ? Math.min(1, this.#speed / fullSpeed) : 1;
    const pitch = fullSpeed > 0 ? rate * (0.7 + 0.6 * rush) : rate;
    if (howl.volume(id) !== volume * rush * rush) howl.volume(volume * rush * rush, id);
    if (Math.abs(howl.rate(id) - pitch) > 0.005) howl.rate(pitch, id);
    if (range === 0) return;
    howl.pos(...worldPosition(world, entity), id);
    if (howl.pannerAttr(id).refDistance !== range) howl.pannerAttr({ refDistance: range }, id);
  }

  #silence(): void {
    if (!this.#silent) for (const { howl } of this.#levelClips.values()) howl?.stop();
    this.#loops.clear();
    this.#silent = true;
    this.#ear = undefined;
  }

  #leaveLevel(): void {
    this.#silence();
    for (const clip of this.#levelClips.values()) clip.dispose();
    this.#levelClips.clear();
    this.#world = undefined;
    this.#speed = 0;
  }
}
