// What the user has made of a level, as data: their edits, the clock, the reel, and what they have played.

import { editedProperties, editedSettings } from "../core/edits.ts";
import { settingsReferences, type Settings } from "../core/fields.ts";
import { checked } from "../core/validation.ts";
import { property, type Property } from "../core/property.ts";
import { trackReferences } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { checkInputs } from "../input/check-inputs.ts";
import { LONGEST_REPLAY_HOURS, playedInputs } from "../input/input-log.ts";
import { stepStateOf } from "../timestep/state.ts";
import { settleControls } from "../controls/controls.ts";
import { playingReel, storedReel, type Reel } from "../animation/reel.ts";
import { checkReferences } from "./references.ts";
import { playableLevelSchema } from "./play-schema.ts";
import { LEVEL_VERSION, type Level } from "./schema.ts";

/** A camera that the user told to stop facing its target stays turned as it last was, which no edit records. */
function lastAims(world: World): Settings {
  const unaimed = Object.entries(editedSettings(world)).filter(
    ([path, aim]) => path.endsWith(".Camera.aim") && aim === "rotation",
  );
  const paths = unaimed.map(([path]) => path.replace(/Camera\.aim$/, "Transform.rotation"));
  return Object.fromEntries(paths.map((path) => [path, property(world, path).read()]));
}

/** Edits are made as a level opens, so they cannot reach what its steps add later. */
const isSaved = (world: World, { path, entity, type }: Property) =>
  !path.startsWith("clock.") && !world.journal?.wasAdded(entity, type) && world.has(entity, type);

/** The user's edits, with the clock as it stands beneath any preview of the reel. */
export function savedSettings(world: World): Settings {
  const { time, paused, speed } = playingReel(world)?.clockBefore ?? world.clock;
  const unsaved = new Set(editedProperties(world).flatMap((target) => (isSaved(world, target) ? [] : target.path)));
  const edits = Object.entries(editedSettings(world)).filter(([path]) => !unsaved.has(path));
  // A game that could not be replayed that far still keeps its settings and reel.
  const start = stepStateOf(world).steps > 0 && time > 3600 * LONGEST_REPLAY_HOURS ? 0 : time;
  const clock = { "clock.time": start, "clock.paused": paused, ...(speed !== 1 && { "clock.speed": speed }) };
  return { ...Object.fromEntries(edits), ...lastAims(world), ...clock };
}

/** What was played, in a level that has any input to log. */
export function savedInputs(world: World): Level["played"] {
  const played = playedInputs(world);
  return Object.keys(played).length > 0 ? played : undefined;
}

/** A level that opens as the world stands. `level` is what the world was built from. */
export function savedLevel(world: World, level: Level): Level {
  // A camera that has just been handed back to its flight still has its steered pose among the edits.
  settleControls(world);
  // The schema's address is relative to where the file was.
  const { $schema: _, ...own } = level;
  const played = savedInputs(world);
  return { ...own, reel: storedReel(world) as Level["reel"], edits: savedSettings(world), played };
}

/** A reel from outside, checked as the level's own was. */
export function checkedReel(world: World, given: unknown): Reel {
  const { reel } = checked(playableLevelSchema, { version: LEVEL_VERSION, entities: [], reel: given });
  checkInputs(world, reel.inputs, true);
  checkReferences(world, [...trackReferences(reel.tracks), ...settingsReferences(reel.baseEdits)]);
  return reel;
}

/** Every piece of text among the values of some JSON. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
