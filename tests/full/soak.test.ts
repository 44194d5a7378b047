import { test } from "vitest";
import { soak } from "../browser/soak/soak.ts";

test.each([
  { seed: 2, steps: 2000, levels: ["heightfield", "bezier", "oregon", "reflection"] },
  { seed: 3, steps: 200, levels: ["bezier", "flyover", "ridge-run"] },
])("$steps random steps from seed $seed", soak);
