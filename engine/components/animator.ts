import * as v from "valibot";
import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";
import { trackReferences, trackSchema } from "../core/track.ts";

export const Animator = component("Animator", "Drives properties from keyframes, as a function of scene time.", {
  tracks: field.data(
    v.array(trackSchema),
    [],
    "`{ path, keys, curve, over }` for each property. A path that starts with a component is this entity's.",
    trackReferences,
  ),
  period: field.number(0, "The tracks repeat this often. 0 plays them once.", { min: 0, range: [0, 120], unit: "s" }),
  offset: field.number(0, "Added to scene time, so that copies can be out of step.", { unit: "s" }),
  enabled: field.toggle(true, "Whether the tracks play."),
});
