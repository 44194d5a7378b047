// One glTF under a photographed sky. It is here for its picture check: three.js is the reference for how it should look.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { materialSampler } from "../formats/models.ts";
import { ROOT, saveInput } from "../harness/builds.ts";
import { compareFrames, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

export async function modelFrame(stage) {
  const inputs = {
    bytes: saveInput("sampler.glb", await materialSampler()),
    sky: saveInput("courtyard.jpg", readFileSync(join(ROOT, "assets/skies/courtyard.jpg"))),
  };
  const options = {
    inputs,
    clip: "walk",
    view: { position: [0.6, 1.1, 2.5], target: [0, 0.9, 0], near: 0.5, far: 20 },
  };
  const sides = await stage.openSides({
    [OURS]: ["ridgeline-models/model", options],
    "three.js GLTFLoader": ["three-models/model", options],
  });
  const rows = await compareFrames("model-frame", sides, { times: [0.3, 0.5], rounds: stage.rounds(5) });
  return {
    what: "a frame of a skinned glTF beside paint and metal, lit by a panorama",
    ...ratioOf(rows),
    target: 1,
    rows,
  };
}
