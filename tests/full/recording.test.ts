// Recordings at full length and size, read back by other programs.

import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { headers } from "../../engine/formats/pictures/headers.ts";
import { ticking } from "../browser/capture/scenes.ts";
import { folderWith, run, start } from "../browser/support/command.ts";

const tool = (name, cwd, args) => execFileSync(name, `-v error ${args}`.split(" "), { cwd, maxBuffer: 1 << 28 });
const probe = (cwd, file) =>
  JSON.parse(tool("ffprobe", cwd, `-count_frames -show_streams -show_format -of json ${file}`));

test.each([
  ["film.mp4", 640, 360, "h264"],
  ["film.webm", 361, 641, "vp9"],
])("%s: 300 frames at 15 a second last 20 s, seek, and keep their colours", async (file, width, height, codec) => {
  const cwd = folderWith({ "tick.json": ticking() });
  expect(await run(cwd, `record tick.json -o ${file} --fps 15 --size ${width}x${height}`)).toMatchObject({ status: 0 });
  const { streams, format } = probe(cwd, file);
  expect(streams).toMatchObject([{ codec_name: codec, width, height, nb_read_frames: "300", color_space: "bt709" }]);
  expect([streams[0].r_frame_rate, Number(format.duration).toFixed(3)]).toEqual(["15/1", "20.000"]);

  for (const second of [0, 7, 19]) {
    const rgb = tool("ffmpeg", cwd, `-ss ${second} -i ${file} -frames:v 1 -f rawvideo -pix_fmt rgb24 -`);
    const centre = 3 * ((height >> 1) * width + (width >> 1));
    const found = [...rgb.subarray(0, 3), ...rgb.subarray(centre, centre + 3)];
    const errors = [10 * second, 0, 255, 0, 255, 0].map((value, i) => Math.abs(value - found[i]));
    expect(Math.max(...errors), `${found.join()} at ${second} s`).toBeLessThanOrEqual(3);
  }
});

test("video is 1920x1080 at 30 a second for the reel's length, and takes 4K and odd rates", async () => {
  const cwd = folderWith({ "tick.json": ticking(0.5) });
  await run(cwd, "record tick.json -o usual.mp4");
  await run(cwd, "record tick.json -o tall.mp4 --size 2160x3840 --fps 30000/1001 --frames 3");
  expect([...probe(cwd, "usual.mp4").streams, ...probe(cwd, "tall.mp4").streams]).toMatchObject([
    { width: 1920, height: 1080, r_frame_rate: "30/1", nb_read_frames: "15" },
    { width: 2160, height: 3840, r_frame_rate: "30000/1001", nb_read_frames: "3" },
  ]);
});

test("the default is 300 JPEGs of 1280x720, and a later range matches them", async () => {
  const cwd = folderWith({ "tick.json": ticking() });
  await run(cwd, "record tick.json -o frames.zip");
  await run(cwd, "record tick.json -o end --start 290");
  const zipped = unzipSync(readFileSync(join(cwd, "frames.zip")));
  expect(Object.keys(zipped)).toEqual(Array.from({ length: 300 }, (_, i) => `${String(i).padStart(3, "0")}.jpg`));
  expect(headers.jpeg(zipped["299.jpg"])).toMatchObject({ width: 1280, height: 720 });
  const same = readdirSync(join(cwd, "end")).filter(
    (name) => name.endsWith(".jpg") && readFileSync(join(cwd, "end", name)).equals(zipped[name]),
  );
  expect(same).toHaveLength(10);
});

const LEVELS = readdirSync("levels").flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);

test.each(LEVELS)("a range of %s is the same as that part of a whole run", async (id) => {
  const cwd = folderWith();
  const small = `record ${id} --size 160x90 --fps 0.5 --format png`;
  expect(await run(cwd, `${small} -o whole --frames 8`)).toMatchObject({ status: 0 });
  expect(await run(cwd, `${small} -o part --start 5 --frames 3`)).toMatchObject({ status: 0 });
  const hashes = (folder) =>
    ["005", "006", "007"].map((name) => hash("sha1", readFileSync(join(cwd, folder, `${name}.png`))));
  expect(hashes("part")).toEqual(hashes("whole"));
  expect(new Set(hashes("part")).size).toBe(3);
});

/** Megabytes that a process and its descendants hold. */
function residentIn(pid) {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const rows = table.map((row) => row.trim().split(/\s+/).map(Number));
  const sum = ([id, , own]) => rows.filter(([, parent]) => parent === id).reduce((all, row) => all + sum(row), own);
  return sum(rows.find(([id]) => id === pid) ?? [-1, 0, 0]) / 1024;
}

test.each(["long.zip", "long.mp4"])("1,800 frames of 1080p into %s keep memory bounded", async (file) => {
  const cwd = folderWith({ "tick.json": ticking() });
  const { child, ended } = start(cwd, `record tick.json -o ${file} --size 1920x1080 --fps 90 --no-antialias`);
  const samples = [];
  const timer = setInterval(() => samples.push(residentIn(child.pid)), 1000);
  expect(await ended.finally(() => clearInterval(timer))).toMatchObject({ status: 0 });
  // The raw frames come to 15,000 MB.
  expect(Math.max(...samples) - Math.max(...samples.slice(0, samples.length / 2))).toBeLessThan(200);
  expect(Math.max(...samples)).toBeLessThan(2500);
});
