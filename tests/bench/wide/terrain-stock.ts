// The terrain workloads against the peers as their documentation uses them, with every triangle drawn.

import { interleave, ratioOf, withDetails } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";
import { SIDE, stockSides, terrainOf } from "../harness/terrain.ts";

export async function terrainStock(stage) {
  const terrain = await terrainOf(SIDE);
  const sides = await stage.openSides({ [OURS]: ["ridgeline/terrain", terrain], ...stockSides(terrain) });
  const rows = await interleave(sides, stage.rounds(2), async (side, round) => (await side.frames([10 + round])).ms);
  const opening = Object.fromEntries(Object.entries(sides).map(([name, { openMs }]) => [name, { openMs }]));
  return {
    what: "a frame over 2049 x 2049 at the default tolerance, against whole meshes",
    ...ratioOf(rows),
    target: 20,
    rows: withDetails(rows, opening),
  };
}
