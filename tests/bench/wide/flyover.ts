// A frame with the flyover's whole look: landscape, shadows, occlusion and atmosphere.

import { interleave } from "../harness/measure.ts";
import { savePicture } from "../harness/pictures.ts";
import { viewsOf } from "../harness/terrain.ts";

const SOURCES = { "a small picture": "ridgeline:terrain/spiral.png", "the shipped GeoTIFF": undefined };

export async function flyover(stage) {
  const sides = {};
  for (const [name, source] of Object.entries(SOURCES)) {
    const edits = source && { "terrain.Mesh.source": source };
    sides[name] = await stage.openSide("ridgeline/level", { level: "flyover", edits });
    savePicture("flyover", name, await sides[name].picture(10));
  }
  const rows = await interleave(sides, stage.rounds(3), async (side) => (await side.frames(viewsOf(stage))).ms);
  return { what: "a frame of the flyover level", rows };
}
