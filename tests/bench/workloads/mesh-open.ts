// From the bytes of a million-triangle OBJ to the first frame.

import { samples } from "../formats/samples.ts";
import { texturedGlb } from "../formats/models.ts";
import { saveInput } from "../harness/builds.ts";
import { compareOpening, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";
import { OBJ_VIEW } from "../page/scenes.ts";

export async function meshOpen(stage) {
  const { make, small, large } = samples.find(({ format }) => format === "OBJ");
  const side = stage.quick ? small : large;
  const options = { inputs: { bytes: saveInput("mesh.obj", make(side)) } };
  const sides = { [OURS]: ["ridgeline/obj", options], "three.js OBJLoader": ["three-obj/obj", options] };
  const rows = await compareOpening(stage, "mesh-open", sides, stage.rounds(3));
  const triangles = (2 * (side - 1) ** 2).toLocaleString("en");

  const textureSide = stage.quick ? 256 : 2048;
  const glb = { inputs: { bytes: saveInput("textured.glb", await texturedGlb(side, textureSide)) }, view: OBJ_VIEW };
  const glbSides = { [OURS]: ["ridgeline-models/model", glb], "three.js GLTFLoader": ["three-models/model", glb] };
  const glbRows = await compareOpening(stage, "mesh-open-glb", glbSides, stage.rounds(3));
  return {
    what: `an OBJ of ${triangles} triangles, and a GLB of them with three ${textureSide}-pixel maps, from bytes to the first frame`,
    ...ratioOf(rows),
    target: 3,
    also: { texturedGlb: ratioOf(glbRows).ratio },
    rows: {
      ...rows,
      ...Object.fromEntries(Object.entries(glbRows).map(([name, row]) => [`${name}, textured GLB`, row])),
    },
  };
}
