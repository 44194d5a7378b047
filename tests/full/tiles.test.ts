import { spawnSync } from "node:child_process";
import { linkSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { landscape } from "../bench/formats/samples.ts";
import { folderWith, run } from "../browser/support/command.ts";

const SIDE = 3601;

/** A folder of SRTM tiles, `across` a side, and their paths. */
function tilesIn(across) {
  const tile = Buffer.alloc(2 * SIDE ** 2);
  // Mirrored, so that the edges of neighbouring copies agree.
  const fold = (i) => Math.min(i, SIDE - 1 - i);
  for (let i = 0; i < SIDE ** 2; i++) tile.writeInt16BE(landscape(fold(i % SIDE), fold(Math.floor(i / SIDE))), 2 * i);
  const folder = folderWith({ "tiles/N40E010.hgt": tile });
  const paths = Array.from({ length: across ** 2 }, (_, i) =>
    join(folder, `tiles/N4${i % across}E01${Math.floor(i / across)}.hgt`),
  );
  for (const path of paths.slice(1)) linkSync(paths[0], path);
  return { folder, paths };
}

/** The processor time and peak memory of joining them, for each sample, in a process of its own. */
function costOf(paths) {
  const script = `import { readFileSync } from "node:fs";
    import { readLayers } from "${pathToFileURL(resolve("engine/formats/layers.ts")).href}";
    const [first, ...rest] = ${JSON.stringify(paths)};
    const openMore = async (i) => ({ name: rest[i], bytes: readFileSync(rest[i]) });
    const before = process.resourceUsage();
    const { data } = await readLayers(first, readFileSync(first), { as: "heights", more: rest.length, openMore });
    const { userCPUTime, maxRSS } = process.resourceUsage();
    console.log(JSON.stringify([data.width, data.missing, userCPUTime - before.userCPUTime, 1024 * (maxRSS - before.maxRSS)]));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
  expect(String(stderr)).toBe("");
  const [width, missing, time, bytes] = JSON.parse(String(stdout));
  return { width, missing, time: time / paths.length, bytes: bytes / (paths.length * SIDE ** 2) };
}

test("sixteen 3601-square tiles cost no more for each sample than four", () => {
  const [four, sixteen] = [2, 4].map((across) => costOf(tilesIn(across).paths));
  expect([four, sixteen]).toMatchObject([
    { width: 7201, missing: 0 },
    { width: 14_401, missing: 0 },
  ]);
  // A float for each tile's sample and one for the mosaic's, with room for garbage.
  expect(sixteen.bytes).toBeLessThan(11);
  expect(sixteen.time / four.time).toBeLessThan(2);
});

test("a folder of sixteen opens as one terrain", async () => {
  const { folder } = tilesIn(4);
  const { stdout, stderr } = await run(folder, "shot tiles -o all.png --size 320x180 --software");
  expect([stderr, stdout]).toEqual(["", expect.stringMatching(/Centre: 42\.0+° N, 12\.0+° E.*Joined 16 tiles/s)]);
  expect(new Set(decode(readFileSync(join(folder, "all.png"))).data).size).toBeGreaterThan(100);
});
