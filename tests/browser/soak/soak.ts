// Plays the whole game at random from a seed, checking after every step. SOAK_SEED picks another run.

import { setTimeout } from "node:timers/promises";
import { decode } from "fast-png";
import { expect } from "vitest";
import { seededRandom } from "../../../engine/core/random.ts";
import { HILL } from "../capture/scenes.ts";
import { ALP, WALKER } from "../support/levels.ts";
import { apiScript, newPage } from "../support/pages.ts";
import { greyPng, savePicture } from "../support/pictures.ts";
import { WALK } from "../support/tile-server.ts";
import { growth, vitalsOf, watchResources } from "../support/vitals.ts";
import { installHands } from "./hands.ts";
import { installTiming } from "./timing.ts";

const PICTURE = greyPng([
  [0, 90, 20],
  [255, 40, 130],
]);
const FILES = Object.entries({
  "hill.asc": HILL,
  "flat.csv": "5,5,5\n5,5,5\n5,5,5",
  "small.png": PICTURE,
  "cut.png": PICTURE.subarray(0, 40),
  "pyramid.off": "OFF 4 4 0\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3",
  "empty.txt": "",
  "alp.asc": ALP,
  "walk.gpx": WALK,
  "walker.glb": WALKER,
  "cut.glb": WALKER.subarray(0, 4000),
});
const SIZES = [
  [96, 54],
  [40, 70],
  [64, 64],
  [1, 1],
  [130, 20],
];
/** How often each kind of step comes. */
const MIX = {
  frame: 24,
  key: 30,
  drag: 24,
  overlay: 50,
  edit: 24,
  drop: 5,
  arrive: 10,
  resize: 3,
  record: 2,
  reopen: 3,
  level: 2,
};
const KINDS = Object.entries(MIX).flatMap(([kind, share]) => Array(share).fill(kind));

/**
 * Returns each step with the state after it. `levels` are ids or descriptions, and the first is an id. `slowly` runs it
 * on a slow network and processor.
 */
export async function soak({ seed, steps, levels, slowly = false }) {
  const random = seededRandom(Number(process.env.SOAK_SEED ?? seed));
  const pick = (list) => list[Math.floor(random() * list.length)];
  const page = await newPage({ viewport: { width: 96, height: 54 } });
  for (const script of [watchResources, installTiming, installHands]) await page.addInitScript(script);
  if (slowly) {
    const session = await page.context().newCDPSession(page);
    await session.send("Emulation.setCPUThrottlingRate", { rate: 2 });
    await page.route("**", (route) => setTimeout(80).then(() => route.continue()));
  }
  await page.route(
    ({ hostname }) => hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  await page.goto(`./?level=${levels[0]}`);
  await page.addScriptTag({ url: apiScript(), type: "module" });
  await page.locator(".level-ui").waitFor({ state: "attached" });
  await page.evaluate(() => {
    window.reported = [];
    ridgeline.on("error", ({ stack }) => reported.push(stack));
    timing.watchEdits();
    return hands.warmUp();
  });
  // A real key, so that sound is allowed.
  await page.keyboard.press("Shift");

  const inPage = async ([kind, given]) => {
    await timing.settle();
    return hands[kind](...given);
  };
  // Parts of the interface fetch their code on first use.
  const fetching = new Set();
  page.on("request", (request) => request.resourceType() === "script" && fetching.add(request));
  for (const ended of ["requestfinished", "requestfailed"]) page.on(ended, (request) => fetching.delete(request));
  async function act(kind, ...given) {
    const result = await page.evaluate(inPage, [kind, given]);
    // A worker that was stopped leaves its requests open.
    for (let tries = 0; fetching.size > 0 && tries < 50; tries++) await setTimeout(100);
    fetching.clear();
    return result;
  }
  let switches = 0;
  const special = {
    drop: ([name, content] = pick(FILES)) =>
      act("drop", name, new Uint8Array(Buffer.from(content)), random(), random()),
    resize: ([width, height] = pick(SIZES)) => page.setViewportSize({ width, height }),
    level: (id = levels[++switches % levels.length]) => act("load", id),
  };
  const [log, trace] = [[], []];
  async function step(kind) {
    // Keys, drags and edits may meet a file that is still opening. These need the scene to hold still.
    if (["record", "reopen", "level"].includes(kind)) await act("rest");
    log.push(kind);
    const did = await (special[kind]?.() ?? act(kind, ...Array.from({ length: 5 }, random))).catch((error) => error);
    log.push(`${log.pop()} ${did ?? ""}`);
    if (random() < 0.3) await act("frame", random());
    const faults = did instanceof Error ? [did.message] : await act("faults");
    trace.push(`${log.at(-1)}: ${await page.evaluate(() => hands.state())}`);
    const since = log.slice(
      Math.max(
        0,
        log.findLastIndex((line, i) => i < log.length - 1 && /^(level|reopen)/.test(line)),
      ),
    );
    for (const [i, url] of (faults.length > 0 ? await page.evaluate(() => window.differing ?? []) : []).entries())
      savePicture(`tests/output/soak-${seed}-${i}.png`, decode(Buffer.from(url.split(",")[1], "base64")));
    expect(faults, `step ${log.length}, after\n${[...since, ...faults].join("\n")}\n`).toEqual([]);
  }

  const vitals = await vitalsOf(page);
  async function restAfter(count) {
    await step("level");
    for (let i = 0; i < count; i++) await step(pick(KINDS));
    await step("reopen");
    await act("rest");
    await act("load", { title: "Empty", entities: [] });
    await act("frame", 0.5);
  }
  // Every world is larger once some level has fetched the game kit.
  for (const _ of levels.slice(1)) await step("level");
  await restAfter(steps / 2);
  const before = await vitals();
  await restAfter(steps / 2);
  // Code that is fetched on first use brings a few of its own, once.
  // Programs, samplers and a few small buffers outlast a level, and random edits ask for new ones.
  const slack = { glObjects: 100, glData: 4, nodes: 100, listeners: 20, megabytes: 12, wasmMegabytes: 4 };
  await expect.poll(async () => growth(before, await vitals(), slack)).toEqual([]);
  await page.close();
  return trace;
}
