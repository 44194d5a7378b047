// Levels that the released version saved, in Node. The browser tests open them, and the rest, as a user does.

import { readFileSync } from "node:fs";
import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { games } from "../../game/games.ts";

test("a released level keeps every edit", async () => {
  const { edits } = JSON.parse(readFileSync("tests/released/level.json", "utf8"));
  const { get } = await createSimulation("tests/released/level.json", games);
  for (const [path, value] of Object.entries(edits))
    expect([path, get(path)].flat()).toEqual(
      [path, value].flat().map((part) => (typeof part === "number" ? expect.closeTo(part, 4) : part)),
    );
});

test("a released run replays to the same time", async () => {
  const { get } = await createSimulation("tests/released/run.json", games);
  expect([get("glider.Race.phase"), get("glider.Race.bullseyes")]).toEqual(["finished", 22]);
  expect(get("glider.Race.time")).toBeCloseTo(98.529312, 5);
});
