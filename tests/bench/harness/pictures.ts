// Saves what each side drew, and checks that it is the picture that Ridgeline drew.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "fast-png";
import { HEIGHT, WIDTH } from "../page/scenes.ts";
import { OUTPUT } from "./builds.ts";

export const OURS = "Ridgeline";

/** Below this, two pictures differ by more than their engines' filtering and rounding. */
const AGREEMENT_DB = 30;
const IDENTICAL_DB = 99;

/** Peak signal-to-noise ratio of two pictures' red, green and blue, in decibels. */
export function psnr({ data: a }, { data: b }) {
  let squares = 0;
  for (let i = 0; i < a.length; i++) if (i % 4 !== 3) squares += (a[i] - b[i]) ** 2;
  return Math.min(IDENTICAL_DB, 10 * Math.log10((255 ** 2 * 0.75 * a.length) / squares));
}

export function savePicture(workload, name, { data }) {
  mkdirSync(join(OUTPUT, workload), { recursive: true });
  const file = `${name.toLowerCase().replaceAll(/\W+/g, "-")}.png`;
  writeFileSync(join(OUTPUT, workload, file), encode({ width: WIDTH, height: HEIGHT, data }));
}

const isBlank = ({ data }) => data.every((value, i) => value === data[i % 4]);

/** Gives each side's `psnr` against our picture, and a `fault` if it did not draw the same thing in the same way. */
export function checkPictures(workload, pictures) {
  const ours = pictures[OURS];
  const check = ([name, picture]) => {
    savePicture(workload, name, picture);
    const decibels = picture === ours ? undefined : psnr(picture, ours);
    const faults = [
      isBlank(picture) && "the picture is blank",
      picture.format !== ours.format && `it draws ${picture.format}, not ${ours.format}`,
      decibels < AGREEMENT_DB && "the pictures disagree",
    ];
    return [name, { psnr: decibels, fault: faults.find(Boolean) }];
  };
  return Object.fromEntries(Object.entries(pictures).map(check));
}
