// The terrain workloads' heights and sides, with each reduced side as coarse as the picture allows.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { heightfieldFrom } from "../../../engine/formats/heightfield.ts";
import { readFile } from "../../../engine/formats/read.ts";
import { resample } from "../../../engine/formats/resample.ts";
import { grid } from "../formats/writers.ts";
import { once, ROOT, saveInput } from "./builds.ts";
import { OURS, psnr, savePicture } from "./pictures.ts";

export const SIDE = 2049;
const LEAST_DB = 40;

/** Seconds into the flight. */
export const viewsOf = ({ quick }) => (quick ? [10] : [0, 5, 10, 15]);

/** The Sangre de Cristo range, mirrored to fill the square, since stretching it would make it smoother than life. */
const mountains = once(async () => {
  const name = "sangre-de-cristo.tif";
  const { width, heights } = (await readFile(name, new Uint8Array(readFileSync(join(ROOT, "assets/terrain", name)))))
    .data;
  const mirrored = (i) => Math.abs(i - (SIDE - width));
  const values = grid(Float32Array, SIDE, SIDE, (x, y) => heights[mirrored(y) * width + mirrored(x)]);
  return heightfieldFrom(SIDE, SIDE, values);
});

/** A side's options for that landscape with `side` samples each way. */
export const terrainOf = once(async (side) => {
  const { heights } = side === SIDE ? await mountains() : resample(await mountains(), side, side);
  return { side, inputs: { bytes: saveInput(`heights-${side}`, heights) } };
});

/**
 * The largest setting between `fine` and `coarse` at which every view keeps `LEAST_DB` against the same side at full
 * resolution. That reference charges a side for its lost detail, and not for how another engine filters or rounds.
 */
async function coarsest(stage, name, side, { full, fine, coarse }) {
  const opened = await stage.openSide(...side);
  const references = new Map();
  await opened.call("reduce", full);
  for (const time of viewsOf(stage)) references.set(time, await opened.picture(time));
  savePicture("terrain-frame", `${name} at full resolution`, [...references.values()].at(-1));

  let kept;
  for (let step = 0; step < (stage.quick ? 3 : 6); step++) {
    const setting = Math.sqrt(fine * coarse);
    await opened.call("reduce", setting);
    let worstDb = Infinity;
    for (const [time, reference] of references)
      if (worstDb >= LEAST_DB) worstDb = Math.min(worstDb, psnr(await opened.picture(time), reference));
    if (worstDb >= LEAST_DB) [fine, kept] = [setting, { setting, worstDb }];
    else coarse = setting;
  }
  await opened.close();
  if (!kept) throw new Error(`${name} does not reach ${LEAST_DB} dB at ${coarse}.`);
  return kept;
}

export const MARTINI = ["three.js + MARTINI", "three.js + MARTINI, culled tiles"];
export const STOCK = ["three.js", "Babylon.js"];

/** `sides` for `openSides`, and the `settings` that the search found. */
export const terrainSides = once(async (stage) => {
  const terrain = await terrainOf(SIDE);
  const ours = (tolerance?) => ["ridgeline/terrain", { ...terrain, tolerance }];
  const martini = (maxError, tiles) => ["three-terrain/martini", { ...terrain, maxError, tiles }];
  const pixels = await coarsest(stage, OURS, ours(), { full: 0.01, fine: 0.08, coarse: 1.28 });
  const metres = await coarsest(stage, MARTINI[0], martini(256, 16), { full: 0, fine: 4, coarse: 128 });
  return {
    sides: {
      [OURS]: ours(pixels.setting),
      [`${OURS}, default tolerance`]: ours(),
      [MARTINI[0]]: martini(metres.setting, 1),
      [MARTINI[1]]: martini(metres.setting, 16),
      [STOCK[0]]: ["three-terrain/stock", terrain],
      [STOCK[1]]: ["babylon/terrain", terrain],
    },
    settings: { [OURS]: pixels, [MARTINI[0]]: metres, [MARTINI[1]]: metres },
  };
});
