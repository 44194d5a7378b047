// The same flight over the same landscape, sampled four times as finely. A frame's cost should follow the screen.

import { interleave, withGrowth } from "../harness/measure.ts";
import { savePicture } from "../harness/pictures.ts";
import { SIDE, terrainOf, viewsOf } from "../harness/terrain.ts";

export async function terrainSize(stage) {
  const sides = {};
  for (const size of stage.quick ? [513, SIDE] : [SIDE, 8192]) {
    sides[size] = await stage.openSide("ridgeline/terrain", await terrainOf(size));
    savePicture("terrain-size", `${size}`, await sides[size].picture(10));
  }
  const rows = withGrowth(
    await interleave(sides, stage.rounds(5), async (side) => (await side.frames(viewsOf(stage))).ms),
  );
  for (const size in rows) rows[size].openMs = sides[size].openMs;
  return { what: "a frame over a terrain of that side; the target is a growth of 1.5 at most", rows };
}
