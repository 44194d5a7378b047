// The built command, from starting its process to its exit.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { samples } from "../formats/samples.ts";
import { buildCommand, OUTPUT, saveInput, SERVED } from "../harness/builds.ts";
import { timeEach, withGrowth } from "../harness/measure.ts";

export async function command(stage) {
  const script = await buildCommand();
  const run =
    (...words) =>
    async () => {
      const start = performance.now();
      await promisify(execFile)(process.execPath, [script, ...words]);
      return performance.now() - start;
    };
  const { make, small, large } = samples.find(({ format }) => format === "GeoTIFF, deflate");
  const cases = { "--help": run("--help") };
  for (const side of stage.quick ? [small] : [small, large]) {
    const name = `command-${side}.tif`;
    const heights = join(SERVED, saveInput(name, await make(side)));
    const level = JSON.stringify({
      version: 1,
      entities: [{ Mesh: { shape: "terrain", source: name } }, { Camera: {} }],
    });
    cases[`inspect, ${side}`] = run("inspect", heights);
    cases[`check, ${side}`] = run("check", join(SERVED, saveInput(`command-${side}.json`, level)));
    cases[`shot, ${side}`] = run("shot", heights, "--overwrite", "-o", join(OUTPUT, `shot-${side}.png`));
  }
  const rows = withGrowth(await timeEach(cases, stage.rounds(3)));
  return { what: "the command line, on a GeoTIFF of that side", rows };
}
