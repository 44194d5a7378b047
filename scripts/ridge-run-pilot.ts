// A pilot for Ridge Run, for its demo and its tests. It sees what a player sees, and moves only the stick.

import { vec3 } from "gl-matrix";
import { facing, heading, Transform, turnBetween, type Simulation, type World } from "ridgeline";
import { Glider, Race, Ring } from "../game/ridge-run/components.ts";

const clamp = (value: number) => Math.max(-1, Math.min(1, value));

/** Where to hold the stick. `above` aims that many metres above the ring. */
export function stickFor(world: World, above = 0): { pitch: number; bank: number } {
  const glider = world.entity("glider");
  const { phase, next } = world.get(glider, Race);
  if (phase !== "flying") return { pitch: 0, bank: 0 };
  const { position, rotation } = world.get(glider, Transform);
  const ring = world.get(world.query(Ring)[next], Transform);
  const distance = vec3.distance(position, ring.position);
  // Aiming short of the ring lines the glider up with it, and aiming past it at the last keeps the stick calm.
  const lead = Math.max(0, 70 - distance) - 0.25 * distance;
  const aim = vec3.scaleAndAdd([], ring.position, heading(ring.rotation[0], ring.rotation[1]), lead);
  const [x, y, z] = vec3.subtract([], aim, position);
  const [pitch, yaw] = facing(x, y + above, z);
  const { stick } = world.get(glider, Glider);
  return {
    pitch: clamp((pitch - rotation[0]) / 20 - 0.25 * stick + (pitch + 6) / 90),
    bank: clamp(-turnBetween(rotation[1], yaw) / 17 + rotation[2] / 200),
  };
}

/** Holds a gamepad's stick there, to the nearest twentieth. */
export function holdStick(simulation: Simulation, { pitch, bank }: { pitch: number; bank: number }): void {
  const ways = { PadUp: pitch, PadDown: -pitch, PadRight: bank, PadLeft: -bank };
  for (const [control, amount] of Object.entries(ways))
    simulation.hold(control, Math.max(0, Math.round(amount * 20) / 20));
}
