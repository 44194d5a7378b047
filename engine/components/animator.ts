import * as v from "valibot";
import { component, type ValuesOf } from "../core/component.ts";
import { fieldGroup, is } from "../core/field-groups.ts";
import { field, type Field } from "../core/fields.ts";
import { trackReferences, trackSchema } from "../core/track.ts";
import { shape } from "../core/validation.ts";

const clipSchema = v.union([v.string(), v.number()], "Expected a clip's name or index.");
const clip: Field<string | number> = { ...field.text("", "The model's clip, by name or index."), schema: clipSchema };

const [speed, start, from] = [v.number(), v.number(), v.number()];
const fadeSchema = shape({
  clip: clipSchema,
  speed,
  loop: v.boolean(),
  start,
  from,
  during: v.strictTuple([start, start]),
});

export const Animator = component("Animator", "Plays keyframes and a model's clips, as a function of scene time.", {
  tracks: field.data(
    v.array(trackSchema),
    [],
    "`{ path, keys, curve, over }` for each property. A path that starts with a component is this entity's.",
    trackReferences,
  ),
  period: field.number(0, "The tracks repeat this often. 0 plays them once.", { min: 0, range: [0, 120], unit: "s" }),
  offset: field.number(0, "Added to scene time, so that copies can be out of step.", { unit: "s" }),
  enabled: field.toggle(true, "Whether the tracks and the clip play."),
  ...fieldGroup("Clip", [is("Mesh.shape", "model")], {
    clip,
    speed: field.number(1, "Clip seconds in each second.", { range: [-2, 2] }),
    loop: field.toggle(true, "Otherwise it holds its last pose."),
    start: field.number(0, "The time at which the clip is at `from`.", { unit: "s" }),
    from: field.number(0, "A time in the clip.", { unit: "s" }),
    fades: field.data(
      v.array(fadeSchema),
      [],
      "Earlier clips, and the times `during` which each fades out. `playClip` writes it.",
    ),
  }),
});

export type AnimatorValues = ValuesOf<typeof Animator>;
