// What a game adds to the engine: its own components, systems and shaders.

import type { Component } from "./component.ts";
import type { World } from "./world.ts";

/** A game's own logic. */
export interface System {
  /**
   * The rules. Runs 60 times for each second of scene time, whatever the frame rate. Seeking undoes it and runs it
   * again, so keep its state in components, and take input from `action` and randomness from `random`.
   */
  step?(world: World, seconds: number): void;
  /** Presentation. Runs once for each frame, after the rules and animation. `seconds` is real time since the last. */
  frame?(world: World, seconds: number): void;
  /** Declares that `frame` depends on the world alone, so that the frame loop may idle while the game is paused. */
  restsWhenPaused?: boolean;
}

/** A game's own GLSL, which a Material names in `shader`. Both parts can read `time` and `parameters`. */
export interface CustomShader {
  /** Defines `vec3 displace(vec3 position, vec3 normal)`, in the mesh's own units. */
  vertex?: string;
  /** Defines `vec4 paint(vec4 color, Surface surface)`. `color` is lit; a Surface has `position`, `normal`, `uv` and `local`. */
  fragment?: string;
}

export interface Game {
  components?: readonly Component[];
  /** They run in this order. */
  systems?: readonly System[];
  /** GLSL for `Material.shader`, by name. */
  shaders?: Readonly<Record<string, CustomShader>>;
}

export interface GameOptions extends Game {
  /** Games that are fetched only for a level that names them in `uses`: `{ kart: () => import("./kart.ts") }`. */
  modules?: Readonly<Record<string, () => Promise<Game>>>;
}

export const combine = (games: readonly Game[]): Required<Game> => ({
  components: games.flatMap(({ components = [] }) => components),
  systems: games.flatMap(({ systems = [] }) => systems),
  shaders: Object.assign({}, ...games.map(({ shaders }) => shaders)),
});
