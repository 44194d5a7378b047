// Looking, running and jumping, and the clips, dust and footsteps that go with them.

import { vec3 } from "gl-matrix";
import { action, Character, collisions, facing, groundOf, heading, jump, playClip, pressed, random } from "ridgeline";
import { RigidBody, touching, Transform, turnBetween, Velocity, worldPosition } from "ridgeline";
import type { Entity, System, Vec3, World } from "ridgeline";
import { Climb, Walker } from "./components.ts";
import { burst, sound } from "./effects.ts";
import { THROW_SECONDS, throwTarget } from "./throwing.ts";

/** A jump still counts this long after leaving an edge, or before landing. */
const GRACE = 0.12;
/** Metres a second at which each clip's feet keep to the ground. */
const PACE = { walk: 1.3, run: 4, push: 0.6 };
const [PUSHING_SPEED, HARD_LANDING, LOOK_AHEAD] = [2.6, 6, 14];

/** The tilt that keeps the ground ahead in view, or else the beacon that a throw would seek. */
function inclineFor(world: World, walker: Entity, yaw: number): number {
  const [{ position }, target] = [world.get(walker, Transform), throwTarget(world)];
  const [x, , z] = vec3.scaleAndAdd([], position, heading(0, yaw), LOOK_AHEAD);
  const ground = groundOf(world, world.entity("terrain"))!;
  const [east, up, south] = vec3.subtract(
    [],
    target ? worldPosition(world, target) : [x, ground.heightAt(x, z), z],
    position,
  );
  return Math.max(-10, (target ? 0.75 : 0.55) * facing(east, up, south)[0]);
}

/** Turns the eye, which the camera follows, and returns its yaw. */
function look(world: World, walker: Entity, seconds: number): number {
  const eye = world.entity("walker/eye");
  const [pitch, yaw] = world.get(eye, Transform).rotation;
  const { incline } = world.get(walker, Walker);
  const eased = 1.5 * seconds * (inclineFor(world, walker, yaw) - incline);
  world.set(walker, Walker, { incline: incline + eased });
  const tilted = Math.max(-65, Math.min(40, pitch + eased + 120 * action(world, "tilt") * seconds));
  const turned = yaw + 180 * action(world, "turn") * seconds;
  world.set(eye, Transform, { rotation: [tilted, turned, 0] });
  return turned;
}

function run(world: World, walker: Entity, yaw: number): void {
  const { time } = world.clock;
  if (touching(world, walker).some((other) => world.get(other, RigidBody).mass > 20))
    world.set(walker, Walker, { pushedAt: time });
  const { speed, pushedAt } = world.get(walker, Walker);
  const move = vec3.scale([], heading(0, yaw), action(world, "forward"));
  vec3.scaleAndAdd(move, move, heading(0, yaw - 90), action(world, "sideways"));
  const pace = time - pushedAt < 2 * GRACE ? PUSHING_SPEED : speed;
  world.set(walker, Character, { move: vec3.scale(move, move, pace / Math.max(1, vec3.length(move))) });
}

function leap(world: World, walker: Entity): void {
  const { time } = world.clock;
  if (world.get(walker, Character).grounded) world.set(walker, Walker, { stoodAt: time });
  if (pressed(world, "jump")) world.set(walker, Walker, { askedAt: time });
  const { stoodAt, askedAt, leap: height } = world.get(walker, Walker);
  if (time - stoodAt > GRACE || time - askedAt > GRACE) return;
  jump(world, walker, height);
  world.set(walker, Walker, { stoodAt: -1, askedAt: -1 });
  sound(world, "jump");
}

function footsteps(world: World, walker: Entity, speed: number, seconds: number): void {
  const { position } = world.get(walker, Transform);
  const landed = collisions(world, walker).some((hit) => hit.normal[1] > 0.6 && hit.speed > HARD_LANDING + speed / 4);
  const stride = world.get(walker, Walker).stride + (world.get(walker, Character).grounded ? speed * seconds : 0);
  const isFootfall = landed || stride > (speed > 2.8 ? 1.45 : 0.7);
  world.set(walker, Walker, { stride: isFootfall ? 0 : stride });
  if (!isFootfall) return;
  sound(world, landed ? "land" : "step", 0.85 + 0.3 * random(world));
  burst(world, "dust", position, landed ? 0.9 : 0.4);
}

function animate(world: World, walker: Entity, speed: number, seconds: number): void {
  const [figure, { time }] = [world.entity("walker/figure"), world.clock];
  const { threwAt, pushedAt, stoodAt } = world.get(walker, Walker);
  const { move, grounded } = world.get(walker, Character);
  const isThrowing = time - threwAt < THROW_SECONDS;
  const gait = time - pushedAt < 2 * GRACE ? "push" : speed > 2.4 ? "run" : "walk";
  if (isThrowing) playClip(world, figure, "throw", { loop: false, speed: 0.8 / THROW_SECONDS, fade: 0.08 });
  else if (!grounded && time - stoodAt > GRACE) playClip(world, figure, "jump", { loop: false, fade: 0.08 });
  else if (vec3.length(move) === 0) playClip(world, figure, "idle");
  else playClip(world, figure, gait, { speed: Math.max(0.6, Math.min(2.2, speed / PACE[gait])) });

  const toward: Vec3 = isThrowing ? heading(0, world.get(world.entity("walker/eye"), Transform).rotation[1]) : move;
  if (vec3.length(toward) === 0) return;
  const yaw = world.get(figure, Transform).rotation[1];
  // A glTF faces +Z.
  const turn = turnBetween(yaw, facing(...toward)[1] + 180);
  world.set(figure, Transform, { rotation: [0, yaw + 14 * seconds * turn, 0] });
}

export const walking: System = {
  step(world, seconds) {
    const walker = world.entity("walker");
    if (world.get(walker, Climb).phase === "climbing") {
      run(world, walker, look(world, walker, seconds));
      leap(world, walker);
    } else {
      world.set(walker, Character, { move: [0, 0, 0] });
      world.set(walker, Walker, { stoodAt: world.clock.time });
    }
    const speed = vec3.length(world.get(walker, Velocity).linear.with(1, 0));
    footsteps(world, walker, speed, seconds);
    animate(world, walker, speed, seconds);
  },
};
