// A video's sound. It steps the reel between the frames, without drawing, and mixes what the camera hears.
// A range is mixed from the film's start too, so its samples are exactly those of the whole.

import { showReelAt } from "../animation/film.ts";
import { cuesOf, type Cue } from "../audio/cues.ts";
import { decodeAudio } from "../audio/decode.ts";
import { Listener, withSource } from "../audio/listener.ts";
import { Mixdown } from "../audio/mixdown.ts";
import { SAMPLE_RATE, type Pcm } from "../audio/voice.ts";
import { Music } from "../components/music.ts";
import { Sound } from "../components/sound.ts";
import { settleControls } from "../controls/controls.ts";
import { fileNameOf } from "../core/assets.ts";
import type { World } from "../core/world.ts";
import { templateValues } from "../level/prefab.ts";
import { sceneTimeAt } from "../systems/animation.ts";
import { updateWorld } from "../systems/schedule.ts";
import type { Plan } from "./plan.ts";

/** Takes interleaved stereo, in order. */
export type SampleSink = (samples: Float32Array) => unknown;

/** The world is sampled at least this often in a second, however low the frame rate. */
const MIN_TICK_RATE = 30;
/** A reel's clock is taken to be straight over this many seconds. */
const CLOCK_RESOLUTION = 0.001;
/** A clock that runs faster than `clock.speed` allows is making a cut. */
const CUT_SPEED = 100;
/** While it catches up with a range's start, it lets the page run after this many ticks. */
const TICKS_PER_TASK = 1000;

export const sampleAt = (frame: number, fps: number): number => Math.round((frame / fps) * SAMPLE_RATE);

/** Whether there may be anything to hear. A game's rules may add a Sound at any time. */
export const hasSound = (world: World): boolean =>
  withSource(world, Sound).length + withSource(world, Music).length + templateValues(world, Sound).length > 0 ||
  world.game.systems.length > 0;

/** The moment between two film times at which the reel's clock passes a scene time, unless it cuts over it. */
function filmTimeOf(world: World, sceneTime: number, from: number, to: number): number | undefined {
  for (let start = from, end; end !== to; start = end) {
    end = Math.min(to, start + CLOCK_RESOLUTION);
    const [a, b] = [sceneTimeAt(world, start), sceneTimeAt(world, end)];
    if (a <= sceneTime && sceneTime <= b && b - a <= CUT_SPEED * CLOCK_RESOLUTION)
      return b > a ? start + ((end - start) * (sceneTime - a)) / (b - a) : start;
  }
  return undefined;
}

export class Soundtrack {
  readonly #world: World;
  readonly #plan: Plan;
  readonly #write: SampleSink;
  readonly #signal?: AbortSignal;
  readonly #decode: typeof decodeAudio;
  readonly #clips = new Map<string, Pcm>();
  readonly #listener = new Listener();
  readonly #mixdown = new Mixdown(this.#listener, (source) => this.#clips.get(source)!);
  readonly #ticksPerFrame: number;
  #ticks = 0;
  #sceneTime = 0;
  /** A step runs before the clock reaches its time, so its cues may have to wait. */
  #waiting: Cue[] = [];
  /** Samples of the whole film that have been written or passed over. */
  #done = 0;

  constructor(world: World, plan: Plan, write: SampleSink, signal?: AbortSignal, decode = decodeAudio) {
    [this.#world, this.#plan, this.#write, this.#signal, this.#decode] = [world, plan, write, signal, decode];
    this.#ticksPerFrame = Math.ceil(MIN_TICK_RATE / plan.fps);
  }

  /** Mixes up to a frame's time. It leaves the reel showing. */
  async advanceTo(frame: number): Promise<void> {
    while (this.#ticks <= frame * this.#ticksPerFrame) await this.#tick();
  }

  /** Mixes the rest of the range. */
  async finish(): Promise<void> {
    while (this.#done < this.#sampleAt(this.#plan.start + this.#plan.frames)) await this.#tick();
  }

  #sampleAt = (frame: number) => sampleAt(frame, this.#plan.fps);
  #timeAt = (tick: number) => Math.max(0, tick) / this.#ticksPerFrame / this.#plan.fps;

  async #load(sources: readonly string[]): Promise<void> {
    for (const source of sources) {
      if (this.#clips.has(source)) continue;
      const bytes = await this.#world.assets.bytes(source, { signal: this.#signal });
      this.#clips.set(source, await this.#decode(fileNameOf(source), bytes));
    }
  }

  async #tick(): Promise<void> {
    const world = this.#world;
    const [before, time] = [this.#timeAt(this.#ticks - 1), this.#timeAt(this.#ticks)];
    if (this.#ticks++ === 0) cuesOf(world).length = 0;
    if (this.#done < this.#sampleAt(this.#plan.start) && this.#ticks % TICKS_PER_TASK === 0)
      await new Promise((resolve) => setTimeout(resolve));
    this.#signal?.throwIfAborted();
    // A flight is planned for the frame's shape, and the wind follows the flight.
    world.aspect = this.#plan.width / this.#plan.height;
    showReelAt(world, time);
    settleControls(world);
    updateWorld(world, 0);

    await this.#load(withSource(world, Music).map((entity) => world.get(entity, Music).source));
    const film = { time, length: this.#plan.filmSeconds };
    const durationOf = (source: string) => this.#clips.get(source)![0].length / SAMPLE_RATE;
    const { loops, cues } = this.#listener.hear(world, time - before, film, durationOf);
    for (const [cue, at] of this.#due(cues, before, time)) {
      await this.#load([cue.sound.source]);
      this.#mixdown.play(cue, at);
    }
    await this.#load([...loops.values()].map(({ source }) => source));
    await this.#emit(this.#mixdown.mixUntil(time, loops));
  }

  /** The cues that fall between two film times, each with its own. */
  #due(cues: readonly Cue[], from: number, to: number): [Cue, number][] {
    const now = this.#world.clock.time;
    // Going back, for a cut or to draw lost frames again, replays the steps and repeats their cues.
    const isRepeated = (cue: Cue) => cues.some(({ entity, time }) => entity === cue.entity && time === cue.time);
    const all = [...this.#waiting.filter((cue) => now >= this.#sceneTime && !isRepeated(cue)), ...cues];
    this.#sceneTime = now;
    this.#waiting = all.filter(({ time }) => time > now);
    return all.flatMap((cue) => {
      const at = cue.time > now ? undefined : filmTimeOf(this.#world, cue.time, from, to);
      return at === undefined ? [] : [[cue, at]];
    });
  }

  /** Writes the part of the blocks that is in the range. */
  async #emit(blocks: readonly Float32Array[]): Promise<void> {
    const { start, frames } = this.#plan;
    const [first, end] = [start, start + frames].map((frame) => 2 * Math.max(0, this.#sampleAt(frame) - this.#done));
    const samples = new Float32Array(blocks.length * (blocks[0]?.length ?? 0));
    blocks.forEach((block, i) => samples.set(block, i * block.length));
    this.#done += samples.length / 2;
    if (first < Math.min(end, samples.length)) await this.#write(samples.subarray(first, end));
  }
}
