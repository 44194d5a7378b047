// Checks a stored input log against a level's actions.

import { unknownName, ValidationError } from "../core/validation.ts";
import type { World } from "../core/world.ts";
import { MAX_LOOK } from "./controls.ts";
import { isLookAction } from "./game-input.ts";
import { isEngineChannel, type Inputs } from "./input-log.ts";
import { inputOf } from "./input.ts";

/** What was played may name an action that the level has since dropped, but a `demo` may not. */
export function checkInputs(world: World, inputs: Inputs = {}, demo = false): void {
  const { actions } = inputOf(world);
  for (const [name, changes] of Object.entries(inputs)) {
    const at = [...(demo ? ["reel", "inputs"] : ["played"]), name];
    if (!Object.hasOwn(actions, name) && !isEngineChannel(name)) {
      if (demo) throw new ValidationError(unknownName("action", name, Object.keys(actions)), at);
      continue;
    }
    const limit = isEngineChannel(name) ? 1e12 : isLookAction(actions[name]) ? MAX_LOOK : 1;
    if (changes.some((value, i) => i % 2 && Math.abs(value) > limit))
      throw new ValidationError(`Expected rising times, each followed by a value from -${limit} to ${limit}.`, at);
  }
}
