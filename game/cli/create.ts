// `ridgeline create`: writes a small game project, from the files in template/.

import { execSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import manifest from "../../package.json";
import { onDisk } from "./disk.ts";
import { SITE } from "./site.ts";

const TEMPLATE = import.meta.glob<string>("../../template/**/*", { query: "?raw", import: "default", eager: true });
const TARBALL = `ridgeline-${manifest.version}.tgz`;

function packageJson(folder: string): string {
  const { typescript, vite, vitest } = manifest.devDependencies;
  const name = basename(resolve(folder))
    .toLowerCase()
    .replaceAll(/[^a-z\d]+/g, "-")
    .replaceAll(/^-|-$/g, "");
  const project = {
    name: name || "game",
    private: true,
    type: "module",
    scripts: {
      dev: "vite",
      build: "tsc && vite build",
      test: "vitest run",
      check: "ridgeline check public/gems.json --game src/game.ts",
    },
    dependencies: { ridgeline: `file:vendor/${TARBALL}` },
    devDependencies: { typescript, vite, vitest },
  };
  return `${JSON.stringify(project, null, 2)}\n`;
}

/** This copy of Ridgeline as a tarball, so that the project needs no registry to have it, and can be moved. */
function packRidgeline(): Uint8Array {
  const staging = mkdtempSync(join(tmpdir(), "ridgeline-"));
  try {
    const root = join(SITE, "../..");
    for (const name of [...manifest.files, "LICENSE", "README.md"].filter((each) => existsSync(join(root, each))))
      cpSync(join(root, name), join(staging, name), { recursive: true });
    // Without its scripts, which would try to build it again.
    const published = { ...manifest, scripts: {}, devDependencies: {} };
    writeFileSync(join(staging, "package.json"), JSON.stringify(published, null, 2));
    execSync("npm pack --silent --no-update-notifier", { cwd: staging, stdio: "pipe" });
    return readFileSync(join(staging, TARBALL));
  } catch (cause) {
    throw new Error(`Ridgeline could not be packed for the project. ${(cause as Error).message}`, { cause });
  } finally {
    rmSync(staging, { recursive: true });
  }
}

const isTaken = (path: string) => onDisk(path, () => lstatSync(path, { throwIfNoEntry: false }));

export function create(folder: string): void {
  const files: Record<string, () => string | Uint8Array> = {
    "package.json": () => packageJson(folder),
    ".gitignore": () => "node_modules/\ndist/\n",
    [`vendor/${TARBALL}`]: packRidgeline,
    "public/chime.wav": () => readFileSync(join(SITE, "assets/sounds/chime.wav")),
  };
  for (const [path, text] of Object.entries(TEMPLATE)) files[path.split("/template/")[1]] = () => text;

  const taken = Object.keys(files).filter((name) => isTaken(join(folder, name)));
  if (taken.length > 0) throw new Error(`${folder} already has ${taken.join(", ")}. Nothing was written.`);
  const contents = Object.entries(files).map(([name, read]) => [join(folder, name), read()] as const);
  for (const [path, content] of contents) {
    onDisk(path, () => mkdirSync(dirname(path), { recursive: true }));
    onDisk(path, () => writeFileSync(path, content, { flag: "wx" }));
  }
  const quoted = /^[\w./\\:-]+$/.test(folder) ? folder : `"${folder}"`;
  console.log(`Created a game in ${folder}. Next:\n  cd ${quoted}\n  npm install\n  npm run dev`);
}
