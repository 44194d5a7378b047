import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Hud = component("Hud", "Text over the picture.", {
  text: field.text("", "What it says. Empty hides it."),
  at: field.vec2([0.5, 0.1], "Its position, as fractions of the canvas from the top left.", { min: 0, max: 1 }),
  size: field.number(5, "Its height, in hundredths of the canvas's shorter side.", { min: 0, max: 100 }),
  color: field.color("#ffffff", "The text's colour."),
  panel: field.toggle(false, "Puts a dark card behind it."),
  device: field.choice(
    ["any", "keyboard", "touch", "gamepad"],
    "Shows it only to a player who is using that device, and in no recording.",
  ),
});
