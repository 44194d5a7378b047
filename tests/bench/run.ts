// npm run bench -- [--json] [--quick] [WORKLOAD... | wide]
// Times Ridgeline beside its peers in one browser. `--quick` takes few samples, to check the harness and its pictures.

import { parseArgs } from "node:util";
import { tableOf } from "./harness/report.ts";
import { openStage } from "./harness/stage.ts";
import { bezier } from "./wide/bezier.ts";
import { command } from "./wide/command.ts";
import { flyover } from "./wide/flyover.ts";
import { formats } from "./wide/formats.ts";
import { idle } from "./wide/idle.ts";
import { manyEntities } from "./wide/many-entities.ts";
import { mosaics, reprojection } from "./wide/maps.ts";
import { physics } from "./wide/physics.ts";
import { probe } from "./wide/probe.ts";
import { route } from "./wide/route.ts";
import { shadows } from "./wide/shadows.ts";
import { levelSwitch, startUp } from "./wide/start-up.ts";
import { terrainSize } from "./wide/terrain-size.ts";
import { terrainStock } from "./wide/terrain-stock.ts";
import { video } from "./wide/video.ts";
import { crowd } from "./workloads/crowd.ts";
import { download } from "./workloads/download.ts";
import { entities } from "./workloads/entities.ts";
import { film } from "./workloads/film.ts";
import { gameFrame } from "./workloads/game-frame.ts";
import { levels } from "./workloads/levels.ts";
import { meshOpen } from "./workloads/mesh-open.ts";
import { modelFrame } from "./workloads/model-frame.ts";
import { record } from "./workloads/record.ts";
import { terrainFrame } from "./workloads/terrain-frame.ts";
import { terrainOpen } from "./workloads/terrain-open.ts";

const AGAINST_PEERS = {
  film,
  "terrain-frame": terrainFrame,
  "terrain-open": terrainOpen,
  entities,
  "game-frame": gameFrame,
  crowd,
  "model-frame": modelFrame,
  levels,
  record,
  "mesh-open": meshOpen,
  download,
};
const WIDE = {
  "start-up": startUp,
  "level-switch": levelSwitch,
  formats,
  reprojection,
  mosaics,
  bezier,
  "many-entities": manyEntities,
  physics,
  probe,
  shadows,
  "terrain-size": terrainSize,
  "terrain-stock": terrainStock,
  flyover,
  route,
  video,
  command,
  idle,
};
const WORKLOADS = { ...AGAINST_PEERS, ...WIDE };

const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" }, quick: { type: "boolean" } },
  allowPositionals: true,
});
const asked = positionals.flatMap((name) => (name === "wide" ? Object.keys(WIDE) : name));
const unknown = asked.find((name) => !Object.hasOwn(WORKLOADS, name));
if (unknown) {
  console.error(`There is no workload "${unknown}". Choose from ${Object.keys(WORKLOADS).join(", ")}, or wide.`);
  process.exit(1);
}

const stage = await openStage(values.quick);
const { renderer, quick } = stage;
console.error(`${stage.browser} on ${renderer}. Pictures are in tests/output/bench/.`);
for (const workload of asked.length > 0 ? asked : Object.keys(AGAINST_PEERS)) {
  const began = performance.now();
  const result = await WORKLOADS[workload](stage).catch((error) => {
    console.error(error);
    process.exitCode = 1;
    return { error: error.message.split("\n")[0] };
  });
  await stage.closePages();
  const tookSeconds = Math.round((performance.now() - began) / 1000);
  const line = { workload, ratio: null, ...result, renderer, quick, tookSeconds };
  const rounded = (_, value) => (typeof value === "number" && value % 1 ? Number(value.toPrecision(4)) : value);
  console.log(values.json ? JSON.stringify(line, rounded) : tableOf(line));
}
await stage.close();
