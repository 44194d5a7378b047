import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { folderWith, run } from "../support/command.ts";
import { HILL, ticking } from "./scenes.ts";
import { triangleGltf } from "../support/triangle-gltf.ts";

const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]));
const naming = (source) => ({ version: 1, entities: [{ Mesh: { shape: "grid", source } }] });

test("shot puts data into a level, presses keys, then sets, and prints the corrected load report", async () => {
  const level = ticking();
  level.entities[0].Mesh = { shape: "grid", size: 1 };
  level.entities[0].Material.colorBy = "plain";
  level.entities[1].Transform.position = [0, 3, 1];
  level.slots = { heights: { label: "Heights", path: "ball.Mesh.source" } };
  level.keys = { r: { help: "Red", set: { "ball.Material.color": "#ff0000", "camera.Camera.background": "#111111" } } };
  const cwd = folderWith({ "mine.json": level, "my hïll #1.asc": HILL });
  const options = "--level mine.json --keys r --set camera.Camera.background=0,1,0 --assume cellSize=50 --size 32x32";
  const { stdout, stderr } = await run(cwd, ["shot", "my hïll #1.asc", "-o", "a.png", ...options.split(" ")]);
  expect([stdout, stderr]).toEqual([expect.stringMatching(/my hïll #1\.asc: .*3 x 3 heights.*\b50\b/s), ""]);
  const { data, channels } = decode(readFileSync(join(cwd, "a.png")));
  const pixel = (at) => [...data.subarray(channels * at, channels * at + 3)];
  expect([pixel(0), pixel(16 * 32 + 16)]).toEqual([
    [0, 255, 0],
    [255, 0, 0],
  ]);
});

test.each([
  ["record oregn -o out/a.mp4", /Did you mean "oregon"/],
  ["record oregon -o a.mp4 --size 1281x721", /1280x720 would work/],
  ["record oregon -o a.gif", /a folder, a \.zip, an \.mp4 or a \.webm/],
  ["shot oregon -o taken.png", /exists already/],
  ["shot nothing.tif -o a.png", /nothing\.tif: there is no such file/],
  ["inspect taken.png --assume unit=feet", /Did you mean "units"/],
  ["shot tick.json -o out/a.png --set ball.Mesh.sise=2", /^--set ball\.Mesh\.sise: .*Did you mean "size"/],
  ["play broken.json --port 0 --no-open", /^broken\.json:1:\d+: .*Did you mean "shape"/],
  ["play cut.off --port 0 --no-open", /^cut\.off.*(cut off|line \d)/],
  ["play tick.json --port 0 --no-open --keys §", /Unknown key "§"/],
  ["play bezier --port 0 --no-open --keys q", /Unknown key "q"\. Bezier Landscape has 1 2 3 4 /],
  [
    "play hill.asc --level bezier --port 0 --no-open --set camera.Camera.fov=0",
    /^--set camera\.Camera\.fov: 0 is below/,
  ],
])("%s fails with one line and leaves nothing", async (args, message) => {
  const cwd = folderWith({
    "taken.png": "mine",
    "tick.json": ticking(),
    "hill.asc": HILL,
    "cut.off": "OFF\n3 1 0\n0 0 0\n1 0",
    "broken.json": { version: 1, entities: [{ Mesh: { shap: "box" } }] },
  });
  const before = contents(cwd);
  const { status, stderr } = await run(cwd, args);
  expect([status, stderr.split("\n")]).toEqual([1, [expect.stringMatching(message), ""]]);
  expect(contents(cwd)).toEqual(before);
});

test("inspect reports every file in order, and fails if one does", async () => {
  const { status, stdout } = await run(folderWith({ "hill.asc": HILL }), "inspect --json gone.asc hill.asc");
  expect([status, ...stdout.trim().split("\n").map(JSON.parse)]).toMatchObject([
    1,
    { file: "gone.asc", error: "gone.asc: there is no such file." },
    { file: "hill.asc", kind: "heightfield", max: 20, cellSize: [30, 30] },
  ]);
});

test("inspect reports the files in a folder, but not their sidecars", async () => {
  const cwd = folderWith({ "maps/a.asc": HILL, "maps/a.prj": "+proj=utm +zone=10 +datum=WGS84", "maps/b.asc": HILL });
  const { status, stdout } = await run(cwd, "inspect --json maps");
  expect([status, ...stdout.trim().split("\n").map(JSON.parse)]).toMatchObject([
    0,
    { file: join("maps", "a.asc"), centre: { lat: expect.any(Number) } },
    { file: join("maps", "b.asc"), centre: null },
  ]);
});

test("check passes good levels, and keeps a level to the data files in its own folder", async () => {
  const refused = {
    up: ["../outside.asc", /outside the folder/],
    escaped: ["%2e%2e/outside.asc", /outside the folder/],
    linked: ["link.asc", /outside the folder/],
    hidden: [".private/hill.asc", /hidden/],
    shipped: ["ridgeline:../levels/x.txt", /outside the folder/],
    remote: ["http://127.0.0.1/hill.asc", /only files that are named relative/],
    other: ["key.pem", /extension/],
    missing: ["gone.asc", /no such file/],
  };
  const levels = Object.entries({ ...refused, good: ["data/hill.asc"] }).map(([name, [source]]) => [
    `level/${name}.json`,
    naming(source),
  ]);
  const data = ["outside.asc", "level/data/hill.asc", "level/.private/hill.asc", "level/key.pem"].map((name) => [
    name,
    HILL,
  ]);
  const cwd = folderWith(Object.fromEntries([...levels, ...data]));
  symlinkSync(join(cwd, "outside.asc"), join(cwd, "level/link.asc"));

  const { status, stdout, stderr } = await run(cwd, ["check", "bezier", ...levels.map(([name]) => name)]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^bezier: OK.*\nlevel\/good\.json: OK.*\n$/)]);
  expect(stderr.trim().split("\n")).toEqual(
    Object.values(refused).map(([, message]) => expect.stringMatching(message)),
  );
  expect(await run(cwd, "check level/up.json level/linked.json --allow .")).toMatchObject({ status: 0 });
  expect((await run(cwd, "shot level/linked.json -o a.png")).stderr).toMatch(/outside the folder/);
});

test("a model's addresses are percent-decoded once, wherever it is named", async () => {
  const model = triangleGltf("100%2520.bin");
  const cwd = folderWith({
    "a b.gltf": model,
    "100%20.bin": Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer),
    "level.json": { version: 1, entities: [{ Mesh: { shape: "model", source: "a%20b.gltf" } }] },
  });
  const shot = (input, name) => ["shot", input, "-o", name, "--size", "16x16", "--software"];
  for (const args of [
    ["inspect", "a b.gltf"],
    "check level.json",
    shot("a b.gltf", "a.png"),
    shot("level.json", "b.png"),
  ])
    expect([args, (await run(cwd, args)).stderr]).toEqual([args, ""]);
});
