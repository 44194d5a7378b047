// The parts of a level file that only games have: actions and logs of input. It loads on first use.

import * as v from "valibot";
import { shape, unknownName } from "../core/validation.ts";
import { CONTROLS } from "../input/controls.ts";
import { described, levelSchema, optional } from "./schema.ts";

const controlsSchema = v.array(v.picklist(CONTROLS, ({ input }) => unknownName("control", input, CONTROLS)));

const actionSchema = shape({
  help: described(v.string(), "What it does, for the help sheet."),
  positive: described(controlsSchema, "The controls that push it toward 1."),
  negative: optional(controlsSchema, "The controls that push it toward -1."),
  button: optional(v.string(), "The label of a button that touch screens show for it."),
  whilePaused: optional(v.boolean(), "It also works while the clock is paused, and ends the pause."),
});

const changesSchema = v.pipe(
  v.array(v.number()),
  v.check(
    (list) => list.length % 2 === 0 && list.every((each, i) => i % 2 || each >= (list[i - 2] ?? 0)),
    "Expected rising times, each followed by a value.",
  ),
);

export const playSchemas = { action: actionSchema, changes: changesSchema };

/** Checks everything but the entities. */
export const playableLevelSchema = levelSchema(v.unknown(), playSchemas);
