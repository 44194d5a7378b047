import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CONTROLS } from "../../../engine/input/controls.ts";
import { errorIn } from "./worlds.ts";

const page = readFileSync("docs/level-files.md", "utf8");

test("the level that the manual shows is valid", async () => {
  expect(await errorIn(/```json\n(.*?)```/s.exec(page)[1])).toBe("no error");
});

test("the manual names every control that is not a key", () => {
  expect(
    CONTROLS.filter((name) => /^(Pad|Drag|Look|Mouse|Wheel|Pointer)/.test(name) && !page.includes(`\`${name}\``)),
  ).toEqual([]);
});

test("every listing in the guide is in the project that it creates", () => {
  const squeeze = (text) => text.replaceAll(/\s/g, "");
  const files = ["public/gems.json", "src/game.ts", "src/game.test.ts", "src/main.ts"];
  const project = squeeze(files.map((name) => readFileSync(`template/${name}`, "utf8")).join(""));
  const listings = [...readFileSync("docs/guide.md", "utf8").matchAll(/```(?:ts|json)\n(.*?)```/gs)];
  expect(listings).not.toEqual([]);
  expect(listings.map(([, text]) => text).filter((text) => !project.includes(squeeze(text)))).toEqual([]);
});
