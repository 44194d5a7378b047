// Main-thread time for a frame of 20,000 boxes that each move and turn. The wait for the pixel is left out.

import { compareFrames, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

const INSTANCED = {
  "three.js InstancedMesh": ["three-swarm/instanced"],
  "three.js InstancedMesh, no quaternions": ["three-swarm/instancedByMatrix"],
  "Babylon.js thin instances": ["babylon/thinInstances"],
  "PlayCanvas instancing": ["playcanvas/instanced"],
};
const OBJECTS = {
  "three.js objects": ["three-swarm/objects"],
  "Babylon.js objects": ["babylon/objects"],
  "PlayCanvas objects": ["playcanvas/objects"],
};

export async function entities(stage) {
  const sides = await stage.openSides({ [OURS]: ["ridgeline/swarm"], ...INSTANCED, ...OBJECTS });
  const slow = Object.keys(OBJECTS);
  const times = stage.quick ? [3] : [1, 2, 3, 4];
  const rows = await compareFrames("entities", sides, { times, rounds: stage.rounds(15), clock: "mainMs", slow });
  return {
    what: "main-thread time a frame, with 20,000 entities that move and turn",
    ...ratioOf(rows),
    target: 2,
    also: {
      overInstancedMesh: ratioOf(rows, ["three.js InstancedMesh"]).ratio,
      overObjects: ratioOf(rows, slow).ratio,
    },
    rows,
  };
}
