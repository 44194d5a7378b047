// Gzipped bytes of script and WebAssembly that a page fetches before it first draws, its workers' included.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildPage, buildSite, LEVELS, SERVED } from "../harness/builds.ts";
import { ratioOf } from "../harness/measure.ts";
import { OURS } from "../harness/pictures.ts";

const PEERS = { "three.js": "three", "Babylon.js": "babylon", PlayCanvas: "playcanvas" };
const MARK = "/first-draw";

const kilobytes = (paths) =>
  [...new Set(paths)]
    .filter((path) => /\.(js|wasm)$/.test(path))
    .reduce((sum, path) => sum + gzipSync(readFileSync(join(SERVED, path)), { level: 9 }).length / 1000, 0);

/** Runs in the page. A blocking request marks the first draw's exact place in the server's log. */
function markFirstDraw(mark) {
  const context = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = context[name];
    context[name] = function (...values) {
      if (!window.drawn) {
        const request = new XMLHttpRequest();
        request.open("GET", mark, false);
        request.send();
        window.drawn = true;
      }
      draw.apply(this, values);
    };
  }
}

/** With `settle`, it also counts what the page goes on to fetch. */
async function fetchedBy(stage, address, settle = true) {
  const page = await stage.newPage();
  await page.addInitScript(markFirstDraw, MARK);
  stage.requests.length = 0;
  const marked = page.waitForResponse(`**${MARK}`);
  await page.goto(address, { waitUntil: "commit" });
  await marked;
  if (settle) {
    await page.evaluate(() => window.ridgeline?.ready.then(() => window.ridgeline.set("clock.paused", true)));
    await stage.settled();
  }
  await page.close();
  const { requests } = stage;
  return {
    median: kilobytes(requests.slice(0, requests.indexOf(MARK))),
    onceSettled: settle ? kilobytes(requests) : undefined,
  };
}

export async function download(stage) {
  await buildSite();
  const wholeSite = kilobytes(readdirSync(join(SERVED, "site/code")).map((name) => `site/code/${name}`));
  const rows = { [OURS]: { ...(await fetchedBy(stage, "site/index.html?level=heightfield")), wholeSite } };
  for (const level of LEVELS.filter((id) => id !== "heightfield"))
    rows[`${OURS}, ${level}`] = await fetchedBy(stage, `site/index.html?level=${level}`, false);
  for (const [name, file] of Object.entries(PEERS))
    rows[name] = await fetchedBy(stage, await buildPage(`peers/small/${file}.ts`));
  return {
    what: "script before the heightfield level's first frame, against a lit box in each peer; then the other levels",
    ...ratioOf(rows),
    target: 1.75,
    unit: "kB",
    rows,
  };
}
