// Plays what the listener hears, live, through howler.

import { Howler, type Howl } from "howler";
import { playingReel } from "../animation/reel.ts";
import { Music } from "../components/music.ts";
import { Sound } from "../components/sound.ts";
import type { ReadBytes } from "../core/assets.ts";
import type { World } from "../core/world.ts";
import { Clip } from "./clip.ts";
import type { Cue } from "./cues.ts";
import { Listener, withSource, type Loop, type Mix } from "./listener.ts";

interface Playing {
  howl: Howl;
  id: number;
}

/** A menu sound that is ready more than this many milliseconds late is dropped. */
const MAX_MENU_DELAY_MS = 400;
/** A reel whose time moves by more than this many seconds beyond the frame's length was scrubbed. */
const MAX_PREVIEW_JUMP = 0.3;
/** Music that is further than this many seconds from its place seeks to it. */
const MAX_DRIFT = 0.3;

// AudioOutput handles unlocking. Howler's own would queue sounds and leak listeners.
Howler.autoUnlock = Howler.autoSuspend = false;

/** Live mixers, which share howler's one audio context. */
let mixers = 0;

function applyMix({ howl, id }: Playing, { gain, rate, pan }: Mix): void {
  if (howl.volume(id) !== gain) howl.volume(gain, id);
  if (Math.abs(howl.rate(id) - rate) > 0.005) howl.rate(rate, id);
  if (pan !== undefined) howl.stereo(pan, id);
}

export class Mixer {
  readonly #readBytes: ReadBytes;
  readonly #onError: (error: unknown) => void;
  readonly #menuClips = new Map<string, Clip>();
  readonly #levelClips = new Map<string, Clip>();
  readonly #loops = new Map<string, Playing>();
  #shots: (Playing & { cue: Cue })[] = [];
  #music: string[] = [];
  #listener: Listener | undefined;
  #world: World | undefined;
  #last = { scene: 0, film: 0 };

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
    if (!this.#menuClips.has(source))
      this.#menuClips.set(source, new Clip(source, false, this.#readBytes(source, {}), this.#onError));
    const clip = this.#menuClips.get(source)!;
    void clip.loaded.then(
      () => performance.now() - requestedAt < MAX_MENU_DELAY_MS && this.#running() && clip.howl?.play(),
    );
  }

  update(world: World, seconds: number, held: boolean): void {
    if (world !== this.#world) this.#leaveLevel();
    this.#world = world;
    this.#loadClips(world);
    const [reel, last] = [playingReel(world), this.#last];
    const film = { time: reel?.time ?? world.clock.time, length: reel?.reel.seconds ?? Infinity };
    this.#last = { scene: world.clock.time, film: film.time };
    const moved = film.time - last.film;
    const playing = reel ? moved > 0 && moved < seconds + MAX_PREVIEW_JUMP : !world.clock.paused;
    if (held || !playing || document.hidden || !this.#running()) return this.#silence();

    this.#listener ??= new Listener();
    const { loops, cues } = this.#listener.hear(world, seconds, film, (source) => this.#howl(source, true)?.duration());
    // Music keeps its tempo, so it cannot stay with a clock that runs at another speed.
    this.#updateLoops(loops, !!reel || world.clock.speed === 1);
    this.#shots = this.#shots.filter(({ howl, id }) => howl.playing(id));
    // A preview replays, and so cues, all that a cut passes over.
    const earliest = reel ? Math.max(Math.min(last.scene, world.clock.time), world.clock.time - 4 * moved) : 0;
    for (const cue of cues) {
      const howl = cue.time >= earliest && this.#howl(cue.sound.source, false);
      if (howl) this.#shots.push({ howl, id: howl.play(), cue });
    }
    for (const shot of this.#shots) applyMix(shot, this.#listener.mix(shot.cue));
  }

  #running(): boolean {
    return Howler.ctx?.state === "running";
  }

  /** Undefined until it has loaded, which this starts. */
  #howl(source: string, loop: boolean): Howl | undefined {
    const [key, world] = [`${loop} ${source}`, this.#world!];
    if (!this.#levelClips.has(key)) {
      const clip = new Clip(source, loop, world.assets.bytes(source), this.#onError);
      this.#levelClips.set(key, clip);
      void clip.loaded.then(() => world.wake());
    }
    return this.#levelClips.get(key)!.howl;
  }

  /** Loads each sound before it is first played. Decoded music is large, so it is freed once it is replaced. */
  #loadClips(world: World): void {
    for (const entity of withSource(world, Sound)) {
      const { source, loop } = world.get(entity, Sound);
      this.#howl(source, loop);
    }
    const music = withSource(world, Music).map((entity) => world.get(entity, Music).source);
    for (const source of this.#music.filter((each) => !music.includes(each))) {
      this.#levelClips.get(`true ${source}`)?.dispose();
      this.#levelClips.delete(`true ${source}`);
    }
    for (const source of (this.#music = music)) this.#howl(source, true);
  }

  #updateLoops(loops: Map<string, Loop>, keepsTime: boolean): void {
    for (const [key, { howl, id }] of this.#loops) {
      if (loops.has(key)) continue;
      howl.stop(id);
      this.#loops.delete(key);
    }
    for (const [key, loop] of loops) {
      const howl = this.#howl(loop.source, true);
      if (!howl) continue;
      const isNew = this.#loops.get(key)?.howl !== howl;
      if (isNew) this.#loops.set(key, { howl, id: howl.play() });
      const voice = this.#loops.get(key)!;
      applyMix(voice, loop);
      if (loop.offset === undefined || !(isNew || keepsTime)) continue;
      const drift = Math.abs(howl.seek(voice.id) - loop.offset) % howl.duration();
      if (Math.min(drift, howl.duration() - drift) > MAX_DRIFT) howl.seek(loop.offset, voice.id);
    }
  }

  #silence(): void {
    if (this.#listener) for (const { howl } of this.#levelClips.values()) howl?.stop();
    this.#loops.clear();
    this.#shots = [];
    this.#listener = undefined;
  }

  #leaveLevel(): void {
    this.#silence();
    for (const clip of this.#levelClips.values()) clip.dispose();
    this.#levelClips.clear();
    this.#world = undefined;
  }
}
