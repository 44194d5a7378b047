// The flight model: bank to turn, dive for speed, and spend the speed to climb.

import { action, groundOf, heading, RADIANS, Transform, type Entity, type System, type World } from "ridgeline";
import { Glider, Race } from "./components.ts";

/** In degrees, and degrees a second. */
const [FULL_BANK, TURN_RATE, PITCH_RATE, MAX_PITCH, TRIM] = [58, 50, 48, 55, -6];
/** The share of drag that a full bank adds, and that skimming the ground removes. */
const [BANK_DRAG, GROUND_EFFECT] = [0.7, 0.6];

const ease = (from: number, to: number, rate: number, seconds: number) => to + (from - to) * Math.exp(-rate * seconds);

function fly(world: World, glider: Entity, pull: number, bank: number, seconds: number): void {
  const plane = world.get(glider, Glider);
  const { position, rotation } = world.get(glider, Transform);
  const stalled = Math.max(0, 1 - plane.speed / plane.stall);
  const stick = ease(plane.stick, pull, 7, seconds);
  // Left alone, the nose drifts to a gentle glide. A stall drops it whatever the pilot does.
  const raised = rotation[0] + (stick * PITCH_RATE - 260 * stalled) * seconds;
  const pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, ease(raised, TRIM, 0.45, seconds)));
  const roll = ease(rotation[2], -bank * FULL_BANK, 4.5, seconds);
  const yaw = rotation[1] + Math.sin(roll * RADIANS) * TURN_RATE * seconds;

  const groundEffect = plane.height < plane.skim ? GROUND_EFFECT : 0;
  const drag = (plane.drag / 1000) * (1 + BANK_DRAG * (roll / FULL_BANK) ** 2) * (1 - groundEffect);
  const speed = Math.max(
    8,
    plane.speed - (plane.gravity * Math.sin(pitch * RADIANS) + drag * plane.speed ** 2) * seconds,
  );
  const [x, y, z] = heading(pitch, yaw).map((along, axis) => position[axis] + along * speed * seconds);
  const ground = groundOf(world, world.entity("terrain"))?.heightAt(x, z) ?? 0;
  world.set(glider, Transform, { position: [x, y, z], rotation: [pitch, yaw, roll] });
  world.set(glider, Glider, { speed, stick, height: y - ground });
}

export const flight: System = {
  step(world, seconds) {
    for (const glider of world.query(Glider, Race)) {
      const { phase } = world.get(glider, Race);
      if (phase === "flying") fly(world, glider, action(world, "pitch"), action(world, "bank"), seconds);
      if (phase !== "finished") continue;
      // After the finish, the glider circles by itself at a steady height and speed.
      const { speed, height } = world.get(glider, Glider);
      world.set(glider, Glider, { speed: ease(speed, 55, 1, seconds) });
      const climb = Math.max(-10, Math.min(35, (260 - height) / 5));
      fly(world, glider, Math.tanh((climb - world.get(glider, Transform).rotation[0]) / 12), 0.4, seconds);
    }
  },
};
