// A GPS track on the flyover's terrain: from its bytes to a planned flight and a first frame, and each frame after.

import { gpx } from "../formats/routes.ts";
import { utf8 } from "../formats/writers.ts";
import { saveInput } from "../harness/builds.ts";
import { interleave, withGrowth } from "../harness/measure.ts";

/** About 130 km of bends round Blanca Peak, with a few metres of jitter. */
const track = (length) =>
  Array.from({ length }, (_, i) => {
    const angle = (6 * i) / length;
    const radius = 0.1 + 0.01 * Math.sin(25 * angle) + 2e-5 * Math.sin(i * i);
    return [-105.48 + radius * Math.cos(angle), 37.58 + radius * Math.sin(angle)].map((each) => each.toFixed(6));
  });

export async function route(stage) {
  const counts = stage.quick ? [1000] : [1000, 100_000];
  const files = Object.fromEntries(
    counts.map((count) => [count, saveInput(`${count}.gpx`, utf8(gpx([track(count)])))]),
  );
  const side = await stage.openSide("ridgeline-wide/route", {});
  const rows = {};
  for (const work of ["open", "frame"]) {
    const named = Object.fromEntries(counts.map((count) => [`${work}, ${count}`, files[count]]));
    const timed = await interleave(named, stage.rounds(3), async (address) => {
      await side.call("fetch", address);
      if (work === "frame") await side.time("open");
      return side.time(work);
    });
    Object.assign(rows, withGrowth(timed));
  }
  await side.close();
  return {
    what: "a GPX track of that many points: from bytes to the first frame of its film, and one more frame",
    rows,
  };
}
