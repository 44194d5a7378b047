// One sound in an offline mix. It resamples and pans as Web Audio does.

import type { Mix } from "./listener.ts";

export const SAMPLE_RATE = 48_000;

/** One channel or two, at SAMPLE_RATE. */
export type Pcm = readonly Float32Array[];

/** Left to left, right to left, left to right and right to right, by StereoPannerNode's equal-power law. */
function channelGains({ gain, pan }: Mix, isMono: boolean): number[] {
  if (pan === undefined) return [gain, 0, 0, gain];
  const angle = (Math.PI / 2) * (isMono ? (pan + 1) / 2 : pan > 0 ? pan : pan + 1);
  const [left, right] = [gain * Math.cos(angle), gain * Math.sin(angle)];
  return isMono ? [left, 0, 0, right] : pan > 0 ? [left, 0, right, gain] : [gain, left, 0, right];
}

export class Voice {
  readonly pcm: Pcm;
  readonly #loop: boolean;
  /** In samples of the file. */
  position: number;
  #mix: Mix;

  constructor(pcm: Pcm, loop: boolean, mix: Mix, position = 0) {
    [this.pcm, this.#loop, this.#mix, this.position] = [pcm, loop, mix, position];
  }

  get ended(): boolean {
    return this.position >= this.pcm[0].length;
  }

  /** Adds itself to interleaved stereo. Its gains ramp to `mix` on the way, since a step would click. */
  addTo(output: Float32Array, mix: Mix): void {
    const [left, right = left] = this.pcm;
    const [from, to] = [this.#mix, mix].map((each) => channelGains(each, this.pcm.length === 1));
    const [a, b, c, d] = from;
    const [da, db, dc, dd] = to.map((gain, i) => (gain - from[i]) / output.length);
    const [{ length }, { rate }, loop] = [left, mix, this.#loop];
    let { position } = this;
    for (let i = 0; i < output.length && position < length; i += 2) {
      const at = Math.floor(position);
      const next = at + 1 < length ? at + 1 : loop ? 0 : at;
      const l = left[at] + (position - at) * (left[next] - left[at]);
      const r = right[at] + (position - at) * (right[next] - right[at]);
      output[i] += (a + da * i) * l + (b + db * i) * r;
      output[i + 1] += (c + dc * i) * l + (d + dd * i) * r;
      position += rate;
      if (loop && position >= length) position %= length;
    }
    [this.position, this.#mix] = [position, mix];
  }
}
