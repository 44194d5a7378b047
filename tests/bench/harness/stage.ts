// The one browser and the loopback server that every side shares. Each side gets a page of its own.

import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import sirv from "sirv";
import { openHeadless } from "../../../game/cli/headless-browser.ts";
import { HEIGHT, WIDTH } from "../page/scenes.ts";
import { buildPage, buildSite, SERVED } from "./builds.ts";

const PATIENCE_MS = 300_000;
const QUIET_MS = 3000;

function rendererName() {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
}

export async function openStage(quick = false) {
  mkdirSync(SERVED, { recursive: true });
  const requests = [];
  const send = sirv(SERVED, { dev: true });
  const server = createServer((request, response) => {
    requests.push(request.url);
    send(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { browser, page: first } = await openHeadless();
  const renderer = await first.evaluate(rendererName);
  await first.close();

  /** A blank page with an empty cache. */
  async function newPage() {
    const page = await browser.newPage({
      viewport: { width: WIDTH, height: HEIGHT },
      baseURL: `http://127.0.0.1:${server.address().port}/`,
    });
    // tsx wraps named functions in this helper, which the functions sent to a page then call.
    await page.addInitScript("globalThis.__name = (named) => named");
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => console.error(error));
    page.on(
      "console",
      (message) => /GL_INVALID|WebGL: |Shader Error/.test(message.text()) && console.error(message.text()),
    );
    return page;
  }

  /** Opens a side, named "FILE/EXPORT", up to its first frame. page/sides.ts explains `options` and the methods. */
  async function openSide(side, options = {}) {
    const [address] = await Promise.all([buildPage("page/sides.ts"), buildSite()]);
    const page = await newPage();
    await page.goto(address);
    const ask =
      (name) =>
      (...values) =>
        page.evaluate(([name, values]) => window.bench[name](...values), [name, values]);
    const openMs = await ask("open")(side, options);
    const methods = Object.fromEntries(["time", "frames", "picture", "error", "call"].map((name) => [name, ask(name)]));
    return { openMs, ...methods, close: () => page.close() };
  }

  /** Opens the built player at an address such as "?level=oregon", and gives the time of its first whole frame. */
  async function openPlayer(query) {
    await buildSite();
    const page = await newPage();
    await page.addInitScript(watchFirstLevel);
    await page.goto(`site/index.html${query}`);
    return { page, startMs: await page.evaluate(() => window.started) };
  }

  return {
    quick,
    renderer,
    browser: `Chromium ${browser.version()}`,
    /** The path of each request that the server has had, in order. */
    requests,
    /** How many samples to take, where a full run takes `full`. */
    rounds: (full) => (quick ? 1 : full),
    newPage,
    openSide,
    openPlayer,
    /** Opens `{ name: [side, options] }`, one after another. */
    async openSides(sides) {
      const opened = {};
      for (const [name, side] of Object.entries(sides)) opened[name] = await openSide(...side);
      return opened;
    },
    /** Waits until pages have stopped fetching. */
    async settled() {
      for (let count; count !== requests.length; await setTimeout(QUIET_MS)) count = requests.length;
    },
    async cpuSeconds() {
      const session = await browser.newBrowserCDPSession();
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      await session.detach();
      return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    },
    closePages: () => Promise.all(browser.contexts().map((context) => context.close())),
    async close() {
      await browser.close();
      server.close().closeAllConnections();
    },
  };
}

/** Runs in the player before its own code. It pauses the clock, so that the page does not go on drawing. */
function watchFirstLevel() {
  window.started = new Promise((resolve) => {
    const set = (engine) => {
      Object.defineProperty(window, "ridgeline", { value: engine });
      const stop = engine.on("level", () => {
        const { gl } = engine;
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        resolve(performance.now());
        engine.world.clock.paused = true;
        stop();
      });
    };
    Object.defineProperty(window, "ridgeline", { set, configurable: true });
  });
}
