// Synthesizes the wind and the ambiences. Every part repeats a whole number of times in its loop, so there is no seam.
import { hertz, muffle, rush, type Sound, sum, TURN, writeLoop } from "./lib/synth.ts";

const [WIND_SECONDS, AMBIENCE_SECONDS] = [5, 12];

/** Swells from 0 to 1 and back, `cycles` times in each period. */
const swell = (t: number, period: number, cycles: number, phase = 0) =>
  0.5 + 0.5 * Math.sin(TURN * ((cycles * t) / period + phase));

/** Steady, because a game sets its volume and pitch from the speed. */
function wind(): Sound {
  const body = rush(1, WIND_SECONDS, () => 170, 0.8);
  const air = rush(2, WIND_SECONDS, (t) => 520 + 130 * swell(t, WIND_SECONDS, 2) + 70 * swell(t, WIND_SECONDS, 7), 1.3);
  return muffle((t) => body(t) * (1.3 + 0.3 * swell(t, WIND_SECONDS, 13)) + 0.7 * air(t), 2200);
}

function mountain(): Sound {
  const gust: Sound = (t) =>
    0.5 * swell(t, AMBIENCE_SECONDS, 1) +
    0.35 * swell(t, AMBIENCE_SECONDS, 2, 0.4) +
    0.15 * swell(t, AMBIENCE_SECONDS, 5);
  const distant = rush(3, AMBIENCE_SECONDS, () => 110, 0.9);
  const pines = rush(4, AMBIENCE_SECONDS, (t) => 280 + 520 * gust(t), 1.1);
  const whistle = rush(5, AMBIENCE_SECONDS, (t) => 520 + 330 * gust(t - 0.5), 22);
  return muffle((t) => distant(t) + pines(t) * (0.15 + 0.9 * gust(t)) + 0.13 * whistle(t) * gust(t - 0.5) ** 2, 1500);
}

/** The notes of a D major ninth chord, each breathing at its own time. */
function calm(): Sound {
  const voices = [50, 57, 62, 66, 69, 73, 76].map((note, index): Sound => {
    const cycles = Math.round(hertz(note) * AMBIENCE_SECONDS);
    return (t) => {
      const wave = (count: number) => Math.sin(TURN * ((count * t) / AMBIENCE_SECONDS + 0.3 * index));
      const breath = swell(t, AMBIENCE_SECONDS, 1 + (index % 2), 0.382 * index) ** 2;
      const loudness = 0.76 ** index * (index < 2 ? 0.5 + 0.2 * breath : 0.08 + breath);
      return loudness * (wave(cycles) + 0.3 * wave(cycles + 3 + index) + 0.12 * wave(2 * cycles + 1));
    };
  });
  const air = muffle(
    rush(6, AMBIENCE_SECONDS, () => 400, 0.7),
    900,
  );
  return sum(...voices, (t) => 0.3 * air(t));
}

writeLoop("wind", WIND_SECONDS, -6, wind());
writeLoop("ambience-mountain", AMBIENCE_SECONDS, -12, mountain());
writeLoop("ambience-calm", AMBIENCE_SECONDS, -16, calm());
