// Summit, the walking game. levels/summit.json and summit-2.json hold its courses, looks, sounds and controls.

import type { Game } from "ridgeline";
import { climb } from "./climb.ts";
import { Beacon, Climb, Ember, Expires, Falling, Loose, Plate, Rockfall, Stone, Walker } from "./components.ts";
import { course } from "./course.ts";
import { display } from "./display.ts";
import { expiry } from "./effects.ts";
import { rockfall } from "./rockfall.ts";
import { throwing } from "./throwing.ts";
import { walking } from "./walking.ts";

export const summit: Game = {
  components: [Climb, Walker, Beacon, Ember, Plate, Loose, Rockfall, Falling, Stone, Expires],
  systems: [climb, walking, throwing, course, rockfall, expiry, display],
  shaders: {
    /** On a cylinder: a shaft of light that fades at its edges, and toward both ends. */
    ray: {
      vertex: `vec3 displace(vec3 position, vec3 normal) { return position + vec3(0.0, 0.5, 0.0); }`,
      fragment: `vec4 paint(vec4 color, Surface surface) {
        float up = surface.uv.y;
        return vec4(color.rgb, color.a * (1.0 - up) * smoothstep(0.0, 0.05, up));
      }`,
    },
    /** An ember bobs and pulses. */
    ember: {
      vertex: `vec3 displace(vec3 position, vec3 normal) {
        return position * (1.0 + 0.12 * sin(5.0 * time)) + vec3(0.0, 0.3 * sin(2.2 * time), 0.0);
      }`,
    },
  },
};
