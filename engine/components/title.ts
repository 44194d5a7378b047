import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Title = component("Title", "A heading over the start of a film.", {
  enabled: field.toggle(true, "Whether it shows."),
  text: field.text("", "What it says. Empty for the route's name."),
  subtitle: field.text("", "A smaller line. Empty for the route's distance and climb."),
  seconds: field.number(5, "When it has faded out. 0 keeps it.", { min: 0, range: [0, 20], unit: "s" }),
});
