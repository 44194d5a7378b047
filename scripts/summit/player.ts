// A player for Summit, for its demo and its tests. It follows the embers and beacons in order, with a gamepad.

import { vec3 } from "gl-matrix";
import { Character, facing, groundOf, heading, Transform, Trigger, turnBetween, worldPosition } from "ridgeline";
import type { Entity, Simulation, Vec3 } from "ridgeline";
import { Beacon, Climb, Ember, Plate } from "../../game/summit/components.ts";
import { throwTarget } from "../../game/summit/throwing.ts";

/** Seconds between decisions. */
export const DECISION = 1 / 12;
/** It jumps for a rock from this far, and waits for one that is further or higher. */
const [TAKE_OFF, LONGEST, HIGHEST] = [3.5, 5.6, 1.45];

const flat = (from: Readonly<vec3>, to: Readonly<vec3>): Vec3 => [to[0] - from[0], 0, to[2] - from[2]];
const clamp = (value: number) => Math.max(-1, Math.min(1, value));

/** Makes each decision for one stage, up to its last beacon. Let `DECISION` pass after each. */
export function* play({ world, hold, tap }: Pick<Simulation, "world" | "hold" | "tap">): Generator<void, void> {
  const [walker, eye] = [world.entity("walker"), world.entity("walker/eye")];
  const ground = groundOf(world, world.entity("terrain"))!;
  const here = () => worldPosition(world, walker);
  const isRaised = ([x, y, z]: Readonly<vec3>) => y > ground.heightAt(x, z) + 0.45;

  function holdAxis(positive: string, negative: string, value: number): void {
    const amount = Math.round(10 * clamp(value)) / 10;
    hold(positive, Math.max(0, amount));
    hold(negative, Math.max(0, -amount));
  }

  /** Runs along `way`, at a share of full speed, and turns the camera toward `view`. */
  function steer(way: Vec3, effort: number, view = way): void {
    if (world.get(walker, Climb).phase === "dark") throw new Error(`Night fell on the player at ${here().join(", ")}.`);
    const yaw = world.get(eye, Transform).rotation[1];
    const direction = vec3.scale([], vec3.normalize([], way), Math.min(1, effort));
    holdAxis("PadUp", "PadDown", vec3.dot(direction, heading(0, yaw)));
    holdAxis("PadRight", "PadLeft", vec3.dot(direction, heading(0, yaw - 90)));
    holdAxis("PadAimLeft", "PadAimRight", vec3.length(view) > 2 ? turnBetween(yaw, facing(...view)[1]) / 90 : 0);
  }

  /** Embers and beacons are a metre above what they stand on. */
  function* reach(goal: Entity, within: number) {
    const stand = here();
    for (;;) {
      const [x, y, z] = worldPosition(world, goal);
      const [way, rise, isRock] = [flat(here(), [x, y, z]), y - 1 - here()[1], isRaised([x, y - 1, z])];
      const [distance, { grounded }] = [vec3.length(way), world.get(walker, Character)];
      if (distance < within && (!isRock || (grounded && Math.abs(rise) < 0.5))) return;
      if (world.get(goal, Beacon).lit && world.get(walker, Climb).phase === "finished") return;
      const isTooFar = rise > HIGHEST || (isRaised(stand) && distance > LONGEST);
      const waits = grounded && isRock && isTooFar && (isRaised(stand) || (rise > 3 && distance < 4));
      steer(way, waits ? 0 : isRock ? distance / 1.5 : 1);
      const mustJump = isRock && (rise > 0.3 || isRaised(here())) && distance > within + 0.9;
      if (grounded && !waits && mustJump && distance < TAKE_OFF + 2 * (within - 0.75)) tap("PadA");
      yield;
    }
  }

  function* hit(beacon: Entity) {
    for (let last = worldPosition(world, beacon); !world.get(beacon, Beacon).lit; yield) {
      const now = worldPosition(world, beacon);
      const way = flat(here(), now);
      steer(way, vec3.length(way) > 16 ? 1 : 0);
      if (throwTarget(world) === beacon && vec3.distance(last, now) < 0.45) tap("PadX");
      last = now;
    }
  }

  function* push(plate: Entity) {
    const boulder = world.entity(world.get(plate, Plate).boulder);
    for (; world.has(plate, Trigger); yield) {
      const at = worldPosition(world, boulder);
      const onward = vec3.normalize([], flat(at, worldPosition(world, plate)));
      const isBehind = vec3.dot(vec3.normalize([], flat(here(), at)), onward) > 0.9;
      steer(
        flat(here(), vec3.scaleAndAdd([], at, onward, isBehind ? 0 : -2.2)),
        1,
        flat(here(), worldPosition(world, plate)),
      );
    }
    for (const until = world.clock.time + 2.2; world.clock.time < until; yield) steer([0, 0, 0], 0);
  }

  const goals = world
    .query(Transform)
    .filter((entity) => [Ember, Beacon, Plate].some((type) => world.has(entity, type)));
  for (const goal of goals) {
    if (world.has(goal, Plate)) yield* push(goal);
    else if (world.has(goal, Ember)) yield* reach(goal, 0.8);
    else if (world.get(goal, Beacon).by === "stone") yield* hit(goal);
    else yield* reach(goal, 1.5);
  }
  for (; world.get(walker, Climb).phase !== "finished"; yield) steer([0, 0, 0], 0);
  steer([0, 0, 0], 0);
}
