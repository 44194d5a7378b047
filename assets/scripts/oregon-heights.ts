// Writes or.hgt in the assignment's format: 105 rows of 201 heights in km, ten to a line whatever the row.
import { writeFileSync } from "node:fs";
import { readOregon } from "./lib/oregon.ts";
import { assetPath } from "./lib/paths.ts";

const { values } = readOregon([201, 105]);
const words = Array.from(values, (km, i) => km.toFixed(3) + (i % 10 === 9 || i === values.length - 1 ? "\n" : " "));
writeFileSync(assetPath("oregon/or.hgt"), words.join(""));
