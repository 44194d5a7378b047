// Synthesizes Summit's sounds from filtered noise and a few sines.
import { seededRandom } from "./lib/noise.ts";
import { muffle, rush, type Sound, strike, sum, TURN, writeLoop, writeOnce } from "./lib/synth.ts";

const shaped =
  (sound: Sound, envelope: Sound): Sound =>
  (t) =>
    sound(t) * envelope(t);
/** A sine that drops to its pitch, as something heavy does when it lands. */
const thump =
  (pitch: number, decay: number): Sound =>
  (t) =>
    strike(t, decay) * Math.sin(TURN * pitch * (t + 0.04 * (1 - Math.exp(-t / 0.03))));
const grit = (seed: number, centre: number) =>
  muffle(
    rush(seed, 4, () => centre, 0.9),
    3500,
  );
/** Rises and falls once, peaking at `peak` seconds. */
const swell = (peak: number) => (t: number) => (t / peak) ** 2 * Math.exp(2 - (2 * t) / peak);

/** Short snaps at random moments, the same in each period. */
function snaps(seed: number, period: number, count: number): Sound {
  const random = seededRandom(seed);
  const moments = Array.from({ length: count }, () => [period * random(), random() ** 3]);
  return (t) =>
    moments.reduce((total, [at, loudness]) => total + loudness * strike((t + period - at) % period, 0.006), 0);
}

const heelAndToe: Sound = (t) => 2 * strike(t, 0.025) + 1.2 * strike(t - 0.05, 0.035);
const scrape: Sound = (t) => 3 * strike(t, 0.07);
const gust = (seed: number, from: number, to: number, seconds: number) =>
  rush(seed, 4, (t) => from + (to - from) * Math.min(1, t / seconds), 1.4);
const ring: Sound = (t) => strike(t, 0.02) * (Math.sin(TURN * 1180 * t) + 0.7 * Math.sin(TURN * 2030 * t));
const crackle = (seed: number, count: number) => shaped(grit(seed, 2400), snaps(seed, 4, count));
const roar = (seed: number, centre: number) => muffle(grit(seed, centre), 400);

writeOnce("step", 0.2, -21, sum(shaped(grit(1, 1100), heelAndToe), thump(85, 0.02)));
writeOnce("land", 0.35, -13, sum(shaped(grit(2, 700), scrape), thump(62, 0.06)));
writeOnce("jump", 0.25, -21, shaped(gust(3, 350, 900, 0.15), swell(0.05)));
writeOnce("throw", 0.35, -15, shaped(gust(4, 1700, 500, 0.25), swell(0.06)));
writeOnce("clack", 0.15, -13, sum(ring, shaped(grit(5, 2200), heelAndToe)));
writeOnce("ignite", 1.8, -6, sum(shaped(muffle(gust(6, 150, 700, 0.4), 1200), swell(0.25)), crackle(7, 150)));
writeOnce(
  "rumble",
  2.6,
  -7,
  sum(
    shaped(roar(8, 75), (t) => 9 * strike(t, 1.2)),
    shaped(grit(9, 400), snaps(9, 4, 90)),
  ),
);
writeLoop(
  "fire",
  4,
  -14,
  sum(
    shaped(roar(10, 130), () => 0.5),
    crackle(11, 70),
  ),
);
