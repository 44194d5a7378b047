// Ridge Run's components. All that the rules remember is in here, so any moment of a run can be replayed.

import { component, field } from "ridgeline";

export const Glider = component("Glider", "A sailplane that trades height for speed.", {
  speed: field.number(60, "Along its nose.", { min: 0, range: [0, 150], unit: "m/s" }),
  stick: field.number(0, "The elevator, which follows the `pitch` action.", { min: -1, max: 1 }),
  height: field.number(1000, "Above the ground.", { unit: "m" }),
  gravity: field.number(17, "What a dive gains and a climb costs.", { min: 0, range: [5, 30], unit: "m/s²" }),
  drag: field.number(0.49, "Speed lost to the air, in thousandths for each metre.", { min: 0, range: [0, 2] }),
  stall: field.number(30, "Below this speed the nose drops.", { min: 1, range: [10, 50], unit: "m/s" }),
  skim: field.number(30, "Below this height the ground takes most of the drag away.", { min: 1, unit: "m" }),
});

export const Race = component("Race", "A run through the Rings, in the order that the level lists them.", {
  phase: field.choice(["ready", "countdown", "flying", "crashed", "finished"], "What is happening."),
  since: field.number(0, "How long it has been happening.", { unit: "s" }),
  time: field.number(0, "The run's time, with penalties.", { unit: "s" }),
  next: field.number(0, "How many rings are behind.", { min: 0, integer: true }),
  missed: field.number(0, "How many of them were missed.", { min: 0, integer: true }),
  bullseyes: field.number(0, "How many were flown through the middle.", { min: 0, integer: true }),
  last: field.choice(["none", "through", "bullseye", "missed"], "How the last ring went."),
  lastAt: field.number(0, "The run's time at the last ring.", { unit: "s" }),
  penalty: field.number(5, "Added for a missed ring.", { min: 0, range: [0, 20], unit: "s" }),
  boost: field.number(8, "Speed gained from a ring, and half as much again from its middle.", { min: 0, unit: "m/s" }),
  medals: field.vec3([100, 112, 130], "The times for gold, silver and bronze.", { unit: "s" }),
});

export const Ring = component("Ring", "A gate of the course, flown along its -Z. Its Trigger is its opening.", {});

export const Shard = component("Shard", "A piece of a crashed glider.", {
  velocity: field.vec3([0, 0, 0], "Where it is flying.", { unit: "m/s" }),
});
