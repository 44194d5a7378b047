// Each file format, small and large, from bytes to the first frame of a plain scene, decoded in the engine's worker.

import { samples } from "../formats/samples.ts";
import { saveInput } from "../harness/builds.ts";
import { interleave, withDetails, withGrowth } from "../harness/measure.ts";

export async function formats(stage) {
  const rows = {};
  for (const { format, name, small, large, make } of samples) {
    const files = {};
    const sizes = {};
    for (const side of new Set(stage.quick ? [small] : [small, large])) {
      const bytes = await make(side);
      files[`${format}, ${side}`] = saveInput(`${side}-${name}`, bytes);
      sizes[`${format}, ${side}`] = { MB: bytes.length / 1e6 };
    }
    const side = await stage.openSide("ridgeline-wide/file", { name });
    const timed = await interleave(files, stage.rounds(3), async (address) => {
      await side.call("fetch", address);
      return side.time("open");
    });
    Object.assign(rows, withDetails(withGrowth(timed), sizes));
    await side.close();
  }
  return { what: "a file with that many samples a side, from bytes to the first frame", rows };
}
