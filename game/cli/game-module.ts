// `--game MODULE`: bundles a user's game into one script, which runs in this process and in the page alike.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import type { BuildFailure, Plugin } from "esbuild";
import { checkReadable } from "./disk.ts";

/** The game must share the running engine, so "ridgeline" becomes a module that reads it from a global. */
const sharedEngine = (source: string): Plugin => ({
  name: "shared-engine",
  setup(build) {
    build.onResolve({ filter: /^ridgeline$/ }, ({ path }) => ({ path, namespace: "engine" }));
    build.onLoad({ filter: /.*/, namespace: "engine" }, () => ({ contents: source }));
  },
});

/** Vite's way to import a shader as text. */
const rawImports: Plugin = {
  name: "raw-imports",
  setup(build) {
    build.onLoad({ filter: /\.\w+$/ }, async ({ path, suffix }) =>
      suffix === "?raw" ? { contents: await readFile(path), loader: "text" } : undefined,
    );
  },
};

function buildError(cause: BuildFailure): Error {
  const [first] = cause.errors ?? [];
  if (!first) return cause;
  const at = first.location ? `${first.location.file}:${first.location.line}:${first.location.column + 1}: ` : "";
  return new Error(at + first.text.replace("engine:ridgeline", "ridgeline"), { cause });
}

/** Without a source map, the script is the same wherever the module is kept. */
export async function bundleGame(path: string, sourceMap = false): Promise<string> {
  checkReadable(path);
  const [{ build }, { engineModuleSource }] = await Promise.all([import("esbuild"), import("./own-game.ts")]);
  const { outputFiles } = await build({
    entryPoints: [resolve(path)],
    bundle: true,
    write: false,
    format: "esm",
    target: "es2023",
    minifyWhitespace: true,
    sourcemap: sourceMap && "inline",
    logLevel: "silent",
    define: { "import.meta.env": "{}" },
    // A game with no packages of its own can use ours, such as bitecs and gl-matrix.
    nodePaths: createRequire(import.meta.url).resolve.paths("bitecs") ?? [],
    plugins: [sharedEngine(engineModuleSource()), rawImports],
  }).catch((cause: BuildFailure) => Promise.reject(buildError(cause)));
  return outputFiles[0].text;
}

/** Runs a game's script in this process. */
export async function importGameScript(path: string, script: string) {
  const { importGame } = await import("./own-game.ts");
  return importGame(`data:text/javascript,${encodeURIComponent(script)}`).catch((cause: Error) => {
    const needsPage = /^(document|window) is not defined/.test(cause.message);
    const advice = needsPage ? ". --game takes the module that exports `game`, not the page's script." : "";
    throw new Error(`${path}: ${cause.message}${advice}`, { cause });
  });
}

const USUAL_MODULES = ["game.ts", "game.js", "src/game.ts", "src/game.js"];

/** A level that names what only a game can define gets the option to add. The module is never run unasked. */
export function withGameAdvice(message: string, inputs: readonly string[]): string {
  if (!/Unknown (component|shader) "/.test(message)) return message;
  const folders = [...inputs.flatMap((input) => [dirname(input), join(dirname(input), "..")]), "."];
  const found = folders.flatMap((folder) => USUAL_MODULES.map((name) => join(folder, name))).find(existsSync);
  return `${message} If it is your game's own, add --game ${found ? relative(".", found) : "MODULE, which exports `game`"}`;
}
