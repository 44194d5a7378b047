// The heightfield level's reel as a video, and as JPEG frames to show what the video encoder adds.

import { timeEach, withGrowth } from "../harness/measure.ts";

export async function video(stage) {
  const side = await stage.openSide("ridgeline/level", { level: "heightfield" });
  const frames = stage.quick ? 2 : 30;
  const cases = {};
  for (const format of ["mp4", "webm", "jpeg"]) {
    for (const height of [360, 1080]) {
      const settings = { format, frames, fps: 30, width: (16 * height) / 9, height };
      cases[`${format}, ${height}p`] = async () => (await side.time("export", settings)) / frames;
    }
  }
  return { what: `each of ${frames} exported frames`, rows: withGrowth(await timeEach(cases, stage.rounds(2))) };
}
