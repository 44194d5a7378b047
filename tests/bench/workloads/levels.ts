// A frame of each assignment level as it opens. The three.js scene is read from the running level.

import { compareFrames, ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

const LEVELS = ["heightfield", "bezier", "oregon", "reflection"];
const [LEAST, STOCK] = ["three.js", "three.js, stock materials"];

const geometricMean = (ratios) => Object.values(ratios).reduce((all, ratio) => all * ratio) ** (1 / LEVELS.length);

export async function levels(stage) {
  const rows = {};
  const ratios = {};
  const stockRatios = {};
  for (const level of LEVELS) {
    const ours = await stage.openSide("ridgeline/level", { level });
    const scene = await ours.call("describe");
    const peer = await stage.openSide("three-level/level", scene);
    const stock = await stage.openSide("three-level/level", { ...scene, stock: true });
    const plan = { times: stage.quick ? [0] : [0, 0, 0], rounds: stage.rounds(11) };
    const pair = await compareFrames(`levels/${level}`, { [OURS]: ours, [LEAST]: peer, [STOCK]: stock }, plan);
    await stage.closePages();
    for (const [name, row] of Object.entries(pair)) rows[`${level}, ${name}`] = row;
    ratios[level] = ratioOf(pair, [LEAST]).ratio;
    stockRatios[level] = ratioOf(pair, [STOCK]).ratio;
  }
  return {
    what: "a frame of each assignment level; the ratio is their geometric mean",
    ratio: geometricMean(ratios),
    bestPeer: LEAST,
    target: 1,
    also: { ...ratios, "over stock materials (target 1.5)": geometricMean(stockRatios) },
    rows,
  };
}
