// Levels that the released version saved, in Node. The browser tests open them, and the rest, as a user does.

import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { zipSync } from "fflate";
import { component, createSimulation, field, Mesh } from "ridgeline";
import { expect, test } from "vitest";
import { sourceRequest } from "../../engine/components/mesh.ts";
import { buildWorld } from "../../engine/load-level.ts";
import { games } from "../../game/games.ts";

test("a released level keeps every edit", async () => {
  const { edits } = JSON.parse(readFileSync("tests/released/level.json", "utf8"));
  const { get } = await createSimulation("tests/released/level.json", games);
  for (const [path, value] of Object.entries(edits))
    expect([path, get(path)].flat()).toEqual(
      [path, value].flat().map((part) => (typeof part === "number" ? expect.closeTo(part, 4) : part)),
    );
});

test("a released run replays to the same time", async () => {
  const { get } = await createSimulation("tests/released/run.json", games);
  expect([get("glider.Race.phase"), get("glider.Race.bullseyes")]).toEqual(["finished", 22]);
  expect(get("glider.Race.time")).toBeCloseTo(98.529312, 5);
});

const text = (content) => new TextEncoder().encode(content);
const HALF_DEGREES = text("ncols 2\nnrows 2\nxllcorner 10\nyllcorner 40\ncellsize 0.5\n1 2\n3 4\n");

test.each([
  ["half-degree.asc", HALF_DEGREES, { width: 2, max: 4 }],
  ["half-degree.zip", zipSync({ "a.asc": HALF_DEGREES }), { width: 2, max: 4 }],
  ["odd.hgt", new Uint8Array(2 * 50 * 50).fill(1), { width: 50, max: 257 }],
  ["grouped.txt", text("1.250 980 990\n1.300 1.100 995\n"), { width: 3, max: 995 }],
  ["numbered.csv", text("0,500,510\n1,505,520\n2,530,515\n3,560,540\n"), { width: 3, max: 560 }],
])("%s, which is now refused as ambiguous, still opens with a saved level", async (name, bytes, expected) => {
  const open = (source) =>
    buildWorld(
      { entities: [{ name: "land", Mesh: { shape: "grid", source } }] },
      { readBytes: async (address) => (address === source ? bytes : Promise.reject(new Error("none"))) },
    );
  expect(await open(name).then(() => "opened", String)).toMatch(/correction/);
  const { world } = await open(`files/1/data/${name}`);
  const { data, assumptions } = world.assets.reading(sourceRequest(world.get(world.entity("land"), Mesh)));
  expect([data, assumptions.map(({ text }) => text).join()]).toMatchObject([
    expected,
    expect.stringContaining("as when it was saved"),
  ]);
});

test("the released guide's game runs unchanged", async ({ onTestFinished }) => {
  const listings = readFileSync("tests/released/guide.md", "utf8").matchAll(/^`(\S+)`\n\n```\w+\n(.*?)```/gms);
  const files = Object.fromEntries([...listings].map(([, name, text]) => [name, text]));
  // Inside the checkout, where "ridgeline" is the source.
  mkdirSync("tests/output", { recursive: true });
  const folder = mkdtempSync(resolve("tests/output/guide-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["game.js", "public/gems.json"]) writeFileSync(join(folder, basename(name)), files[name]);
  for (const path of ["terrain/crestone.png", "sounds/chime.wav"])
    cpSync(`assets/${path}`, join(folder, basename(path)));
  const { game } = await import(join(folder, "game.js"));
  const run = await createSimulation(join(folder, "gems.json"), game);
  run.hold("ArrowUp");
  run.hold("PadLeft", 0.3);
  run.advance(10);
  expect(run.get("ball.Roller.gems")).toBeGreaterThan(0);
  run.seek(0);
  expect(run.get("ball.Hud.text")).toBe("80 gems to go");
});

test("a game keeps its own components of names that the engine has since taken up", async () => {
  const names =
    "Velocity Collider RigidBody Character Physics Menu Route Emitter Attachment Music Title Credit Labels Units Profile".split(
      " ",
    );
  const components = names.map((name) => component(name, "The game's own.", { count: field.number(0, "A count.") }));
  const step = (world) =>
    components.forEach((type) =>
      world.query(type).forEach((each) => world.set(each, type, { count: world.get(each, type).count + 1 })),
    );
  const own = Object.fromEntries(names.map((name) => [name, { count: 1 }]));
  const sim = await createSimulation(
    { entities: [{ name: "a", Mesh: {}, ...own }, { Camera: {} }] },
    { components, systems: [{ step }] },
  );
  sim.advance(1);
  sim.seek(0.5);
  expect(names.map((name) => sim.get(`a.${name}.count`))).toEqual(names.map(() => 31));
});
