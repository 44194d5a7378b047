// A frame of falling and colliding bodies, beside a step of bare Rapier. `overhead` is ours over Rapier's.

import { interleave } from "../harness/measure.ts";

export async function physics(stage) {
  const rows = {};
  const steps = stage.quick ? 60 : 180;
  for (const count of [100, 5000]) {
    const sides = await stage.openSides({
      ours: ["ridgeline-physics/ours", { count }],
      bare: ["ridgeline-physics/bare", { count }],
    });
    const { ours, bare } = await interleave(sides, stage.rounds(5), async (side) => {
      await side.call("reset");
      return (await side.time("run", steps)) / steps;
    });
    rows[`bare Rapier, ${count} bodies`] = bare;
    rows[`Ridgeline, ${count} bodies`] = { ...ours, overhead: ours.median / bare.median };
    await stage.closePages();
  }
  return { what: `a step of that many boxes, over the first ${steps} of their fall`, rows };
}
