import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Units = component("Units", "How the Title and Profile give lengths.", {
  system: field.choice(["metric", "imperial"], "Kilometres and metres, or miles and feet."),
});
