import { test } from "vitest";
import { soak } from "./soak.ts";

test("200 random steps bring no exception, GL error, NaN camera or leak, and what is saved reopens alike", () =>
  soak({ seed: 1, steps: 200, levels: ["heightfield", "bezier"] }));
