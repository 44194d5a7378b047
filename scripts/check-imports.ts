// Keeps the layers apart: who may import whom, and who may call WebGL.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

interface Boundary {
  from: RegExp;
  /** The project files that it may import. Packages are not restricted. */
  allowed: RegExp;
  why: string;
}

const BOUNDARIES: Boundary[] = [
  { from: /^engine\//, allowed: /^(engine|shaders)\//, why: "the engine knows nothing of the player" },
  { from: /^engine\/formats\//, allowed: /^engine\/formats\//, why: "file readers stand alone" },
  { from: /^engine\/core\//, allowed: /^engine\/(core|formats)\//, why: "the core knows no particular component" },
  {
    from: /^engine\/geometry\//,
    allowed: /^engine\/(core|formats|geometry|components|terrain\/(quadtree|survey))/,
    why: "geometry is pure",
  },
  {
    from: /^engine\/components\//,
    allowed: /^engine\/(core|formats|components)\//,
    why: "components are declarations",
  },
  { from: /^engine\/level\//, allowed: /^engine\/(?!gl\/)/, why: "levels load without a browser" },
  {
    from: /^game\/ridge-run\//,
    allowed: /^game\/ridge-run\//,
    why: 'the sample game uses only the public API, from "ridgeline"',
  },
];

function faultsIn(file: string): string[] {
  const text = readFileSync(file, "utf8");
  const imports = [...text.matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g)].map(([, path]) =>
    posix.join(posix.dirname(file), path),
  );
  const crossings = BOUNDARIES.filter(({ from }) => from.test(file)).flatMap(({ allowed, why }) =>
    imports.filter((path) => !allowed.test(path)).map((path) => `${file} imports ${path}, but ${why}.`),
  );
  const callsGl = !file.startsWith("engine/gl/") && /\bgl\.(?!isContextLost)\w+\(/.test(text);
  return callsGl ? [...crossings, `${file} calls WebGL, which belongs in engine/gl/.`] : crossings;
}

const files = ["engine", "game"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => `${folder}/${path.replaceAll("\\", "/")}`),
);
const faults = files.filter((file) => file.endsWith(".ts")).flatMap(faultsIn);
console.log(faults.join("\n") || "Imports keep to their boundaries.");
process.exitCode = faults.length > 0 ? 1 : 0;
