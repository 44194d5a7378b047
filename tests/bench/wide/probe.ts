// Reading the surface under the middle of the picture, beside the time of a frame.

import { timeEach, withGrowth } from "../harness/measure.ts";
import { terrainOf } from "../harness/terrain.ts";

export async function probe(stage) {
  const cases = {};
  for (const size of [257, 2049]) {
    const side = await stage.openSide("ridgeline/terrain", await terrainOf(size));
    if (!(await side.call("probe", 0.5, 0.5))) throw new Error("The probe missed the terrain.");
    cases[`probe, ${size}`] = () => side.time("probe", 0.5, 0.5);
    cases[`a frame alone, ${size}`] = () => side.time("draw", 0);
  }
  return { what: "probing a terrain of that side", rows: withGrowth(await timeEach(cases, stage.rounds(5))) };
}
