// Ridge Run, the sample game. levels/ridge-run.json holds its course, looks, sounds and controls.

import type { Game } from "ridgeline";
import { Glider, Race, Ring, Shard } from "./components.ts";
import { display } from "./display.ts";
import { flight } from "./flight.ts";
import { race } from "./race.ts";
import { scene } from "./scene.ts";
import { wreck } from "./wreck.ts";

export const ridgeRun: Game = {
  components: [Glider, Race, Ring, Shard],
  systems: [race, flight, wreck, scene, display],
  shaders: {
    /** On a plane: a glow round the ring, which is `parameters.x` of the way out, and a mark round its middle. */
    halo: {
      fragment: `vec4 paint(vec4 color, Surface surface) {
        float radius = 2.0 * length(surface.uv - 0.5);
        float glow = exp(-11.0 * abs(radius - parameters.x)) * (1.0 - smoothstep(0.85, 1.0, radius));
        float middle = 0.45 * exp(-90.0 * abs(radius - parameters.y));
        return vec4(color.rgb, color.a * (glow * (0.85 + 0.15 * sin(6.0 * time)) + middle));
      }`,
    },
    /** On a box: vapour that thins toward its far end. */
    trail: {
      fragment: `vec4 paint(vec4 color, Surface surface) {
        return vec4(color.rgb, color.a * (0.5 - surface.local.z));
      }`,
    },
  },
};
