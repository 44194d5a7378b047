// The shape of a level file. Entities are checked as they spawn, against their components' own declarations.

import * as v from "valibot";
import { settingsSchema } from "../core/fields.ts";
import { shape } from "../core/validation.ts";
import { trackSchema } from "../core/track.ts";
import type { Action } from "../input/input.ts";
import { DEFAULT_REEL } from "../animation/reel.ts";

export const LEVEL_VERSION = 1;
export const MAX_LEVEL_CHARACTERS = 100_000_000;

export const described = <Schema extends v.GenericSchema>(schema: Schema, text: string) =>
  v.pipe(schema, v.description(text));
export const optional = <Schema extends v.GenericSchema>(schema: Schema, text: string) =>
  v.optional(described(schema, text));

const bindingSchema = v.pipe(
  shape({
    help: described(v.string(), "What the key does, for the help sheet and the on-screen note."),
    also: optional(v.array(v.string()), "Other keys that do the same."),
    set: optional(settingsSchema, "Paths to set."),
    toggle: optional(v.string(), "A path to turn on or off."),
    cycle: optional(v.string(), "A path to step through `values`."),
    values: optional(settingsSchema, "What `cycle` steps through, by label."),
    multiply: optional(v.string(), "A path to multiply by `by`."),
    by: v.optional(v.number()),
    hiddenBy: optional(settingsSchema, "Settings under which it has no visible effect."),
    hint: optional(v.string(), "What the note then adds."),
  }),
  v.check(
    ({ set, toggle, cycle, multiply }) => !!(set ?? toggle ?? cycle ?? multiply),
    'A key needs "set", "toggle", "cycle" or "multiply".',
  ),
  v.check(({ cycle, values = {} }) => !cycle || Object.keys(values).length > 0, '"cycle" needs "values".'),
  v.check(({ multiply, by }) => !multiply || by !== undefined, '"multiply" needs "by".'),
);

const controlEntries = {
  label: v.string(),
  path: optional(v.string(), "The property that it shows. The widget follows from the field."),
  range: optional(v.strictTuple([v.number(), v.number()]), "What a slider covers."),
  options: optional(settingsSchema, "Values of `path` to pick from, by label."),
  choices: optional(v.record(v.string(), settingsSchema), "Groups of settings to pick from, by label."),
};

const panelItemSchema = shape({
  ...controlEntries,
  items: optional(v.array(shape(controlEntries)), "Makes it a folder of these controls."),
  open: optional(v.boolean(), "Whether the folder starts open."),
});

const slotSchema = shape({
  label: v.string(),
  path: described(v.string(), "The property that a dropped file goes into."),
  set: optional(settingsSchema, "Other settings that make the file show."),
});

interface PlaySchemas {
  action: v.GenericSchema<unknown, Action>;
  changes: v.GenericSchema<unknown, number[]>;
}

/** `entity` describes one entity: loosely for reading, in full for the JSON Schema. `play-schema.ts` has the rest. */
export function levelSchema(entity: v.GenericSchema, { action, changes }: PlaySchemas) {
  return shape({
    $schema: v.optional(v.string()),
    version: v.literal(
      LEVEL_VERSION,
      ({ received }) => `This Ridgeline reads levels of version ${LEVEL_VERSION}, not ${received}.`,
    ),
    title: v.optional(v.string(), "Untitled"),
    summary: optional(v.string(), "One line on what the level shows."),
    uses: optional(v.array(v.string()), "The game modules that it needs, by the names that the engine was given."),
    templates: v.optional(described(v.record(v.string(), entity), "Entities to copy, by name."), {}),
    entities: v.array(entity),
    slots: v.optional(described(v.record(v.string(), slotSchema), "Where the user's own files can go, by name."), {}),
    panel: v.optional(described(v.array(panelItemSchema), "The level's own controls."), []),
    keys: v.optional(
      described(v.record(v.string(), bindingSchema), "Key bindings, by the character or name of the key."),
      {},
    ),
    actions: optional(v.record(v.string(), action), "A game's inputs, by the names that its rules read."),
    played: optional(v.record(v.string(), changes), "What was played before the level was saved."),
    saveVersion: optional(v.literal(2), "Written by Save level."),
    seed: optional(v.pipe(v.number(), v.integer()), "Decides the rules' random numbers."),
    reel: v.optional(
      shape({
        seconds: v.pipe(v.number(), v.gtValue(0), v.maxValue(86_400)),
        tracks: v.optional(v.array(trackSchema), []),
        inputs: optional(v.record(v.string(), changes), "The demo's actions: a time and a value for each change."),
        flightSeconds: optional(v.pipe(v.number(), v.gtValue(0)), "The Flight's length when it was made."),
        chosenAt: optional(v.number(), "The scene time of play when it was made. A later run is filmed instead."),
        baseEdits: optional(settingsSchema, "Edits that do not mute its tracks while they have these values."),
      }),
      { seconds: DEFAULT_REEL.seconds },
    ),
    edits: v.optional(described(settingsSchema, "The user's settings, above the entities' own values."), {}),
  });
}

/** Leaves the entities, actions and input logs unchecked. */
export const looseLevelSchema = levelSchema(v.unknown(), { action: v.any(), changes: v.any() });

export const EMPTY_LEVEL = v.parse(looseLevelSchema, { version: LEVEL_VERSION, entities: [] });

export type Level = v.InferOutput<typeof looseLevelSchema>;
export type Binding = v.InferOutput<typeof bindingSchema>;
export type PanelItem = v.InferOutput<typeof panelItemSchema>;
export type Slot = v.InferOutput<typeof slotSchema>;
