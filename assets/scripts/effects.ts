// Synthesizes the game's and the menu's short sounds. Their notes are in D major, as the ambience is.
import { hertz, muffle, rush, type Sound, strike, sum, TURN, writeOnce } from "./lib/synth.ts";

/** Each overtone is a multiple of the pitch, and its loudness. */
type Timbre = [number, number][];
const GLASS: Timbre = [
  [1, 1],
  [1.003, 0.35],
  [2, 0.28],
  [3.01, 0.1],
  [4.2, 0.05],
];
const WOOD: Timbre = [
  [1, 1],
  [2, 0.12],
  [4, 0.14],
];

/** Strikes the MIDI notes in turn, `gap` seconds apart. Higher overtones die sooner. */
function play(timbre: Timbre, decay: number, notes: number[], gap = 0): Sound {
  const overtones = notes.flatMap((note, index) =>
    timbre.map(([multiple, loudness]): Sound => (seconds) => {
      const t = seconds - index * gap;
      return loudness * strike(t, decay / multiple) * Math.sin(TURN * multiple * hertz(note) * t);
    }),
  );
  return sum(...overtones);
}

const thud: Sound = (t) => strike(t, 0.16) * Math.sin(TURN * (48 * t + 7 * (1 - Math.exp(-t / 0.06))));
const gravel = muffle(
  rush(1, 2, (t) => 160 + 1300 * Math.exp(-t / 0.14), 0.8),
  2500,
);
const tumble: Sound = (t) => gravel(t) * (3.5 * strike(t, 0.2) + 1.6 * strike(t - 0.17, 0.12) + strike(t - 0.38, 0.2));
const finalChord = play(GLASS, 0.6, [62, 69, 78]);

writeOnce("chime", 1.1, -9, play(GLASS, 0.28, [81, 86], 0.07));
writeOnce("miss", 0.6, -11, play(WOOD, 0.12, [62, 58], 0.13));
writeOnce("crash", 1.2, -5, sum(thud, tumble));
writeOnce("beep", 0.35, -11, play(WOOD, 0.1, [69]));
writeOnce("go", 0.8, -8, play(WOOD, 0.24, [81, 74]));
writeOnce(
  "finish",
  2.4,
  -7,
  sum(play(GLASS, 0.45, [69, 74, 78, 81, 86], 0.11), (t) => 0.5 * finalChord(t - 0.44)),
);
writeOnce("menu-move", 0.12, -18, play(WOOD, 0.022, [78]));
writeOnce("menu-select", 0.4, -14, play(WOOD, 0.075, [74, 81], 0.06));
