// Each level's first frame: from the address with an empty cache, and from the level before it.

import { interleave } from "../harness/measure.ts";
import { LEVELS } from "../harness/builds.ts";

const byLevel = Object.fromEntries(LEVELS.map((level) => [level, level]));

export async function startUp(stage) {
  const rows = await interleave(byLevel, stage.rounds(3), async (level) => {
    const { page, startMs } = await stage.openPlayer(`?level=${level}`);
    await page.close();
    return startMs;
  });
  return { what: "from the address to the first frame, in the player", rows };
}

export async function levelSwitch(stage) {
  const { page } = await stage.openPlayer(`?level=${LEVELS.at(-1)}`);
  await page.evaluate(() => void window.ridgeline.hold());
  const rows = await interleave(byLevel, stage.rounds(3), (level) =>
    page.evaluate(async (level) => {
      const { ridgeline } = window;
      const { gl } = ridgeline;
      const start = performance.now();
      await ridgeline.load(level);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      return performance.now() - start;
    }, level),
  );
  return { what: "from another level to the first frame, in the player", rows };
}
