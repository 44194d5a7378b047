// From heights in memory to the first frame, starting the engine included.

import { compareOpening, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";
import { MULTISAMPLED, terrainSides } from "../harness/terrain.ts";

export async function terrainOpen(stage) {
  const { sides, settings } = await terrainSides(stage);
  // One mesh opens sooner than culled tiles do.
  const peers = Object.entries(sides)
    .filter(([name]) => name === MULTISAMPLED || (name !== OURS && !settings[name].fault))
    .map(([name, [side, options]]) => [name, [side, { ...options, tiles: 1 }]]);
  const all = { [OURS]: sides[OURS], ...Object.fromEntries(peers) };
  const rows = await compareOpening(stage, "terrain-open", all, stage.rounds(5));
  return { what: "2049 x 2049 heights in memory to the first frame", ...ratioOf(rows), target: 5, rows };
}
