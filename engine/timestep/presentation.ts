// Components that a game's rules are assumed not to read. Editing them leaves a run fair, and its checkpoints valid.

import { Camera } from "../components/camera.ts";
import type { Component } from "../core/component.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";

const PRESENTATION = ["clock", "Light", "Sky", "Sound", "Music", "Hud"];

export const isPresentation = (world: World, entity: Entity, type: Component): boolean =>
  PRESENTATION.includes(type.name) || world.has(entity, Camera);
