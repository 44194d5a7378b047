// A whole frame of 2,000 physically based props on a ground, under a sky and a sun that casts shadows.

import { softSky } from "../formats/models.ts";
import { saveInput } from "../harness/builds.ts";
import { compareFrames, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

export async function gameFrame(stage) {
  const options = { inputs: { sky: saveInput("soft-sky.png", softSky()) }, count: 2000 };
  const sides = await stage.openSides({
    [OURS]: ["ridgeline-models/props", options],
    "three.js InstancedMesh": ["three-models/props", options],
    "Babylon.js thin instances": ["babylon-models/props", options],
    "PlayCanvas instancing": ["playcanvas-props/props", options],
  });
  const rows = await compareFrames("game-frame", sides, { times: [1, 2], rounds: stage.rounds(9) });
  return {
    what: "a frame of 2,000 physically based props with sun shadows, a quarter of them turning",
    ...ratioOf(rows),
    target: 2,
    also: { overThree: ratioOf(rows, ["three.js InstancedMesh"]).ratio },
    rows,
  };
}
