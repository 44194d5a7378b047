// A small level with a planned flight and looks, files to drop on it, and a description of the work that it holds.

import { strFromU8, unzipSync } from "fflate";
import { expect } from "vitest";
import { drop, opened, openSmall } from "../player/stage.ts";
import { saveLevel } from "../studio/stage.ts";
import { get, reloadWhenStored, settle } from "../support/pages.ts";
import { greyPng } from "../support/pictures.ts";

const look = (elevation, colorBy) => ({
  help: "Look",
  set: { "sun.Light.elevation": elevation, "terrain.Material.colorBy": colorBy },
});

export const PLANNED = {
  entities: [
    {
      name: "terrain",
      Mesh: { shape: "grid", source: "ridgeline:bezier/example.txt", size: 2 },
      Material: { colorBy: "jet" },
    },
    { name: "sun", Light: { kind: "sun" } },
    {
      name: "camera",
      Camera: {},
      Controls: { mode: "auto", ground: "terrain" },
      Flight: { terrain: "terrain", seconds: 4 },
      Animator: {},
    },
  ],
  panel: [{ label: "Sun", path: "sun.Light.elevation" }],
  keys: {
    1: look(60, "height"),
    2: look(25, "plain"),
    f: { help: "Flight", cycle: "camera.Flight.style", values: { tour: "tour", orbit: "orbit" } },
    "+": { help: "Exaggerate", multiply: "terrain.Transform.scale.y", by: 1.25 },
  },
  reel: { seconds: 4, flightSeconds: 4 },
  edits: { "clock.paused": true },
};

const SIZE = { width: 480, height: 400 };
export const openPlanned = (viewport = SIZE, changes = {}) => openSmall({ ...PLANNED, ...changes }, { viewport });

/** An ESRI grid with one hill, whose place depends on `seed`. */
export function hill(seed) {
  const height = (x, z) => Math.round(400 * Math.exp(-((x - 3 - (seed % 6)) ** 2 + (z - 4 - (seed % 4)) ** 2) / 7));
  const rows = Array.from({ length: 12 }, (_, z) => Array.from({ length: 12 }, (_, x) => height(x, z)).join(" "));
  return `ncols 12\nnrows 12\nxllcorner 500000\nyllcorner 4000000\ncellsize 100\n${rows.join("\n")}\n`;
}

export async function dropInto(page, slot, name, content) {
  await drop(page, { [name]: content }, slot);
  await expect
    .poll(() => get(page, slot === "heights" ? "terrain.Mesh.source" : "terrain.Material.texture"))
    .toContain(name);
  await opened(page);
  await settle(page);
}

export const dropHill = (page, seed) => dropInto(page, "heights", `hill-${seed}.asc`, hill(seed));
export const dropDrape = (page, seed) =>
  dropInto(
    page,
    "texture",
    `drape-${seed}.png`,
    greyPng([
      [seed, 255],
      [200, 90],
    ]),
  );

/** Runs `act`, and waits for the level that it opens. */
export async function reopening(page, act) {
  await page.evaluate(() => void (window.left = window.ridgeline.world));
  await act();
  await page.waitForFunction(() => window.ridgeline?.world !== window.left && document.querySelector(".level-ui"));
  await page.evaluate(() => window.ridgeline.ready);
}

export const reload = (page) => reopening(page, () => reloadWhenStored(page));

/** What Save level holds, apart from the view, and with each file's contents in place of its address. */
export async function workOf(page) {
  const { bytes } = await saveLevel(page);
  const { "level.json": text, ...files } = bytes[0] === 0x50 ? unzipSync(bytes) : { "level.json": bytes };
  const withContents = (_, value) =>
    typeof value === "string" && value in files ? strFromU8(files[value], true) : value;
  const { edits, reel } = JSON.parse(strFromU8(text), withContents);
  // These are stored once a second, so a quick reload may bring back earlier ones.
  const isView = (path) => /^camera\.(Transform|Camera|Controls)|^clock\.time$/.test(path);
  return { reel, edits: Object.fromEntries(Object.entries(edits).filter(([path]) => !isView(path))) };
}
