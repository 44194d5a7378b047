// Mixes a film's sound frames into samples.

import type { Cue } from "./cues.ts";
import { BLOCK, createLimiter } from "./limiter.ts";
import type { Listener, Loop } from "./listener.ts";
import { SAMPLE_RATE, Voice, type Pcm } from "./voice.ts";

/** Music that is further than this many samples from its place, as after a track has changed `start`, jumps to it. */
const MAX_DRIFT = 2400;

export class Mixdown {
  readonly #listener: Listener;
  readonly #pcmOf: (source: string) => Pcm;
  readonly #limit = createLimiter();
  #loops = new Map<string, Voice>();
  #shots: { voice: Voice; cue: Cue; start: number }[] = [];
  /** Samples mixed so far. */
  #mixed = 0;
  /** What is left over from the last whole block. */
  #partial = new Float32Array();

  constructor(listener: Listener, pcmOf: (source: string) => Pcm) {
    [this.#listener, this.#pcmOf] = [listener, pcmOf];
  }

  /** Starts a sound at a film time that has not been mixed yet. */
  play(cue: Cue, time: number): void {
    const voice = new Voice(this.#pcmOf(cue.sound.source), false, this.#listener.mix(cue));
    this.#shots.push({ voice, cue, start: Math.round(time * SAMPLE_RATE) });
  }

  /** Mixes up to a film time, at which the loops are as given. Returns the blocks of stereo that are now complete. */
  mixUntil(time: number, loops: Map<string, Loop>): Float32Array[] {
    const end = Math.round(time * SAMPLE_RATE);
    const samples = new Float32Array(this.#partial.length + 2 * (end - this.#mixed));
    samples.set(this.#partial);
    const output = samples.subarray(this.#partial.length);

    for (const [key, voice] of this.#loops) voice.addTo(output, loops.get(key) ?? { gain: 0, rate: 1 });
    this.#loops = new Map([...loops].map(([key, loop]) => [key, this.#voiceOf(key, loop)]));
    for (const { voice, cue, start } of this.#shots)
      voice.addTo(output.subarray(2 * Math.max(0, start - this.#mixed)), this.#listener.mix(cue));
    this.#shots = this.#shots.filter(({ voice }) => !voice.ended);
    this.#mixed = end;

    const size = 2 * BLOCK;
    const whole = Math.floor(samples.length / size);
    this.#partial = samples.subarray(whole * size);
    const limited = Array.from({ length: whole }, (_, i) => this.#limit(samples.subarray(i * size, (i + 1) * size)));
    return limited.filter((block) => block !== undefined);
  }

  #voiceOf(key: string, loop: Loop): Voice {
    const [voice, pcm] = [this.#loops.get(key), this.#pcmOf(loop.source)];
    const position = Math.round((loop.offset ?? 0) * SAMPLE_RATE) % pcm[0].length;
    const drift = voice && loop.offset !== undefined ? Math.abs(voice.position - position) : 0;
    return voice && Math.min(drift, pcm[0].length - drift) <= MAX_DRIFT ? voice : new Voice(pcm, true, loop, position);
  }
}
