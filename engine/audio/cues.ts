// Sounds that have been asked for and not yet played.

import type { Values } from "../core/component.ts";
import type { Sound } from "../components/sound.ts";
import type { Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { perWorld } from "../core/world.ts";

export interface Cue {
  entity: Entity;
  /** Scene time. */
  time: number;
  /** As they were then, in case the entity is gone by the end of the frame. */
  sound: Values<typeof Sound.fields>;
  position: Vec3;
}

export const cuesOf = perWorld((): Cue[] => []);
