import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Credit = component("Credit", "Small print in the bottom right corner.", {
  enabled: field.toggle(true, "Whether it shows."),
  text: field.text("", "What it says."),
  sources: field.text("", "The data's attribution, which follows it."),
  imagery: field.text("", "The drape's attribution."),
});
