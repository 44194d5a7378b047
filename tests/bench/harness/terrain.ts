// The terrain workloads' heights and sides. Each reduced side is as coarse as one common reference allows.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { heightfieldFrom } from "../../../engine/formats/heightfield.ts";
import { readFile } from "../../../engine/formats/read.ts";
import { resample } from "../../../engine/formats/resample.ts";
import { grid } from "../formats/writers.ts";
import { FILM } from "../page/scenes.ts";
import { once, ROOT, saveInput } from "./builds.ts";
import { OURS, savePicture } from "./pictures.ts";

export const SIDE = 2049;
const LEAST_DB = 38;

/** Seconds into the flight. */
export const viewsOf = ({ quick }) => (quick ? [10] : [0, 5, 10, 15]);
/** Two consecutive frames, between which the change of the error shows crawling edges. */
const CRAWL_TIMES = [10, 10 + 1 / FILM.fps];

export const sangreDeCristo = once(async () => {
  const name = "sangre-de-cristo.tif";
  return (await readFile(name, new Uint8Array(readFileSync(join(ROOT, "assets/terrain", name))))).data;
});

/** That range, mirrored to fill the square, since stretching it would make it smoother than life. */
const mountains = once(async () => {
  const { width, heights } = await sangreDeCristo();
  const mirrored = (i) => Math.abs(i - (SIDE - width));
  const values = grid(Float32Array, SIDE, SIDE, (x, y) => heights[mirrored(y) * width + mirrored(x)]);
  return heightfieldFrom(SIDE, SIDE, values);
});

/** A side's options for that landscape with `side` samples each way. */
export const terrainOf = once(async (side) => {
  const { heights } = side === SIDE ? await mountains() : resample(await mountains(), side, side);
  return { side, inputs: { bytes: saveInput(`heights-${side}`, heights) } };
});

const martini = (terrain, options) => ["three-terrain/martini", { ...terrain, tiles: 16, ...options }];

/** The address, for each time, of the peer's full mesh drawn with 16 samples a pixel. */
async function drawReferences(stage, terrain) {
  const opened = await stage.openSide(...martini(terrain, { maxError: 0, antialias: "supersample" }));
  const references = {};
  for (const time of new Set([...viewsOf(stage), ...CRAWL_TIMES])) {
    const picture = await opened.picture(time);
    references[time] = saveInput(`terrain-reference-${time}`, picture.data);
    if (time === viewsOf(stage).at(-1)) savePicture("terrain-frame", "reference", picture);
  }
  await opened.close();
  return references;
}

/** The largest setting between `fine` and `coarse` at which every view keeps `LEAST_DB`, or else the finest tried. */
async function coarsest(stage, side, references, [fine, coarse]) {
  const opened = await stage.openSide(...side);
  const views = viewsOf(stage);
  let kept;
  for (let step = 0; step < (stage.quick ? 3 : 6); step++) {
    const setting = Math.sqrt(fine * coarse);
    await opened.call("reduce", setting);
    const scores = new Map();
    for (const time of views) {
      scores.set(time, (await opened.error([time], references)).decibels);
      if (scores.get(time) < LEAST_DB) break;
    }
    // The view that failed is the likeliest to fail again.
    views.sort((a, b) => (scores.get(a) ?? 99) - (scores.get(b) ?? 99));
    const worstDb = scores.get(views[0]);
    if (worstDb >= LEAST_DB || !(kept?.worstDb >= LEAST_DB)) kept = { setting, worstDb };
    if (worstDb >= LEAST_DB) fine = setting;
    else coarse = setting;
  }
  await opened.call("reduce", kept.setting);
  const { crawl } = await opened.error(CRAWL_TIMES, references);
  await opened.close();
  return { ...kept, crawl, ...(kept.worstDb < LEAST_DB && { fault: `it does not reach ${LEAST_DB} dB` }) };
}

export const MULTISAMPLED = "three.js + MARTINI, multisampled";
/** MARTINI's other ways to anti-alias, by name. */
const OTHER_MODES = { "three.js + MARTINI, two-tap filter": "filter", "three.js + MARTINI, aliased": "none" };
export const OTHERWISE = Object.keys(OTHER_MODES);

export const stockSides = (terrain) => ({
  "three.js": ["three-terrain/stock", terrain],
  "Babylon.js": ["babylon/terrain", terrain],
});

/** `sides` for `openSides`, and the `settings` that the search found. */
export const terrainSides = once(async (stage) => {
  const terrain = await terrainOf(SIDE);
  const references = await drawReferences(stage, terrain);
  const ours = (tolerance?) => ["ridgeline/terrain", { ...terrain, tolerance }];
  const settings = { [OURS]: await coarsest(stage, ours(), references, [0.25, 0.8]) };
  const sides = { [OURS]: ours(settings[OURS].setting) };
  for (const [name, antialias] of Object.entries({ [MULTISAMPLED]: "multisample", ...OTHER_MODES })) {
    settings[name] = await coarsest(stage, martini(terrain, { maxError: 256, antialias }), references, [10, 36]);
    sides[name] = martini(terrain, { maxError: settings[name].setting, antialias });
  }
  return { sides, settings };
});
