// Fits music to a film: where in the file a moment falls, and how loud the music and the loops under it are.

import type { Music } from "../components/music.ts";
import type { Values } from "../core/component.ts";

type MusicValues = Values<typeof Music.fields>;

/** The time of a film, or of live play, whose length is infinite. */
export interface FilmTime {
  time: number;
  length: number;
}

/** Fades, in seconds. A file's own beginning needs none. */
const [SKIPPED_FADE_IN, LOOP_FADE_IN, LOOP_FADE_OUT] = [0.5, 0.1, 0.5];
/** Music does not begin again for less than this many seconds, or half its length if that is less. */
const SHORTEST_REPEAT = 6;

/** From 0 to 1 over `seconds`, or over a quarter of a film that is too short for that. */
function fade(elapsed: number, seconds: number, filmLength: number): number {
  const span = Math.min(seconds, filmLength / 4);
  return elapsed >= span ? 1 : elapsed <= 0 ? 0 : Math.sin(((Math.PI / 2) * elapsed) / span) ** 2;
}

/** Loops neither start nor stop abruptly with a film. */
export const loopFade = ({ time, length }: FilmTime): number =>
  fade(time, LOOP_FADE_IN, length) * fade(length - time, LOOP_FADE_OUT, length);

/** `offset` is seconds into the file, `gain` is the music's, and `ambience` multiplies the loops'. */
export function musicAt(music: MusicValues, duration: number, { time, length }: FilmTime) {
  const start = music.start % duration;
  const lastRepeat = (start + length) % duration;
  const endsEarly = start + length > duration && lastRepeat < Math.min(SHORTEST_REPEAT, duration / 2);
  const end = endsEarly ? length - lastRepeat : length;
  const fadeOut = fade(end - time, music.fade, length);
  const fadeIn = start > 0 ? fade(time, SKIPPED_FADE_IN, length) : 1;
  // Loops come back up only if the film outlasts the music.
  const ducking = music.volume === 0 ? 0 : end < length ? fadeOut : 1;
  return {
    offset: (start + time) % duration,
    gain: music.volume * fadeIn * fadeOut,
    ambience: 1 + ducking * (music.ambience - 1),
  };
}
