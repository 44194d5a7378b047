// Flies Ridge Run's course, and writes the flight into the level as its demo. Run it after changing either.

import { readFileSync, writeFileSync } from "node:fs";
import { applyEdits, modify } from "jsonc-parser";
import { format, resolveConfig } from "prettier";
import { createSimulation, playedInputs } from "ridgeline";
import { games } from "../game/games.ts";
import { holdStick, stickFor } from "./ridge-run-pilot.ts";

const FILE = "levels/ridge-run.json";
/** A whole number of frames at 15, 60 and 144 a second. */
const DECISION_SECONDS = 1 / 3;

const simulation = await createSimulation(FILE, games);
const { world } = simulation;
const race = (name: string) => String(simulation.get(`glider.Race.${name}`));
simulation.hold("Space");
while (race("phase") !== "finished") {
  if (race("phase") === "crashed") throw new Error(`The pilot crashed after ${race("next")} rings.`);
  holdStick(simulation, stickFor(world));
  simulation.advance(DECISION_SECONDS);
  simulation.hold("Space", 0);
}
console.log(`${race("time")} s, ${race("missed")} missed, ${race("bullseyes")} bullseyes`);

const before = readFileSync(FILE, "utf8");
const text = applyEdits(before, modify(before, ["reel", "inputs"], playedInputs(world), {}));
writeFileSync(FILE, await format(text, { ...(await resolveConfig(FILE)), filepath: FILE }));
