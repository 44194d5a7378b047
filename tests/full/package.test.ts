// The package as others get it: installed outside the checkout, from a tarball and from a git URL.

import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folderWith, start } from "../browser/support/command.ts";
import { newPage } from "../browser/support/pages.ts";

// As a user's shell has it, without what npm and vitest add.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|VITEST)/.test(name)));
const shell = (cwd, command) => execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });
const VIEWPORT = { viewport: { width: 160, height: 90 } };
const source = mkdtempSync(join(tmpdir(), "ridgeline-source-"));
const tarball = join(source, `ridgeline-${manifest.version}.tgz`);

beforeAll(() => {
  const files = shell(".", "git ls-files --cached --others --exclude-standard").trim().split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(source, file));
  shell(source, "git init && git add -A && git -c user.name=test -c user.email=test@localhost commit -m source");
  shell(source, "npm ci --ignore-scripts --prefer-offline && npm pack");
}, 900_000);
afterAll(() => rmSync(source, { recursive: true }));

async function served(cwd, script, args) {
  const { output } = start(cwd, args, { NO_COLOR: "1", NODE_ENV: undefined }, [
    process.execPath,
    `node_modules/${script}`,
  ]);
  await expect.poll(() => output.stdout, { timeout: 120_000 }).toMatch(/http:\S+\s/);
  return /http:\S+/.exec(output.stdout)[0];
}

test.each([
  ["a tarball", tarball],
  ["a git URL", `git+${pathToFileURL(source).href}`],
])("from %s, it plays every level and records", async (_, address) => {
  const cwd = folderWith({ "package.json": { private: true } });
  shell(cwd, `npm install --prefer-offline "${address}"`);
  expect(shell(cwd, "npx --no -- ridgeline --version").trim()).toBe(manifest.version);
  const installed = readdirSync(join(cwd, "node_modules/ridgeline"), { recursive: true });
  expect(installed.filter((path) => path.endsWith("or.hgt"))).toHaveLength(1);

  shell(cwd, "npx --no -- ridgeline record oregon -o reel.mp4 --size 320x180 --fps 1");
  const options =
    "-v error -select_streams v -count_frames -show_entries stream=nb_read_frames,duration -of csv=p=0 reel.mp4";
  expect(execFileSync("ffprobe", options.split(" "), { cwd, encoding: "utf8" }).trim()).toBe("20.000000,20");

  const url = await served(cwd, `ridgeline/${manifest.bin.ridgeline}`, "--port 0 --no-open");
  const page = await newPage(VIEWPORT);
  for (const id of readdirSync("levels").flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? [])) {
    await page.goto(`${url}?level=${id}`);
    await page.waitForFunction(() => window.ridgeline?.stats.triangles > 0, undefined, { timeout: 120_000 });
  }
});

/** A GeoTIFF is read by a worker, a small JPEG by WebAssembly in the page, and a video needs the recorder's workers. */
const GAME = `
import { createEngine, recordBlob } from "ridgeline";
import heights from "ridgeline/assets/terrain/sangre-de-cristo.tif?url";
import colours from "ridgeline/assets/terrain/survey-map.jpg?url";

const engine = createEngine({ canvas: document.querySelector("canvas")! });
await engine.load({
  entities: [
    { Mesh: { shape: "grid", source: heights, size: 2, resolution: 32 }, Material: { texture: colours } },
    { Camera: {}, Transform: { position: [0, 2, 2] } },
  ],
});
const { size } = await recordBlob(engine, { format: "webm", width: 64, height: 36, frames: 2 });
Object.assign(window, { result: { size, triangles: engine.stats.triangles } });

// @ts-expect-error: the types know the shapes.
export const wrong = () => engine.load({ entities: [{ Mesh: { shape: "sqhere" } }] });
`;

/** The user's own import of bitECS works on our world, which shows that the library left it unbundled. */
const HEADLESS = `
import { addPrefab, addComponent, Not, query } from "bitecs";
import { createSimulation, Mesh, Transform } from "ridgeline";

const { world } = await createSimulation({ entities: [{}, { Mesh: {} }] });
addComponent(world, addPrefab(world), Transform);
console.log(world.query(Transform, Not(Mesh)).length * query(world, [Mesh]).length);
`;

test("a Vite project imports it, with types, in development and built; and so does Node", async () => {
  const compilerOptions = {
    strict: true,
    target: "es2023",
    module: "preserve",
    types: ["vite/client"],
    noEmit: true,
    skipLibCheck: true,
  };
  const cwd = folderWith({
    "package.json": { private: true, type: "module" },
    "tsconfig.json": { compilerOptions, files: ["game.ts"] },
    "index.html": '<canvas></canvas><script type="module" src="game.ts"></script>',
    "game.ts": GAME,
    "headless.js": HEADLESS,
  });
  const { vite, typescript } = manifest.devDependencies;
  shell(cwd, `npm install --prefer-offline "${tarball}" "vite@${vite}" "typescript@${typescript}"`);
  expect(shell(cwd, "node headless.js").trim()).toBe("1");
  shell(cwd, "npx --no -- tsc && npx --no -- vite build");

  for (const mode of ["dev", "preview"]) {
    const page = await newPage(VIEWPORT);
    await page.goto(await served(cwd, "vite/bin/vite.js", `${mode} --host 127.0.0.1 --port 0`), { timeout: 120_000 });
    const result = await (await page.waitForFunction(() => window.result, undefined, { timeout: 120_000 })).jsonValue();
    expect(result.triangles).toBeGreaterThan(500);
    expect(result.size).toBeGreaterThan(500);
  }
});
