// Main-thread time for a frame of 1,000 skinned characters with shadows, each at its own time in its own clip.

import { lightWalker, softSky } from "../formats/models.ts";
import { saveInput } from "../harness/builds.ts";
import { compareFrames, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

const ORDINARY = "three.js skinned meshes";

export async function crowd(stage) {
  const inputs = { bytes: saveInput("character.glb", await lightWalker()), sky: saveInput("soft-sky.png", softSky()) };
  const options = { inputs, count: 1000 };
  const sides = await stage.openSides({
    [OURS]: ["ridgeline-models/crowd", options],
    "Babylon.js baked animation": ["babylon-models/crowd", options],
    [ORDINARY]: ["three-models/crowd", options],
  });
  const times = stage.quick ? [0.25, 0.5] : [0.1, 0.2, 0.3, 0.4, 0.5];
  const rows = await compareFrames("crowd", sides, {
    times,
    rounds: stage.rounds(15),
    clock: "mainMs",
    slow: [ORDINARY],
  });
  return {
    what: "main-thread time a frame, with 1,000 skinned characters and their shadows",
    ...ratioOf(rows),
    target: 2,
    also: { overOrdinaryUse: ratioOf(rows, [ORDINARY]).ratio },
    rows,
  };
}
