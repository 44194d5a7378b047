import { action, chosen, component, entered, field, groundOf, heading, playSound, startRun } from "ridgeline";
import { Hud, Menu, Transform, Trigger, type Game, type System } from "ridgeline";

const Roller = component("Roller", "A ball that the player steers.", {
  speed: field.number(5, "How fast it rolls.", { min: 0, range: [0, 20] }),
  gems: field.number(0, "How many it has collected.", { min: 0, integer: true }),
});

const title: System = {
  step(world) {
    const menu = world.entity("menu");
    if (chosen(world, menu) !== "Play") return;
    world.set(menu, Menu, { open: false });
    startRun(world);
  },
};

const rolling: System = {
  step(world, seconds) {
    const ground = groundOf(world, world.entity("land"))!;
    for (const ball of world.query(Roller)) {
      const { position, rotation } = world.get(ball, Transform);
      const yaw = rotation[1] + 120 * action(world, "turn") * seconds;
      const distance = world.get(ball, Roller).speed * action(world, "roll") * seconds;
      const [x, , z] = heading(0, yaw).map((along, axis) => position[axis] + along * distance);
      world.set(ball, Transform, { rotation: [0, yaw, 0] });
      if (ground.covers(x, z)) world.set(ball, Transform, { position: [x, ground.heightAt(x, z) + 0.5, z] });
    }
  },
};

const collecting: System = {
  step(world) {
    for (const { trigger, body } of entered(world)) {
      world.remove(trigger);
      world.set(body, Roller, { gems: world.get(body, Roller).gems + 1 });
      playSound(world, body);
    }
  },
  frame(world) {
    const left = world.query(Trigger).length;
    world.set(world.entity("ball"), Hud, { text: left > 0 ? `${left} gems to go` : "You found them all!" });
  },
};

export const game: Game = { components: [Roller], systems: [title, rolling, collecting] };
