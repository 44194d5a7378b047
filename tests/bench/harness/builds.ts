// Production builds of everything that is timed. Each is made once a run, when it is first needed.

import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "vite";
import siteConfig from "../../../vite.config.ts";

export const ROOT = join(import.meta.dirname, "../../..");
export const OUTPUT = join(ROOT, "tests/output/bench");
/** The folder that the stage serves. */
export const SERVED = join(OUTPUT, "served");
const PEERS = join(ROOT, "tests/bench/peers");

export const LEVELS = readdirSync(join(ROOT, "levels")).flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);

/** Remembers what `make` gave for each first argument. */
export function once(make) {
  const made = new Map();
  return (key?) => (made.has(key) ? made : made.set(key, make(key))).get(key);
}

const installPeers = once(() => {
  const changedAt = (path) => statSync(join(PEERS, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json")) return;
  console.error("Installing the peers.");
  execSync("npm ci --ignore-scripts", { cwd: PEERS, stdio: ["ignore", process.stderr, process.stderr] });
});

const buildInto = (folder, config) =>
  build({
    root: ROOT,
    logLevel: "error",
    ...config,
    build: { ...config.build, outDir: join(SERVED, folder), emptyOutDir: true },
  });

export const buildSite = once(() => buildInto("site", {}));

/** Gives the path of the `ridgeline` command. */
export const buildCommand = once(async () => {
  await buildSite();
  await buildInto("command", { configFile: join(ROOT, "vite.command.config.ts") });
  return join(SERVED, "command/ridgeline.js");
});

/** Builds a script of tests/bench as the site is built, into a page with one canvas, and gives the page's address. */
export const buildPage = once(async (script) => {
  installPeers();
  const folder = basename(script, ".ts");
  const rolldownOptions = {
    input: join(ROOT, "tests/bench", script),
    output: { topLevelVar: false, entryFileNames: "main.js" },
  };
  await buildInto(folder, {
    ...siteConfig,
    configFile: false,
    plugins: siteConfig.plugins.filter(({ name }) => name !== "levels-and-assets"),
    build: { ...siteConfig.build, rolldownOptions },
  });
  // Hidden, so that the browser is not still compositing one side's frame while the next side is timed.
  const canvas = '<canvas width="1280" height="720" style="visibility: hidden"></canvas>';
  writeFileSync(
    join(SERVED, folder, "index.html"),
    `<!doctype html>${canvas}<script type="module" src="main.js"></script>`,
  );
  return `${folder}/index.html`;
});

/** Saves an input where pages can fetch it, and gives its address. */
export function saveInput(name, content) {
  mkdirSync(join(SERVED, "inputs"), { recursive: true });
  writeFileSync(join(SERVED, "inputs", name), content);
  return `/inputs/${name}`;
}
