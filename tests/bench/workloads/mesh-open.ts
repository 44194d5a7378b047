// From the bytes of a million-triangle OBJ to the first frame.

import { samples } from "../formats/samples.ts";
import { saveInput } from "../harness/builds.ts";
import { compareOpening, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

export async function meshOpen(stage) {
  const { make, small, large } = samples.find(({ format }) => format === "OBJ");
  const side = stage.quick ? small : large;
  const options = { inputs: { bytes: saveInput("mesh.obj", make(side)) } };
  const sides = { [OURS]: ["ridgeline/obj", options], "three.js OBJLoader": ["three-obj/obj", options] };
  const rows = await compareOpening(stage, "mesh-open", sides, stage.rounds(3));
  const triangles = (2 * (side - 1) ** 2).toLocaleString("en");
  return { what: `an OBJ of ${triangles} triangles, from bytes to the first frame`, ...ratioOf(rows), target: 2, rows };
}
