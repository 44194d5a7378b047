import { Menu, playedInputs, Transform, worldPosition } from "ridgeline";
import { expect, test } from "vitest";
import { reelOf } from "../../../engine/animation/film.ts";
import { latestRun } from "../../../engine/timestep/runs.ts";
import { best } from "../../../game/summit/climb.ts";
import { Climb, Falling, resultOf } from "../../../game/summit/components.ts";
import { climb, open, stateOf } from "./climber.ts";

const stageOf = ({ world }) => world.get(world.entity("walker"), Climb);
const menuOf = ({ world }) => world.get(world.entity("menu"), Menu);

test("a scripted player finishes both stages and sets a best time, and every seek gives what was played", async () => {
  const run = await open();
  run.advance(1);
  run.choose("Climb");
  climb(run);
  const first = resultOf(stageOf(run));
  run.advance(4);
  expect(latestRun(run.world).from).toBeCloseTo(1, 1);
  expect(reelOf(run.world).inputs ?? playedInputs(run.world)).toEqual(playedInputs(run.world));
  run.choose("Onward");
  run.advance(0.1);
  await run.ready;

  const moments = climb(run);
  run.advance(4);
  expect(stageOf(run)).toMatchObject({ phase: "finished", stage: "summit-2", before: first });
  expect(best.value).toBe(first + resultOf(stageOf(run)));
  expect(menuOf(run)).toMatchObject({ open: true, text: expect.stringContaining("A new best time!") });
  for (const index of [9, 2, -1, 0, 13, 6]) {
    run.seek(moments.at(index).time);
    expect(stateOf(run.world)).toEqual(moments.at(index).state);
  }
}, 120_000);

test.each(["summit", "summit-2"])(
  "the demo of %s still reaches its last beacon",
  async (id) => {
    const { reel } = (await open(id)).level;
    const edits = { "clock.time": reel.tracks[0].keys.at(-1)[1] };
    expect(stageOf(await open(id, { played: reel.inputs, edits })).phase).toBe("finished");
  },
  120_000,
);

test("night falls on a walker who dawdles, and the stage can be tried again", async () => {
  const run = await open("summit-2", { edits: { "walker.Climb.daylight": 2, "walker.Climb.before": 50 } });
  run.tap("Enter");
  run.advance(6);
  expect(menuOf(run)).toMatchObject({ open: true, title: "Night has fallen" });
  run.choose("Try this stage again");
  run.advance(0.1);
  await run.ready;
  run.advance(0.1);
  expect(stageOf(run)).toMatchObject({ phase: "climbing", stage: "summit-2", before: 50 });
});

test("a falling rock knocks the walker back, and Back returns it to its camp", async () => {
  const run = await open();
  const walker = run.world.entity("walker");
  run.tap("Enter");
  run.advance(0.1);
  const camp = worldPosition(run.world, walker);
  run.world.set(walker, Transform, { position: [-358, 0, -650] });
  let [rocks, fastest] = [0, 0];
  for (let i = 0; i < 100; i++) {
    run.advance(0.1);
    rocks = Math.max(rocks, run.world.query(Falling).length);
    fastest = Math.max(fastest, Math.hypot(...run.get("walker.Velocity.linear")));
  }
  expect(fastest).toBeGreaterThan(8);
  expect(rocks).toBeLessThan(8);
  run.tap("KeyR");
  run.advance(0.1);
  expect(worldPosition(run.world, walker)).toEqual(camp);
});
