import { expect, test } from "vitest";
import { soak } from "../browser/soak/soak.ts";
import { ROUTE, TUMBLING } from "../browser/support/levels.ts";

test.each([
  { seed: 2, steps: 2000, levels: ["heightfield", "bezier", "oregon", "reflection"] },
  { seed: 3, steps: 200, levels: ["bezier", "flyover", "ridge-run"] },
  { seed: 5, steps: 600, levels: ["model", TUMBLING, ROUTE] },
])("$steps random steps from seed $seed", soak);

test("a seed takes the same path on a slow network and processor", async () => {
  const run = { seed: 4, steps: 200, levels: ["bezier", "heightfield"] };
  expect(await soak({ ...run, slowly: true })).toEqual(await soak(run));
});
