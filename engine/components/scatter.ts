import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Scatter = component("Scatter", "Places copies of a template on a terrain, and keeps them on it.", {
  template: field.template("What to copy."),
  over: field.entity("The terrain."),
  count: field.number(1000, "How many. Fewer appear if little ground suits them.", {
    min: 0,
    max: 200_000,
    range: [0, 20_000],
    integer: true,
  }),
  radius: field.number(0, "Their greatest distance from this entity. 0 covers the terrain.", { min: 0 }),
  heights: field.vec2(
    [0, 1],
    "The range of heights allowed, from the terrain's lowest point at 0 to its highest at 1.",
  ),
  slopes: field.vec2([0, 35], "The range of slopes allowed.", { min: 0, max: 90, unit: "°" }),
  scales: field.vec2([0.7, 1.3], "Multiplies the template's scale, at random.", { min: 0 }),
  shade: field.number(0.25, "How much darker some copies are.", { min: 0, max: 1 }),
  patches: field.number(0, "The width of groves and clearings. 0 spreads them evenly.", { min: 0 }),
  seed: field.number(1, "Picks the arrangement.", { min: 0, max: 2 ** 31, range: [0, 100], integer: true }),
});
