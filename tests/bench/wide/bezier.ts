// The Bezier level's landscape: opening a grid of heights, and tessellating it again.

import { landscape } from "../formats/samples.ts";
import { grid } from "../formats/writers.ts";
import { saveInput } from "../harness/builds.ts";
import { timeEach, withGrowth } from "../harness/measure.ts";

export async function bezier(stage) {
  const cases = {};
  for (const size of stage.quick ? [3] : [3, 200]) {
    const heights = grid(Float32Array, size, size, (x, y) => landscape(8 * x, 8 * y));
    const text = `${size} ${size}\n${heights.join(" ")}\n`;
    const edits = { "landscape.Mesh.source": saveInput(`bezier-${size}.txt`, text) };
    const side = await stage.openSide("ridgeline/level", { level: "bezier", edits });
    cases[`open, ${size} x ${size}`] = () => side.time("load", "bezier", { edits });
    cases[`tessellate 4 cells a patch, ${size} x ${size}`] = async () => {
      await side.time("load", "bezier", { edits: { ...edits, "landscape.Mesh.tessellation": 1 } });
      return side.time("edit", { "landscape.Mesh.tessellation": 4 });
    };
  }
  return { what: "the Bezier level, to the next frame", rows: withGrowth(await timeEach(cases, stage.rounds(3))) };
}
