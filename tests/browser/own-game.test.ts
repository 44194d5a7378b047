// The command's tools for a user's own game.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { folderWith, run, start } from "./support/command.ts";
import { get, newPage, reloadWhenStored } from "./support/pages.ts";

/** The files that the released guide had its reader write. */
function releasedGame() {
  const listings = readFileSync("tests/released/guide.md", "utf8").matchAll(/^`(\S+)`\n\n```\w+\n(.*?)```/gms);
  return folderWith({
    ...Object.fromEntries([...listings].map(([, name, text]) => [name, text])),
    "public/crestone.png": readFileSync("assets/terrain/crestone.png"),
    "public/chime.wav": readFileSync("assets/sounds/chime.wav"),
  });
}

test("check says what the released guide's level needs, and accepts it with that", async () => {
  const cwd = releasedGame();
  const { stderr, status } = await run(cwd, "check public/gems.json");
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/"Roller"\. If it is your game's own, add --game game\.js\n$/),
  ]);
  expect((await run(cwd, "check public/gems.json --game game.js")).stdout).toContain("OK");
  expect((await run(cwd, "play public/gems.json --no-open --port 0")).stderr).toContain("add --game game.js");
  expect((await run(cwd, "check public/gems.json --game main.js")).stderr).toContain("not the page's script");
});

test.each([
  ["none.ts", undefined, "none.ts: there is no such file."],
  ["a.ts", "export const game = {", "a.ts:1:22: "],
  [
    "a.ts",
    'import { spwan } from "ridgeline"; export const game = spwan;',
    'No matching export in "ridgeline" for import "spwan"',
  ],
  ["a.ts", "export const rules = {};", "a.ts: it must `export const game"],
])("--game %s holding %j is refused", async (name, text, message) => {
  const { stderr, status } = await run(folderWith(text ? { [name]: text } : {}), `check oregon --game ${name}`);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test("shot draws a TypeScript game's own shader", async () => {
  const output = join(folderWith(), "a.png");
  const words = "shot examples/material/level.json --game examples/material/game.ts --size 64x64 --no-overlay".split(
    " ",
  );
  expect(await run(".", [...words, "--set", "blob.Material.parameters=0,1,0,0", "-o", output])).toMatchObject({
    status: 0,
  });
  const { data, channels } = decode(readFileSync(output));
  const isHot = (_, i) => i % channels === 0 && data[i] > 240 && data[i + 2] < 40;
  expect(data.filter(isHot).length).toBeGreaterThan(50);
});

const STAGES = `
import { changeLevel, chosen, component, field, spawn, type Game } from "ridgeline";
const Score = component("Score", "", { points: field.number(0, "") });
export const game: Game = {
  components: [Score],
  systems: [{ step(world) {
    const player = world.entity("player");
    const { points } = world.get(player, Score);
    if (chosen(world, player) === "Score") {
      world.set(player, Score, { points: points + 1 });
      spawn(world, { Mesh: { shape: "model", source: "rock.off" } });
    }
    if (chosen(world, player) === "Next") changeLevel(world, \`stages/\${1 + 1}.json\`, { "player.Score.points": points });
  } }],
};`;
const stage = (title) => ({
  version: 1,
  title,
  entities: [{ name: "player", Score: {}, Menu: { items: ["Score", "Next"] } }, { Camera: {} }],
});

test("play runs a game into its second level, which survives a reload and shows a saved change", async () => {
  const cwd = folderWith({
    "game.ts": STAGES,
    "one.json": stage("One"),
    "stages/2.json": stage("Two"),
    "rock.off": readFileSync("assets/meshes/cube.off"),
    "secrets.json": { key: 1 },
  });
  const { output } = start(cwd, "play one.json --game game.ts --port 0 --no-open");
  await expect.poll(() => output.stdout + output.stderr).toMatch(/http:\S+\s/);
  const page = await newPage({ viewport: { width: 480, height: 320 } });
  await page.goto(/http:\S+/.exec(output.stdout)[0]);
  const choose = (name) => page.getByRole("button", { name, exact: true }).click();
  const points = () => expect.poll(() => get(page, "player.Score.points").catch(() => {}));
  await choose("Score");
  await points().toBe(1);
  await choose("Next");
  await page.getByRole("heading", { name: "Two" }).waitFor();
  const second = await page.evaluate(() => window.ridgeline.source);
  const status = async (name) => (await page.request.get(new URL(name, second).href)).status();
  expect([await status("../rock.off"), await status("../secrets.json")]).toEqual([200, 404]);

  await expect.poll(() => page.evaluate(() => history.state?.work)).toBeTruthy();
  writeFileSync(join(cwd, "game.ts"), STAGES.replace("points + 1", "points + 10").replace("spawn(", "void ("));
  await reloadWhenStored(page);
  await points().toBe(1);
  await choose("Score");
  await points().toBe(11);
  await page.getByRole("button", { name: "All levels" }).click();
  await page.getByText("Oregon").first().waitFor();
  expect(await page.getByRole("alert").allInnerTexts()).toEqual([""]);
});

test("create writes a project whose level is valid, and never overwrites", async () => {
  const cwd = folderWith({ "taken/src/game.ts": "mine" });
  expect(await run(cwd, "create taken")).toMatchObject({
    status: 1,
    stderr: "taken already has src/game.ts. Nothing was written.\n",
  });
  expect(readdirSync(join(cwd, "taken"))).toEqual(["src"]);
  expect(await run(cwd, ["create", "My Game"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('cd "My Game"'),
  });
  const project = join(cwd, "My Game");
  const { name, scripts, dependencies } = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
  expect([name, existsSync(join(project, dependencies.ridgeline.slice("file:".length)))]).toEqual(["my-game", true]);
  expect((await run(project, scripts.check.replace("ridgeline ", ""))).stdout).toContain("OK");
});
