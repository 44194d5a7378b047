import { once } from "node:events";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { preview } from "vite";
import { expect, inject, onTestFinished, test } from "vitest";
import { folderWith, start } from "../support/command.ts";
import { get, newPage } from "../support/pages.ts";
import { HILL } from "./scenes.ts";

const VIEWPORT = { viewport: { width: 160, height: 90 } };

async function play(cwd, args) {
  const { output } = start(cwd, `${args} --port 0 --no-open`);
  await expect.poll(() => output.stdout).toContain("Ctrl-C");
  return new URL(/http:\S+/.exec(output.stdout)[0]);
}

test("play serves the game and the input's own files, to its own address alone", async () => {
  const level = { version: 1, entities: [{ name: "land", Mesh: { shape: "grid", source: "data/a hill.asc" } }] };
  const cwd = folderWith({ "mine.json": level, "data/a hill.asc": HILL, "data/diary.txt": "private" });
  const url = await play(cwd, "mine.json --set land.Mesh.size=5");
  expect(url.hostname).toBe("127.0.0.1");
  const statusOf = async (path, options) => {
    const [response] = await once(request(url, { path, ...options }).end(), "response");
    return response.resume().statusCode;
  };

  const launch = `/launch/${url.searchParams.get("launch")}`;
  const { route } = (await (await fetch(new URL(`${launch}/launch.json`, url))).json()).level;
  const folder = `${launch}/${route.replace("/mine.json", "")}`;
  for (const path of ["/", "/levels/oregon.json", `${folder}/data/a%20hill.asc`])
    expect([path, await statusOf(path)]).toEqual([path, 200]);
  const others = [`${folder}/data/diary.txt`, `${folder}/data/`, "/mine.json", "/launch/0/launch.json", "/%"];
  for (const path of [...others, "/../command/ridgeline.js", "/%2e%2e/command/ridgeline.js"])
    expect([path, await statusOf(path)]).toEqual([path, 404]);
  for (const host of ["elsewhere.test", "localhost.elsewhere.test"])
    expect(await statusOf("/", { headers: { host } })).toBe(403);
  expect(await statusOf(`${launch}/output/0`, { method: "POST" })).toBe(405);

  const page = await newPage(VIEWPORT);
  await page.goto(`${url.href}&bare`);
  await expect.poll(() => get(page, "land.Mesh.size").catch(() => {})).toBe(5);

  let asked = 0;
  const other = createServer((_, response) => response.end(String(++asked))).listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const address = `http://127.0.0.1:${other.address().port}/hill.asc`;
  // The server's policy holds even for code that goes round the engine.
  await expect(page.evaluate((address) => fetch(address), address)).rejects.toThrow("Failed to fetch");
  expect(asked).toBe(0);
});

test("a served file may be saved again, but is refused once it or its folder is swapped for a link", async () => {
  const outside = folderWith({ "hill.asc": "private" });
  const cwd = folderWith({ "data/hill.asc": HILL, "new.asc": `${HILL}\n` });
  const url = await play(cwd, "data/hill.asc");
  const launch = new URL(`launch/${url.searchParams.get("launch")}/`, url);
  const [{ route }] = (await (await fetch(`${launch.href}launch.json`)).json()).files;
  const status = async () => (await fetch(launch.href + route)).status;

  renameSync(join(cwd, "new.asc"), join(cwd, "data/hill.asc"));
  expect(await status()).toBe(200);
  rmSync(join(cwd, "data/hill.asc"));
  expect(await status()).toBe(404);
  symlinkSync(join(outside, "hill.asc"), join(cwd, "data/hill.asc"));
  expect(await status()).toBe(403);
  rmSync(join(cwd, "data"), { recursive: true });
  symlinkSync(outside, join(cwd, "data"), "junction");
  expect(await status()).toBe(403);
});

test("`ready` waits for the input with its settings, for a level, and for a link", async () => {
  const url = await play(folderWith({ "hill.asc": HILL }), "hill.asc --level bezier --set camera.Camera.fov=33");
  const link = deflateSync(JSON.stringify({ level: "bezier", edits: { "camera.Camera.fov": 33 } }));
  const page = await newPage(VIEWPORT);
  // Reads `ready` as early as it can be read.
  await page.addInitScript(() => {
    const state = (engine) => [engine.level.title, engine.get("camera.Camera.fov")];
    const set = (engine) => (window.seen = Promise.resolve().then(() => engine.ready.then(() => state(engine))));
    Object.defineProperty(window, "ridgeline", { set });
  });
  for (const [query, fov] of [
    [url.search, 33],
    ["?level=bezier", expect.any(Number)],
    [`?opened#link=1.${link.toString("base64url")}`, 33],
  ]) {
    await page.goto(new URL(query, url).href);
    await page.waitForFunction(() => !!window.seen);
    expect(await page.evaluate(() => window.seen)).toEqual([expect.stringMatching(/zier/), fov]);
  }
});

test("the built site plays and records under a sub-path", async () => {
  const options = { base: "/some/where/", logLevel: "error", build: { outDir: inject("siteFolder") } };
  const server = await preview({ ...options, preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  const page = await newPage(VIEWPORT);
  const failed = [];
  page.on("response", (response) => response.status() < 400 || failed.push(response.url()));
  await page.goto(`${server.resolvedUrls.local[0]}?level=reflection`);
  await page.waitForFunction(() => window.ridgeline?.stats.triangles > 0);

  await page.goto(`${server.resolvedUrls.local[0]}tests/browser/page/index.html`);
  const size = await page.evaluate(async () => {
    await window.start({ root: "../../../" }).load("bezier");
    return (await api.recordStill(ridgeline, { width: 64, height: 36 })).size;
  });
  expect(size).toBeGreaterThan(500);
  expect(failed).toEqual([]);
});
