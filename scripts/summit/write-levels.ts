// Lays out Summit's courses, plays each for its demo, and writes the level files.

import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { createSimulation, groundOf, playedInputs } from "ridgeline";
import { games } from "../../game/games.ts";
import { Course } from "./course.ts";
import { levelOf, TERRAIN } from "./level.ts";
import { DECISION, play } from "./player.ts";
import { STAGES } from "./stages.ts";

/** The demo has a cut for each beacon, which ends just after it is lit. */
const [CUT_SECONDS, AFTER_LIGHTING] = [6, 1.5];

const textOf = (level: object) =>
  JSON.stringify({ $schema: "./level.schema.json", version: 1, ...level }, (_, value: unknown) =>
    typeof value === "number" ? Math.round(value * 1000) / 1000 : value,
  );

const { world: mountain } = await createSimulation({ entities: [TERRAIN] });
for (const stage of STAGES) {
  const file = `levels/${stage.id}.json`;
  const save = async (content: object) =>
    writeFileSync(file, await format(textOf(content), { ...(await resolveConfig(file)), filepath: file }));
  const course = new Course(stage.trail, groundOf(mountain, mountain.entity("terrain"))!);
  stage.lay(course);
  course.dress(stage.snow ? 0 : 320);
  const level = levelOf(stage, course);
  await save(level);

  const run = await createSimulation(file, games);
  const beacons = level.entities.flatMap(({ template, name }) => (template === "beacon" ? [`${name}.Beacon.lit`] : []));
  const lightings: number[] = [];
  run.tap("PadA");
  run.advance(DECISION);
  for (const _ of play(run)) {
    run.advance(DECISION);
    if (beacons.filter(run.get).length > lightings.length) lightings.push(run.world.clock.time);
  }
  run.advance(DECISION);
  console.log(`${stage.id}: beacons at ${lightings.map((time) => time.toFixed(1)).join(", ")} s`);

  const keys = lightings.flatMap((time, cut) => [
    [cut * CUT_SECONDS, time + AFTER_LIGHTING - CUT_SECONDS],
    [(cut + 1) * CUT_SECONDS - 0.001, time + AFTER_LIGHTING - 0.001],
  ]);
  const tracks = [{ path: "clock.time", curve: "linear", keys }];
  await save({ ...level, reel: { seconds: lightings.length * CUT_SECONDS, tracks, inputs: playedInputs(run.world) } });
}
