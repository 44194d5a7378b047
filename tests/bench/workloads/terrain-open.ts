// From heights in memory to the first frame, starting the engine included.

import { compareOpening, ratioOf } from "../harness/measure.ts";
import { STOCK, terrainSides } from "../harness/terrain.ts";

export async function terrainOpen(stage) {
  const { sides } = await terrainSides(stage);
  const rows = await compareOpening(stage, "terrain-open", sides, stage.rounds(3));
  return {
    what: "2049 x 2049 heights in memory to the first frame",
    ...ratioOf(rows),
    target: 5,
    also: { overStockEngines: ratioOf(rows, STOCK).ratio },
    rows,
  };
}
