// What the main camera hears in a frame. Live play and recordings both take their volumes, rates and panning from here.

import { vec3 } from "gl-matrix";
import { Music } from "../components/music.ts";
import { Sound } from "../components/sound.ts";
import type { Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { activeCameras } from "../scene/camera.ts";
import { worldMatrix, worldPosition } from "../scene/transform.ts";
import { cuesOf, type Cue } from "./cues.ts";
import { loopFade, musicAt, type FilmTime } from "./music.ts";

export interface Mix {
  gain: number;
  rate: number;
  /** From -1 (left) to 1, as a StereoPannerNode takes it. A sound with no place is not panned. */
  pan?: number;
}

export interface Loop extends Mix {
  source: string;
  /** For music: the seconds into its file that it must be at. */
  offset?: number;
}

interface SoundFrame {
  /** By a key that lasts for as long as the loop should play on. */
  loops: Map<string, Loop>;
  /** Sounds that start, each at its scene time. `Listener.mix` says how one is heard, now and as it goes on. */
  cues: Cue[];
}

/** Time constant, in seconds, of the smoothed listener speed that drives wind. */
const WIND_LAG = 0.4;
/** A real sound reaches both ears. */
const WIDEST_PAN = 0.8;

/** The entities that have that component, with a file. */
export const withSource = (world: World, type: typeof Sound | typeof Music): Entity[] =>
  world.query(type).filter((entity) => world.get(entity, type as typeof Sound).source !== "");

export class Listener {
  #position: Vec3 | undefined;
  #right: Vec3 = [1, 0, 0];
  #speed = 0;

  /** Follows the camera over `seconds`, and takes the world's cues. `durationOf` is undefined while a file loads. */
  hear(world: World, seconds: number, film: FilmTime, durationOf: (source: string) => number | undefined): SoundFrame {
    const sounds = withSource(world, Sound);
    this.#follow(world, sounds, seconds);
    const loops = new Map<string, Loop>();
    let loopGain = loopFade(film);
    for (const entity of withSource(world, Music)) {
      const music = world.get(entity, Music);
      const { source } = music;
      const duration = durationOf(source);
      if (!duration) continue;
      const { offset, gain, ambience } = musicAt(music, duration, film);
      loops.set(`music ${entity} ${source}`, { source, offset, gain, rate: 1 });
      loopGain *= ambience;
    }
    for (const entity of sounds) {
      const sound = world.get(entity, Sound);
      if (!sound.loop) continue;
      const mix = this.mix({ sound, position: worldPosition(world, entity) });
      loops.set(`${entity} ${sound.source}`, { ...mix, source: sound.source, gain: mix.gain * loopGain });
    }
    // A rule may set a Sound's fields after playing it.
    const current = (cue: Cue) =>
      world.has(cue.entity, Sound)
        ? { ...cue, sound: world.get(cue.entity, Sound), position: worldPosition(world, cue.entity) }
        : cue;
    const cues = cuesOf(world).splice(0).map(current);
    return { loops, cues: cues.filter(({ sound }) => sound.source !== "" && !sound.loop) };
  }

  mix({ sound: { volume, rate, range, fullSpeed }, position }: Pick<Cue, "sound" | "position">): Mix {
    const intensity = fullSpeed > 0 ? Math.min(1, this.#speed / fullSpeed) : 1;
    const mix = { gain: volume * intensity ** 2, rate: fullSpeed > 0 ? rate * (0.7 + 0.6 * intensity) : rate };
    if (range === 0) return mix;
    const offset = vec3.subtract([], position, this.#position ?? [0, 0, 0]);
    const distance = vec3.length(offset);
    // A sound that passes through the listener crosses over smoothly.
    const side = vec3.dot(offset, this.#right) / Math.max(distance, range / 4);
    return { ...mix, gain: (mix.gain * range) / Math.max(range, distance), pan: WIDEST_PAN * side };
  }

  #follow(world: World, sounds: readonly Entity[], seconds: number): void {
    const [camera] = activeCameras(world);
    if (camera === undefined) return;
    const [position, m] = [worldPosition(world, camera), worldMatrix(world, camera)];
    const speed = seconds > 0 ? vec3.distance(position, this.#position ?? position) / seconds : Infinity;
    // Ignore the jump at a camera cut, or the wind's volume would spike.
    const fastest = 4 * sounds.reduce((most, entity) => Math.max(most, world.get(entity, Sound).fullSpeed), 0);
    if (speed <= fastest) this.#speed += (speed - this.#speed) * (1 - Math.exp(-seconds / WIND_LAG));
    this.#position = position;
    this.#right = vec3.normalize([], [m[0], m[1], m[2]]) as Vec3;
  }
}
