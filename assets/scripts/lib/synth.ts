// A small synthesizer. A sound is a function of seconds, rendered to a mono 16-bit WAV.
import { execFileSync } from "node:child_process";
import { seededRandom } from "./noise.ts";
import { assetPath } from "./paths.ts";

export type Sound = (seconds: number) => number;

const RATE = 22050;
export const TURN = 2 * Math.PI;

export const sum =
  (...sounds: Sound[]): Sound =>
  (t) =>
    sounds.reduce((total, sound) => total + sound(t), 0);

export const hertz = (midiNote: number): number => 440 * 2 ** ((midiNote - 69) / 12);

/** Rises over a few milliseconds, so that there is no click, then dies away. */
export const strike = (t: number, decay: number): number =>
  t < 0 ? 0 : (1 - Math.exp(-t / 0.004)) * Math.exp(-t / decay);

/**
 * White noise through a resonant band-pass filter whose centre may move. It must be sampled in order.
 * The noise repeats every `period` seconds, so that a loop of that length has no seam.
 */
export function rush(seed: number, period: number, centre: Sound, resonance: number): Sound {
  const random = seededRandom(seed);
  const noise = Float32Array.from({ length: Math.round(period * RATE) }, () => 2 * random() - 1);
  let [low, band] = [0, 0];
  return (t) => {
    const step = 2 * Math.sin((Math.PI * centre(t)) / RATE);
    low += step * band;
    band += step * (noise[Math.round(t * RATE) % noise.length] - low - band / resonance);
    return band;
  };
}

/** Takes the hiss off above `cutoff` hertz. It must be sampled in order. */
export function muffle(sound: Sound, cutoff: number): Sound {
  let level = 0;
  return (t) => (level += (1 - Math.exp((-TURN * cutoff) / RATE)) * (sound(t) - level));
}

const render = (seconds: number, sound: Sound) =>
  Float32Array.from({ length: Math.round(seconds * RATE) }, (_, i) => sound(i / RATE));

function writeWav(name: string, samples: Float32Array, peakDecibels: number): void {
  const gain = 10 ** (peakDecibels / 20) / samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  const read = ["-v", "error", "-f", "f32le", "-ar", `${RATE}`, "-ac", "1", "-i", "-"];
  execFileSync("ffmpeg", [...read, "-bitexact", "-y", assetPath(`sounds/${name}.wav`)], {
    input: samples.map((sample) => gain * sample),
  });
}

/** Writes a sound that plays once, faded to silence at its end. */
export function writeOnce(name: string, seconds: number, peakDecibels: number, sound: Sound): void {
  const faded: Sound = (t) => sound(t) * Math.min(1, (4 * (seconds - t)) / seconds);
  writeWav(name, render(seconds, faded), peakDecibels);
}

/** Writes the second time round of a sound that repeats, by when its filters have settled. */
export function writeLoop(name: string, seconds: number, peakDecibels: number, sound: Sound): void {
  writeWav(name, render(2 * seconds, sound).subarray(seconds * RATE), peakDecibels);
}
