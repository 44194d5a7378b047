import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Body = component("Body", "A sphere that Triggers detect.", {
  radius: field.number(0, "Its radius, in world units.", { min: 0 }),
});
