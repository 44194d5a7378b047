// A frame of a flight over 2049 x 2049 heights.

import { compareFrames, ratioOf, withDetails } from "../harness/measure.ts";
import { MULTISAMPLED, OTHERWISE, terrainSides, viewsOf } from "../harness/terrain.ts";

/** The ratio over MARTINI multisampled, and over the quickest of its other modes that reach the same error. */
export function terrainRatios(rows) {
  const others = OTHERWISE.filter((name) => rows[name] && !rows[name].fault);
  const other = others.length > 0 ? ratioOf(rows, others) : {};
  const also = { overOtherAntialiasing: other.ratio, itsSpread: other.spread, itsPeer: other.bestPeer };
  return { ...ratioOf(rows, [MULTISAMPLED]), target: 2, also };
}

export async function terrainFrame(stage) {
  const { sides, settings } = await terrainSides(stage);
  const plan = { times: viewsOf(stage), rounds: stage.rounds(15) };
  const rows = withDetails(await compareFrames("terrain-frame", await stage.openSides(sides), plan), settings);
  return { what: "a frame of a flight over 2049 x 2049", ...terrainRatios(rows), rows };
}
