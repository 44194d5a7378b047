import * as v from "valibot";
import { component } from "../core/component.ts";
import { field, textSchema } from "../core/fields.ts";

export const Menu = component("Menu", "A column of buttons. A game's rules read the choice with `chosen`.", {
  open: field.toggle(true, "Whether it shows. Of several open menus, only the newest does."),
  title: field.text("", "Its heading."),
  text: field.text("", "Smaller text under the heading."),
  items: field.data(
    v.pipe(v.array(textSchema), v.maxLength(20, "A menu has at most 20 items.")) as v.GenericSchema<readonly string[]>,
    [],
    "The buttons' labels.",
  ),
  selected: field.number(0, "The index of the highlighted button.", { min: 0, integer: true }),
  at: field.vec2([0.5, 0.5], "Its position, as fractions of the canvas from the top left.", { min: 0, max: 1 }),
  size: field.number(4, "The labels' height, in hundredths of the canvas's shorter side.", { min: 0, max: 100 }),
  color: field.color("#ffb020", "The highlighted button's colour."),
});
