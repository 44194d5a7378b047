// Renders the level select's pictures into assets/cards/: one frame of each level, and the ridges of its heading.
// Level ids on the command line render only those.

import { readFileSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { createServer } from "vite";
import type { Settings } from "../engine/core/fields.ts";
import type { Engine } from "../engine/engine.ts";
import { readFile } from "../engine/formats/read.ts";
import { findBrowser } from "../game/cli/find-browser.ts";
import { LEVELS } from "../game/levels.ts";

/** With `reel`, the time is in the level's demo reel. */
type Shot = { time?: number; reel?: boolean; edits?: Settings };

const shots: Record<string, Shot | undefined> = JSON.parse(readFileSync("assets/cards/shots.json", "utf8"));
const [WIDTH, HEIGHT] = [960, 460];

/** Rows of a real terrain, each hiding those behind it. */
async function ridges(file: string): Promise<string> {
  const { width, height, heights, min, max } = (await readFile(file, readFileSync(file), { as: "heights" })).data;
  const [ROWS, STEPS, ACROSS, TALL] = [22, 200, 800, 120];
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const near = row / (ROWS - 1);
    const start = width * Math.round((0.38 + 0.42 * near) * (height - 1));
    const points = Array.from({ length: STEPS + 1 }, (_, step) => {
      const share = (heights[start + Math.round((step / STEPS) * (width - 1))] - min) / (max - min);
      return `${(step * ACROSS) / STEPS} ${(TALL * (0.66 + 0.33 * near - 0.78 * share ** 1.3)).toFixed(1)}`;
    });
    return `<path d="M-9 ${TALL + 9} ${points.join(" ")}H${ACROSS + 9}V${TALL + 9}" stroke-opacity="${(0.45 + 0.55 * near).toFixed(2)}"/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${ACROSS} ${TALL}" preserveAspectRatio="none">
<linearGradient id="glow" gradientUnits="userSpaceOnUse" x2="0" y1="10" y2="${TALL}"><stop stop-color="#ffd2a3"/><stop offset=".35" stop-color="#f4ad6b"/><stop offset="1" stop-color="#4d6f8f"/></linearGradient>
<linearGradient id="ends"><stop stop-color="#0d1218"/><stop offset=".3" stop-color="#0d1218" stop-opacity="0"/><stop offset=".88" stop-color="#0d1218" stop-opacity="0"/><stop offset="1" stop-color="#0d1218"/></linearGradient>
<style>path{fill:#0d1218;stroke:url(#glow);stroke-linejoin:round;vector-effect:non-scaling-stroke}</style>
${rows.join("\n")}
<rect width="${ACROSS}" height="${TALL}" fill="url(#ends)"/>
</svg>
`;
}

writeFileSync("assets/cards/ridges.svg", await ridges("assets/terrain/blanca.png"));

const named = process.argv.slice(2);
const ids = LEVELS.filter((id) => named.length === 0 || named.includes(id));
const server = await createServer({ server: { host: "127.0.0.1", hmr: false, watch: null }, logLevel: "error" });
const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--enable-unsafe-swiftshader"] });
try {
  await server.listen();
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  await page.goto(`${server.resolvedUrls!.local[0]}?bare`);
  for (const id of ids) {
    const picture = await page.evaluate(
      async ({ id, time = 0, reel, edits, reelModule }) => {
        const engine = (window as unknown as { ridgeline: Engine }).ridgeline;
        engine.hold();
        await engine.load(id, { edits });
        engine.renderAt(reel ? 0 : time);
        if (reel) (await import(reelModule)).showReelAt(engine.world, time);
        engine.render();
        return engine.canvas.toDataURL("image/jpeg", 0.84);
      },
      { id, ...shots[id], reelModule: "/engine/animation/film.ts" },
    );
    writeFileSync(`assets/cards/${id}.jpg`, Buffer.from(picture.split(",")[1], "base64"));
    console.log(`assets/cards/${id}.jpg`);
  }
} finally {
  await browser.close();
  await server.close();
}
