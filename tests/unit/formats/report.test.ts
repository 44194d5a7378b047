import { expect, test } from "vitest";
import { describe, factLines } from "../../../engine/formats/report.ts";
import { open } from "./reading.ts";

test.each([
  ["-1.5e-9", "2", "from (0, 0, 0) to (2, 2, 0)"],
  ["-1.5e-9", "2e-9", "from (0, -1.5e-9, 0) to (2e-9, 2e-9, 0)"],
])("bounds from %s to %s hide only rounding errors", async (low, high, text) => {
  const reading = await open("a.obj", `v 0 ${low} 0\nv ${high} 0 0\nv 0 ${high} 0\nf 1 2 3\n`);
  expect(factLines(describe("a.obj", reading))[1]).toContain(text);
});
