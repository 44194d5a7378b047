// The terrain flight as JPEG frames, against whichever peer draws it fastest, with `toBlob`.

import { interleave, mapValues, ratioOf, withDetails } from "../harness/measure.ts";
import { checkPictures, OURS } from "../harness/pictures.ts";
import { MARTINI, terrainSides, viewsOf } from "../harness/terrain.ts";

export async function record(stage) {
  const { sides } = await terrainSides(stage);
  const opened = await stage.openSides(Object.fromEntries([OURS, ...MARTINI].map((name) => [name, sides[name]])));
  const { bestPeer } = ratioOf(await interleave(opened, 1, async (side) => (await side.frames(viewsOf(stage))).ms));

  // The sides take turns at thirds of the film. The thirds differ in cost, so they are added up.
  const frames = stage.quick ? 1 : 100;
  const pictures = {};
  const pair = { [OURS]: opened[OURS], [bestPeer]: opened[bestPeer] };
  const thirds = await interleave(pair, 3, async (side, third, name) => {
    const ms = await side.time("record", 100 * third, frames);
    pictures[name] = await side.picture("recorded");
    return ms;
  });
  const rows = mapValues(thirds, ({ samples }) => ({
    median: samples.reduce((sum, ms) => sum + ms),
    thirds: samples.map(Math.round).join(" + "),
  }));
  return {
    what: `${3 * frames} JPEG frames of the terrain flight`,
    ...ratioOf(rows),
    target: 2,
    rows: withDetails(rows, checkPictures("record", pictures)),
  };
}
