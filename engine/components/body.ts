import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Body = component("Body", "A ball that sets off Triggers.", {
  radius: field.number(0, "Its size in the world.", { min: 0 }),
});
