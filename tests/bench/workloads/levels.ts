// A frame of each assignment level as it opens. The three.js scene is read from the running level.

import { compareFrames, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

const LEVELS = ["heightfield", "bezier", "oregon", "reflection"];

export async function levels(stage) {
  const rows = {};
  const ratios = {};
  for (const level of LEVELS) {
    const ours = await stage.openSide("ridgeline/level", { level });
    const peer = await stage.openSide("three-level/level", await ours.call("describe"));
    const plan = { times: stage.quick ? [0] : [0, 0, 0], rounds: stage.rounds(7) };
    const pair = await compareFrames(`levels/${level}`, { [OURS]: ours, "three.js": peer }, plan);
    await stage.closePages();
    for (const [name, row] of Object.entries(pair)) rows[`${level}, ${name}`] = row;
    ratios[level] = ratioOf(pair).ratio;
  }
  return {
    what: "a frame of each assignment level; the ratio is their geometric mean",
    ratio: Object.values(ratios).reduce((product, ratio) => product * ratio) ** (1 / LEVELS.length),
    bestPeer: "three.js",
    target: 1.5,
    also: ratios,
    rows,
  };
}
