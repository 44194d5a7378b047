// A menu, a click aimed into the scene, and a change of level that carries the score. All three replay.

import { changeLevel, chosen, component, field, pointerRay, pressed, random } from "ridgeline";
import { Hud, Menu, Transform, type Game, type System } from "ridgeline";

const HITS_PER_ROUND = 5;

const Score = component("Score", "How the player is doing.", {
  hits: field.number(0, "Hits in every round so far.", { min: 0, integer: true }),
});

const menus: System = {
  step(world) {
    const menu = world.entity("menu");
    if (pressed(world, "menu")) world.set(menu, Menu, { open: true });
    const item = chosen(world, menu);
    if (item === "Play") world.set(menu, Menu, { open: false });
    if (item === "Start over") changeLevel(world, "level.json");
    if (item === "Next round") {
      const { hits } = world.get(world.entity("score"), Score);
      changeLevel(world, "level.json", { "score.Score.hits": hits, "menu.Menu.open": false });
    }
  },
};

const hitting: System = {
  step(world) {
    if (!pressed(world, "hit")) return;
    const [target, score] = [world.entity("target"), world.entity("score")];
    const { origin, direction } = pointerRay(world);
    const [x, y, z] = world.get(target, Transform).position;
    const distance = (y - origin[1]) / direction[1];
    if (Math.hypot(origin[0] + distance * direction[0] - x, origin[2] + distance * direction[2] - z) > 0.7) return;

    const hits = world.get(score, Score).hits + 1;
    world.set(score, Score, { hits });
    world.set(target, Transform, { position: [7 * random(world) - 3.5, y, 7 * random(world) - 3.5] });
    if (hits % HITS_PER_ROUND > 0) return;
    const items = ["Next round", "Start over"];
    world.set(world.entity("menu"), Menu, { open: true, title: "Well done", text: `${hits} hits so far.`, items });
  },
  frame(world) {
    const score = world.entity("score");
    world.set(score, Hud, { text: `${world.get(score, Score).hits} hits` });
  },
};

export const game: Game = { components: [Score], systems: [menus, hitting] };
