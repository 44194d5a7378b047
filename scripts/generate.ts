// Writes the files that derive from the component declarations. With --check, fails if one is out of date instead.

import { readFileSync, writeFileSync } from "node:fs";
import { builtIn } from "../engine/components/built-in.ts";
import { Clock } from "../engine/core/clock.ts";
import { games } from "../game/games.ts";
import { componentReference } from "./component-reference.ts";
import { levelJsonSchema } from "./level-schema.ts";

const components = Object.values(builtIn);
const shipped = await Promise.all(Object.values(games.modules).map((load) => load()));
const ofGames = shipped.flatMap((game) => game.components ?? []);
const files = {
  "levels/level.schema.json": `${JSON.stringify(levelJsonSchema([...components, ...ofGames]), null, 1)}\n`,
  "docs/components.md": componentReference([...components, Clock]),
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run "npm run generate".`);
    process.exitCode = 1;
  }
}
