// Reprojection and mosaics, from files on disk to a raster in memory, beside GDAL's programs if they are installed.
// GDAL's times include starting a process and ours do not, so its start-up has a row of its own.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readLayers } from "../../../engine/formats/layers.ts";
import { readFile } from "../../../engine/formats/read.ts";
import { gridToMap } from "../../../engine/geo/georeference.ts";
import { convert, CORNER, keysOf } from "../formats/maps.ts";
import { landscape } from "../formats/samples.ts";
import { tiff } from "../formats/tiff-writer.ts";
import { grid } from "../formats/writers.ts";
import { saveInput, SERVED } from "../harness/builds.ts";
import { timeEach, withGrowth } from "../harness/measure.ts";

const save = (name, bytes) => join(SERVED, saveInput(name, bytes));
const bytesAt = (path) => new Uint8Array(readFileSync(path));

const timed = (work) => async () => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};

function program(name, ...words) {
  if (spawnSync(name, ["--version"]).error) return undefined;
  return timed(() => {
    const { status, stderr } = spawnSync(name, words.map(String));
    if (status !== 0 && words[0] !== "--version") throw new Error(`${name}: ${String(stderr)}`);
  });
}

const combine = ([first, ...rest], options) =>
  readLayers(first, bytesAt(first), {
    ...options,
    more: rest.length,
    openMore: async (i) => ({ name: rest[i], bytes: bytesAt(rest[i]) }),
  });

/** The options that make gdalwarp produce the same grid, in memory. */
function sameGrid({ width, height, georeference: { crs, transform } }) {
  const extent = [gridToMap(transform, -0.5, height - 0.5), gridToMap(transform, width - 0.5, -0.5)].flat();
  return ["-q", "-of", "MEM", "-r", "bilinear", "-t_srs", crs.name, "-te", ...extent, "-ts", width, height];
}

async function rowsOf(stage, cases) {
  const present = Object.fromEntries(Object.entries(cases).filter(([, run]) => run));
  return withGrowth(await timeEach(present, stage.rounds(3)));
}

export async function reprojection(stage) {
  const cases = { "gdalwarp --version": program("gdalwarp", "--version") };
  const placing = { step: [30, 30], corner: CORNER, keys: keysOf(32610) };
  const { data: heights } = await readFile("dem.tif", tiff(512, 512, grid(Float32Array, 512, 512, landscape), placing));
  for (const side of stage.quick ? [512] : [512, 6000]) {
    const pixels = grid(Uint8Array, 3 * side, side, landscape);
    const corner = convert([CORNER[0] - 500, CORNER[1] + 500], 32610, 3857);
    const step = [24_000 / side, 24_000 / side];
    const path = save(`drape-${side}.tif`, tiff(side, side, pixels, { channels: 3, step, corner, keys: keysOf(3857) }));
    const ours = () => combine([path], { as: "picture", terrain: async () => ({ ...heights, name: "dem.tif" }) });
    cases[`ridgeline, ${side}`] = timed(ours);
    cases[`gdalwarp, ${side}`] = program("gdalwarp", ...sameGrid((await ours()).data), "-dstalpha", path, "out");
  }
  const what = "an RGB GeoTIFF of that side, from Web Mercator onto a terrain in UTM";
  return { what, rows: await rowsOf(stage, cases) };
}

export async function mosaics(stage) {
  const cases = { "gdal_merge.py --version": program("gdal_merge.py", "--version") };
  for (const [across, side] of [
    [2, 601],
    [4, 3601],
  ].slice(0, stage.quick ? 1 : 2)) {
    const label = `${across ** 2} of ${side}`;
    const samples = grid(Int16Array, side, side, landscape);
    const paths = Array.from({ length: across ** 2 }, (_, i) => {
      const step = 1 / 3600;
      const corner = [-122 + (i % across) * (side - 1) * step, 45 - Math.floor(i / across) * (side - 1) * step];
      return save(
        `tile-${side}-${i}.tif`,
        tiff(side, side, samples, { step: [step, step], corner, keys: keysOf(4326) }),
      );
    });
    const [whole, reduced] = [Infinity, (across * side * 9) / 16].map(
      (maxSide) => () => combine(paths, { as: "heights", maxSide }),
    );
    cases[`joined: ridgeline, ${label}`] = timed(whole);
    cases[`joined: gdal_merge.py, ${label}`] = program(
      "gdal_merge.py",
      "-q",
      "-ot",
      "Float32",
      "-o",
      "/vsimem/out.tif",
      ...paths,
    );
    cases[`reduced: ridgeline, ${label}`] = timed(reduced);
    cases[`reduced: gdalwarp, ${label}`] = program(
      "gdalwarp",
      ...sameGrid((await reduced()).data),
      "-ot",
      "Float32",
      ...paths,
      "out",
    );
  }
  const what = "that many square tiles as one grid of floats, whole and reduced to 9/16 of its side";
  return { what, rows: await rowsOf(stage, cases) };
}
