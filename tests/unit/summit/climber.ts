import * as api from "ridgeline";
import { games } from "../../../game/games.ts";
import { DECISION, play } from "../../../scripts/summit/player.ts";

export const open = (id = "summit", options = {}) =>
  api.createSimulation(`levels/${id}.json`, { ...games, ...options });

/** Everything that the rules decide. It refers to nothing outside itself, so that a page can run it too. */
export function stateOf(world) {
  const types = ["Velocity", "Character", "Climb", "Walker", "Beacon", "Expires"].map((name) =>
    world.components.get(name),
  );
  const Transform = world.components.get("Transform");
  return types.flatMap((type) =>
    world.query(type).map((entity) => [world.get(entity, type), world.get(entity, Transform)]),
  );
}

/** Plays to the end of the stage, and returns the state at moments along the way. */
export function climb(run) {
  const moments = [];
  let decisions = 0;
  run.advance(DECISION);
  for (const _ of play(run)) {
    run.advance(DECISION);
    if (++decisions % 37 === 0) moments.push({ time: run.world.clock.time, state: stateOf(run.world) });
  }
  return moments;
}
