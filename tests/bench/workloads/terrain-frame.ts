// A frame of a flight over 2049 x 2049 heights.

import { compareFrames, ratioOf, withDetails } from "../harness/measure.ts";
import { STOCK, terrainSides, viewsOf } from "../harness/terrain.ts";

export async function terrainFrame(stage) {
  const { sides, settings } = await terrainSides(stage);
  const plan = { times: viewsOf(stage), rounds: stage.rounds(11), slow: STOCK };
  const rows = await compareFrames("terrain-frame", await stage.openSides(sides), plan);
  return {
    what: "a frame of a flight over 2049 x 2049",
    ...ratioOf(rows),
    target: 2,
    also: { overStockEngines: ratioOf(rows, STOCK).ratio },
    rows: withDetails(rows, settings),
  };
}
