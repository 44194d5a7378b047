// A character that walks where the camera looks. The engine handles steps, slopes, the lift and the crate.

import { action, Character, heading, jump, pressed, Transform, type Game, type System } from "ridgeline";

const [SPEED, JUMP_HEIGHT] = [5, 1.3];

const walking: System = {
  step(world, seconds) {
    const [walker, eye] = [world.entity("walker"), world.entity("walker/eye")];
    const [pitch, before] = world.get(eye, Transform).rotation;
    const yaw = before + 180 * action(world, "turn") * seconds;
    world.set(eye, Transform, { rotation: [pitch, yaw, 0] });

    const [forward, right] = [action(world, "forward"), action(world, "right")];
    const [x, , z] = heading(0, yaw);
    const pace = SPEED / Math.max(1, Math.sqrt(forward * forward + right * right));
    world.set(walker, Character, { move: [pace * (x * forward - z * right), 0, pace * (z * forward + x * right)] });
    if (pressed(world, "jump") && world.get(walker, Character).grounded) jump(world, walker, JUMP_HEIGHT);
  },
};

export const game: Game = { systems: [walking] };
