// A small level with a flight and a reel, and ways to look at what the studio makes of it.

import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { button, openSmall, SMALL } from "../player/stage.ts";
import { settle } from "../support/pages.ts";

export const VIEW = { viewport: { width: 480, height: 400 } };
const [terrain, camera] = SMALL.entities;
const flight = [
  [0, [0, 1, 2]],
  [2, [2, 1, 0]],
  [4, [0, 1, -2]],
  [6, [-2, 1, 0]],
];

export const FLYING = {
  entities: [
    { ...terrain, Material: { shading: "unlit" } },
    {
      ...camera,
      Controls: { mode: "auto", object: "terrain" },
      Animator: { period: 8, tracks: [{ path: "Transform.position", over: "terrain", keys: flight }] },
    },
  ],
  reel: {
    seconds: 4,
    tracks: [
      {
        path: "terrain.Transform.scale.y",
        keys: [
          [0, 1],
          [4, 3],
        ],
      },
    ],
  },
  edits: { "clock.paused": true },
};

export const openFlying = (changes = {}, options = {}) => openSmall({ ...FLYING, ...changes }, { ...VIEW, ...options });

/** The file that `act` makes the page download. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function saveLevel(page) {
  await button(page, "Save or share").click();
  const file = await downloaded(page, () => button(page, "Save level").click());
  await page.locator("dialog").waitFor({ state: "detached" });
  return file;
}

export async function savedReel(page) {
  const { bytes } = await saveLevel(page);
  return JSON.parse(bytes[0] === 0x50 ? strFromU8(unzipSync(bytes)["level.json"]) : bytes).reel;
}

export async function dragScene(page, pixels = 60) {
  await page.mouse.move(240, 110);
  await page.mouse.down();
  await page.mouse.move(240 + pixels, 120);
  await page.mouse.up();
  await settle(page);
  // Long frames let the damping run out.
  await page.evaluate(() => [1, 1, 1].forEach((seconds) => window.ridgeline.advance(seconds)));
}

export async function openTimeline(page) {
  await page.keyboard.press("z");
  await page.locator(".timeline").waitFor();
}

export const scrub = (page, time) => page.getByLabel("Time in the reel").fill(String(time));
export const keyframes = (page, lane = "Camera") =>
  page
    .getByRole("group", { name: lane, exact: true })
    .getByRole("button")
    .evaluateAll((marks) => marks.map(({ ariaLabel }) => parseFloat(ariaLabel.split(" at ")[1])));
