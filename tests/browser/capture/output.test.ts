// The command never loses a user's file, mixes two recordings, or leaves anything behind.

import { chmodSync, linkSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith, run, start } from "../support/command.ts";
import { greyPng } from "../support/pictures.ts";
import { ticking } from "./scenes.ts";

const SMALL = "--size 64x36 --fps 2 --software";
const HEIGHTS = greyPng([
  [0, 9],
  [9, 99],
]);
const visible = (folder) => readdirSync(folder).filter((name) => name !== ".ridgeline-frames.json");
const contents = (folder) =>
  Object.fromEntries(visible(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]));
const refusal = (message) => ({ status: 1, stderr: expect.stringMatching(message) });
const SAVED = { status: 0, stderr: "" };
/** The environment that runs a module before the command. */
const preloading = (code) => ({
  NODE_OPTIONS: `--import ${pathToFileURL(join(folderWith({ "first.mjs": code }), "first.mjs")).href}`,
});

test("ranges fill one folder with the frames of a whole run, and another recording's range is refused", async () => {
  const cwd = folderWith({ "tick.json": ticking(3) });
  const record = (options) => run(cwd, `record tick.json ${SMALL} -o ${options}`);
  const runs = ["whole", "split --start 0 --frames 2", "split --start 2"];
  expect(await Promise.all(runs.map(record))).toMatchObject([SAVED, SAVED, SAVED]);
  const split = contents(join(cwd, "split"));
  expect(Object.keys(split)).toEqual(["000.jpg", "001.jpg", "002.jpg", "003.jpg", "004.jpg", "005.jpg"]);
  expect(new Set(Object.values(split)).size).toBe(6);
  expect(contents(join(cwd, "whole"))).toEqual(split);

  const next = "split --start 6 --frames 1 --overwrite";
  for (const other of ["--set ball.Mesh.size=2", "--quality 0.5"])
    expect(await record(`${next} ${other}`)).toMatchObject(refusal(/another recording/));
  writeFileSync(join(cwd, "tick.json"), JSON.stringify(ticking(4)));
  expect(await record(next)).toMatchObject(refusal(/another recording/));
  expect(contents(join(cwd, "split"))).toEqual(split);

  const racing = await Promise.all([0, 1].map((i) => record(`race --start ${i} --frames 1 --quality 0.${i + 5}`)));
  expect([racing.filter(({ status }) => status === 0).length, visible(join(cwd, "race")).length]).toEqual([1, 1]);
});

test("--overwrite replaces only the frames that are still as Ridgeline wrote them", async () => {
  const mine = { "2024.png": "photo", "2024.jpg": "photo", "20240101.JPG": "photo", "notes.txt": "mine" };
  const cwd = folderWith({ "tick.json": ticking(3), ...mine });
  const before = contents(cwd);
  const record = (options) => run(cwd, `record tick.json ${SMALL} -o . ${options}`.trim());
  expect(await record("")).toMatchObject(SAVED);
  expect(await record("--frames 2")).toMatchObject(refusal(/holds frames already.*--overwrite/));
  expect(await record("--frames 2 --format png --overwrite")).toMatchObject(SAVED);
  expect(contents(cwd)).toEqual({ ...before, "000.png": expect.any(String), "001.png": expect.any(String) });

  const asInput = await run(cwd, `record 001.png --level heightfield ${SMALL} -o . --frames 1 --overwrite`);
  expect(asInput).toMatchObject(refusal(/001\.png is an input/));
  writeFileSync(join(cwd, "001.png"), "retouched");
  const retouched = contents(cwd);
  expect(await record("--format png --overwrite")).toMatchObject(refusal(/001\.png .*never replaced/));
  expect(contents(cwd)).toEqual(retouched);
});

test.each([
  "shot 256.png -o 256.png",
  "shot 256.png -o hard.png",
  "shot soft.png -o 256.png",
  "shot soft.png -o soft.png",
  "shot level.json -o 256.png",
  "shot model.obj -o 256.png",
  "shot heightfield --set terrain.Material.texture=256.png -o ./256.png",
  "shot heightfield --slot heights=256.png -o 256.png",
  "record saved.zip -o saved.zip",
  "record 256.png --level heightfield --format png -o .",
])("%s --overwrite leaves its input", async (args) => {
  const cwd = folderWith({
    "256.png": HEIGHTS,
    "level.json": { version: 1, entities: [{ Mesh: { shape: "grid", source: "256.png" } }] },
    "model.obj": "mtllib model.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    "model.mtl": "newmtl a\nmap_Kd 256.png\n",
    "saved.zip": readFileSync("tests/released/terrain.zip"),
  });
  linkSync(join(cwd, "256.png"), join(cwd, "hard.png"));
  symlinkSync("256.png", join(cwd, "soft.png"));
  const before = contents(cwd);
  expect(await run(cwd, `${args} --overwrite --software`)).toMatchObject(refusal(/is an input/));
  expect(contents(cwd)).toEqual(before);
});

test.each(["out/frames", "out/film.zip"])("deleting the folder of %s in mid-recording is explained", async (path) => {
  const cwd = folderWith({ "tick.json": ticking(path.endsWith("zip") ? 100 : 3600) });
  const { output, ended } = start(cwd, `record tick.json -o ${path} ${SMALL}`);
  await expect.poll(() => output.stdout, { interval: 5 }).toContain("Recording");
  rmSync(join(cwd, "out"), { recursive: true, maxRetries: 20, retryDelay: 1 });
  expect(await ended).toMatchObject(refusal(/^out\/\S+: the output folder was moved or deleted[^\n]*\n$/));
  expect(readdirSync(cwd)).toEqual(["tick.json"]);
});

test.each(["out/frames", "film.zip"])("a disk that fills under %s is named, and is left as it was", async (path) => {
  const env = preloading(`import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    let free = 2000;
    for (const name of ["writeSync", "writeFileSync"]) {
      const write = fs[name];
      fs[name] = (file, bytes, ...rest) => {
        if ((free -= bytes.length) < 0) throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
        return write(file, bytes, ...rest);
      };
    }
    syncBuiltinESMExports();`);
  const cwd = folderWith({ "tick.json": ticking(), "film.zip": "old" });
  const before = contents(cwd);
  const result = await run(cwd, `record tick.json -o ${path} --overwrite ${SMALL}`, env);
  expect(result).toMatchObject({ status: 1, stderr: `${path}: the disk is full.\n` });
  expect(contents(cwd)).toEqual(before);
});

test("a folder that exists is not made again, which Windows refuses for a drive's root", async () => {
  const env = preloading(`import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { resolve } from "node:path";
    const { mkdirSync } = fs;
    fs.mkdirSync = (path, options) => {
      if (resolve(path) === process.cwd()) throw Object.assign(new Error("EPERM"), { code: "EPERM" });
      return mkdirSync(path, options);
    };
    syncBuiltinESMExports();`);
  const cwd = folderWith({ "tick.json": ticking(1) });
  for (const path of [".", "film.zip"])
    expect(await run(cwd, `record tick.json -o ${path} ${SMALL}`, env)).toMatchObject(SAVED);
});

test.skipIf(process.platform !== "linux")("Ctrl-C leaves no browser, no new file and the old file", async () => {
  const [cwd, TMPDIR] = [folderWith({ "tick.json": ticking(3600), "film.webm": "old" }), folderWith()];
  const { child, output, ended } = start(cwd, `record tick.json -o film.webm --overwrite ${SMALL}`, { TMPDIR });
  await expect.poll(() => output.stdout).toContain("Recording");
  const [browser] = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8").split(" ");
  const isRunning = async () => /^State:\s+[^Z]/m.test(readFileSync(`/proc/${browser}/status`, "utf8"));
  expect(await isRunning()).toBe(true);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 130, stderr: "Stopped. Nothing was saved.\n" });
  await expect.poll(() => isRunning().catch(() => false)).toBe(false);
  expect(contents(cwd)).toEqual({ "film.webm": btoa("old"), "tick.json": expect.any(String) });
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test.skipIf(process.platform === "win32").each([
  [1000, "", false],
  [1000, " --no-sandbox", true],
  [0, "", true],
])("as user %i with '%s', a browser that fails is tried without its sandbox: %s", async (user, flag, without) => {
  const cwd = folderWith({ browser: '#!/bin/sh\necho "$@" >> "$0.log"\nexit 1\n' });
  chmodSync(join(cwd, "browser"), 0o755);
  const env = { RIDGELINE_BROWSER: join(cwd, "browser"), RIDGELINE_SANDBOX: "" };
  const { stderr } = await run(cwd, `shot bezier -o a.png${flag}`, {
    ...env,
    ...preloading(`process.getuid = () => ${user};`),
  });
  expect(readFileSync(join(cwd, "browser.log"), "utf8").includes("--no-sandbox")).toBe(without);
  expect([stderr.includes("would not start"), stderr.includes("--no-sandbox")]).toEqual([true, !without]);
});
