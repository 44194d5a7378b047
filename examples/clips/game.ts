// A model's clips, chosen by the rules. `playClip` fades from one to the next, and acts only on a change.

import { action, Animator, clipEnded, playClip, pressed, type Game, type System } from "ridgeline";

const animating: System = {
  step(world) {
    const walker = world.entity("walker");
    const throwing = world.get(walker, Animator).clip === "throw" && !clipEnded(world, walker);
    if (throwing || pressed(world, "throw")) playClip(world, walker, "throw", { loop: false });
    else if (action(world, "walk") === 0) playClip(world, walker, "idle");
    else playClip(world, walker, action(world, "run") ? "run" : "walk");
  },
};

export const game: Game = { systems: [animating] };
