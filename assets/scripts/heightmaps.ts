// Writes the 16-bit heightmaps of real ground.
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { type Grid, makeGrid } from "./lib/grid.ts";
import { sourcePath } from "./lib/paths.ts";
import { writeHeightmap } from "./lib/pictures.ts";
import { BLANCA, CRESTONE, readSquare } from "./lib/trinidad.ts";

function readJacksboro(): Grid {
  const [width, height] = [403, 344];
  const archive = readFileSync(sourcePath("usr/share/matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz"));
  const samples = Buffer.from(unzipSync(archive)["elevation.npy"].subarray(-2 * width * height));
  return makeGrid(width, height, (x, y) => samples.readInt16LE(2 * (y * width + x)));
}

writeHeightmap("terrain/blanca.png", readSquare(BLANCA, 512), 16);
writeHeightmap("terrain/crestone.png", readSquare(CRESTONE, 512), 16);
writeHeightmap("terrain/jacksboro.png", readJacksboro(), 16);
