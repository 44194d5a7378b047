// Summit's state and tuning. All of it is in components, so the game rewinds, replays and records.

import { component, field, type ValuesOf } from "ridgeline";

export const Climb = component("Climb", "One stage of the climb, kept on the walker.", {
  phase: field.choice(["title", "starting", "climbing", "finished", "dark"], "Where the stage has got to."),
  since: field.number(0, "When that phase began.", { unit: "s" }),
  time: field.number(0, "The time on this stage. Each ember takes a second off the result.", { unit: "s" }),
  before: field.number(0, "The result of earlier stages.", { unit: "s" }),
  embers: field.number(0, "How many have been gathered.", { integer: true }),
  daylight: field.number(240, "The time at which the light is gone, if no ember is gathered.", {
    min: 1,
    range: [30, 600],
    unit: "s",
  }),
  sun: field.vec2([16, 5], "The sun's height at the start, and when the light is gone.", { unit: "°" }),
  stage: field.text("", "This level's id."),
  next: field.text("", "The next stage's id. The last has none."),
  first: field.text("", "The first stage's id."),
  camp: field.vec3([0, 0, 0], "Where the walker goes back to: beside the last beacon reached."),
});

export const resultOf = ({ time, embers }: ValuesOf<typeof Climb>): number => time - embers;

export const Walker = component("Walker", "The player. Its children are the `eye`, and the `figure` with its clips.", {
  speed: field.number(6.5, "How fast it runs.", { min: 0, range: [1, 12], unit: "m/s" }),
  leap: field.number(1.6, "How high it jumps.", { min: 0, range: [0, 4], unit: "m" }),
  stoodAt: field.number(0, "When it could last have jumped."),
  askedAt: field.number(-1, "When a jump was last asked for."),
  threwAt: field.number(-1, "When the last throw began."),
  pushedAt: field.number(-1, "When it last pushed a boulder."),
  incline: field.number(0, "How far the view is tilted to suit the ground ahead.", { unit: "°" }),
  stride: field.number(0, "The distance since the last footfall."),
});

export const Beacon = component("Beacon", "A fire to light. Its children are its `fire` and its `smoke`.", {
  by: field.choice(["walker", "stone"], "What lights it."),
  hint: field.text("", "Shown to a walker who comes near."),
  lit: field.toggle(false, "Whether it burns."),
});

export const Ember = component("Ember", "Marks the way. It is worth a second of daylight, and of the result.", {});

export const Plate = component("Plate", "A Trigger that a boulder presses.", {
  boulder: field.entity("The boulder."),
  home: field.vec3([0, 0, 0], "Where the boulder returns to if it strays."),
  hint: field.text("", "Shown to a walker who comes near."),
  raises: field.entity("Its Animator starts when the plate is pressed."),
});

export const Loose = component("Loose", "Its Animator starts when the walker lands on it.", {
  seconds: field.number(5, "How long it takes to sink and come back.", { min: 0, unit: "s" }),
});

export const Rockfall = component("Rockfall", "Sends rocks down toward a walker below it.", {
  every: field.number(1.1, "The time between two.", { min: 0.1, unit: "s" }),
  spread: field.number(9, "The width that they start across.", { min: 0, unit: "m" }),
});

export const Falling = component("Falling", "A rock from a Rockfall.", {});

export const Stone = component("Stone", "A thrown flint.", {});

export const Expires = component("Expires", "Removes an entity.", { at: field.number(0, "When.", { unit: "s" }) });
