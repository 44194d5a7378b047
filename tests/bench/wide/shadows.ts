// The first frame with shadows after the sun has moved. A new bearing sweeps the horizons again; a new height does not.

import { timeEach, withGrowth } from "../harness/measure.ts";
import { terrainOf } from "../harness/terrain.ts";

export async function shadows(stage) {
  const cases = {};
  for (const size of [257, 2049]) {
    const side = await stage.openSide("ridgeline/terrain", await terrainOf(size));
    await side.time("edit", { "sun.Light.kind": "sun", "sun.Light.shadows": true });
    let [azimuth, elevation] = [0, 10];
    cases[`new bearing, ${size}`] = () => side.time("edit", { "sun.Light.azimuth": (azimuth += 37) });
    cases[`new height, ${size}`] = () => side.time("edit", { "sun.Light.elevation": ++elevation });
  }
  const rows = withGrowth(await timeEach(cases, stage.rounds(5)));
  return { what: "a frame after a sun move, over a terrain of that side", rows };
}
