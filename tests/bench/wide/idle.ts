// The whole browser's CPU time while the player shows a paused level, beside that of a blank page.

import { setTimeout } from "node:timers/promises";
import { interleave } from "../harness/measure.ts";

/** Chromium's GPU process tidies up once, a few seconds after the last draw. */
const [TIDYING_MS, WATCH_MS] = [6000, 6000];

export async function idle(stage) {
  const paused = (level) => async () => (await stage.openPlayer(`?level=${level}`)).page;
  const pages = { "a blank page": stage.newPage, heightfield: paused("heightfield"), flyover: paused("flyover") };
  const rows = await interleave(pages, stage.rounds(3), async (open) => {
    const page = await open();
    await stage.settled();
    await setTimeout(TIDYING_MS);
    const [start, before] = [performance.now(), await stage.cpuSeconds()];
    await setTimeout(WATCH_MS);
    const share = ((await stage.cpuSeconds()) - before) / ((performance.now() - start) / 1000);
    await page.close();
    return 100 * share;
  });
  return { what: "CPU use of a still scene, as a share of one core", unit: "%", rows };
}
