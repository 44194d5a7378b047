// Levels from anyone, in the page. `elsewhere` is a second server that would answer any site.

import { once } from "node:events";
import { createServer } from "node:http";
import { strToU8, zipSync } from "fflate";
import sirv from "sirv";
import { expect, inject, onTestFinished, test } from "vitest";
import { HILL } from "./capture/scenes.ts";
import { drop, SMALL, textOf } from "./player/stage.ts";
import { newPage } from "./support/pages.ts";

async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

const naming = (source) => ({ version: 1, entities: [{ Mesh: { shape: "grid", source } }] });

test("no level, address, redirect or zip makes the page ask another site, or run a script", async () => {
  const asked = [];
  const elsewhere = await listen(({ url }, response) => {
    asked.push(url);
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" });
    response.end(url.endsWith(".json") ? JSON.stringify(SMALL) : HILL);
  });
  const site = sirv(inject("siteFolder"));
  const home = await listen((request, response) =>
    request.url === "/moved.asc"
      ? response.writeHead(302, { Location: `${elsewhere}/hill.asc` }).end()
      : site(request, response),
  );
  const page = await newPage({ viewport: { width: 320, height: 240 } });
  const error = textOf(page, ".error");
  await page.goto(`${home}/?level=${elsewhere}/level.json`);
  await expect.poll(error).toMatch(/level\.json: it is on another site/);

  await drop(page, { "a.json": JSON.stringify(naming(`${elsewhere}/dropped.asc`)) });
  await expect.poll(error).toMatch(/dropped\.asc: it is on another site/);
  await drop(page, { "a.zip": zipSync({ "level.json": strToU8(JSON.stringify(naming(`${elsewhere}/zipped.asc`))) }) });
  await expect.poll(error).toMatch(/zipped\.asc: it is on another site/);

  const host = elsewhere.slice("http://".length);
  const script = "window.ran=1";
  const levels = [
    ...[`//${host}/a`, `\\\\${host}\\a`, ` HTTP://${host}/a`, `/\t/${host}/a`, "moved.asc"].map(naming),
    ...[`javascript:${script}`, `data:text/javascript,${script}`].map(naming),
    { entities: [], uses: [`data:text/javascript,${script}`] },
    { entities: [{ Camera: {} }, { Sky: { pictures: [`${elsewhere}/sky.png`] } }] },
  ];
  const outcomes = await page.evaluate(async (levels) => {
    const outcomes = [];
    for (const level of levels) outcomes.push(await ridgeline.load(level).catch(({ message }) => message));
    return outcomes;
  }, levels);
  const refusals = [...Array(4).fill(/another site/), /fetched/, /fetched/, /./, /Unknown module/, /another site/];
  expect(outcomes).toEqual(refusals.map((refusal) => expect.stringMatching(refusal)));

  await page.evaluate(
    (source) => ridgeline.load({ entities: [{ Sound: { source, loop: true } }] }),
    `${elsewhere}/a.wav`,
  );
  await page.keyboard.press("x");
  await expect.poll(error).toMatch(/a\.wav: it is on another site/);
  expect([asked, await page.evaluate(() => window.ran)]).toEqual([[], undefined]);
});

test("an engine whose root is on another site reads its levels and their files from there", async () => {
  const root = await listen(({ url }, response) => {
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" });
    response.end(url.endsWith(".json") ? JSON.stringify(naming("hill.asc")) : HILL);
  });
  const page = await newPage({ viewport: { width: 32, height: 32 } });
  await page.goto("tests/browser/page/index.html");
  await page.evaluate((root) => window.start({ root }).load("mine"), root);
  expect(await page.evaluate(() => ridgeline.stats.entities)).toBe(1);
});
