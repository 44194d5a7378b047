// The terrain flight as JPEG frames, against MARTINI with `toBlob`.

import { interleave, withDetails } from "../harness/measure.ts";
import { checkPictures } from "../harness/pictures.ts";
import { OTHERWISE, terrainSides } from "../harness/terrain.ts";
import { FILM } from "../page/scenes.ts";
import { terrainRatios } from "./terrain-frame.ts";

export async function record(stage) {
  const { sides, settings } = await terrainSides(stage);
  const entered = Object.entries(sides).filter(([name]) => !(OTHERWISE.includes(name) && settings[name].fault));
  const opened = await stage.openSides(Object.fromEntries(entered));

  // The sides take turns at stretches spread over the film.
  const [turns, frames] = [stage.rounds(4), stage.quick ? 2 : 20];
  const pictures = {};
  const timed = await interleave(opened, turns, async (side, turn, name) => {
    const ms = await side.time("record", (turn * FILM.frames) / turns, frames);
    pictures[name] ??= await side.picture("recorded");
    return ms / frames;
  });
  const rows = withDetails(timed, checkPictures("record", pictures), settings);
  return { what: `a JPEG frame of the terrain flight, in runs of ${frames}`, ...terrainRatios(rows), rows };
}
