import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { drop, textOf } from "../player/stage.ts";
import { folderWith, run } from "../support/command.ts";
import { get, newPage } from "../support/pages.ts";
import { serveTiles, terrariumTile, WALK } from "../support/tile-server.ts";
import { reload } from "../work/stage.ts";

test("the page asks for tiles only at a press that names the server, and keeps them over a reload", async () => {
  const page = await newPage({ viewport: { width: 480, height: 400 } });
  const asked = [];
  let status = 403;
  // Nothing that is meant for another host leaves the browser.
  await page.context().route(
    ({ hostname }) => hostname !== "127.0.0.1",
    (route) => {
      const { host, pathname } = new URL(route.request().url());
      asked.push(host);
      const body = Buffer.from(terrariumTile(...pathname.match(/\d+/g).map(Number)));
      return route.fulfill({ status, body, headers: { "Access-Control-Allow-Origin": "*" } });
    },
  );
  const open = async () => {
    await page.waitForFunction(() => window.ridgeline);
    await page.evaluate(() => (window.ridgeline.hold(), window.ridgeline.ready));
  };
  await page.goto("./");
  await open();
  await drop(page, { "walk.gpx": WALK });
  const button = page.getByRole("button", { name: "Download terrain from s3.amazonaws.com" });
  await button.waitFor();
  expect([asked, await textOf(page, ".error")()]).toEqual([[], expect.stringContaining("learns your IP address")]);

  await page.setViewportSize({ width: 320, height: 400 });
  expect(await page.locator(".error").evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);

  await button.click();
  await expect.poll(textOf(page, ".error")).toContain("s3.amazonaws.com refused, with 403");
  status = 200;
  await button.click();
  const credit = () => get(page, "overlay.Credit.sources").catch(() => "");
  await expect.poll(credit).toContain("Mapzen");
  expect(await get(page, "route.Route.source")).toMatch(/walk\.gpx$/);
  expect(new Set(asked)).toEqual(new Set(["s3.amazonaws.com"]));

  const tiles = (await get(page, "terrain.Mesh.source")).length;
  asked.length = 0;
  await reload(page);
  expect([(await get(page, "terrain.Mesh.source")).length, await credit(), asked]).toEqual([
    tiles,
    expect.stringContaining("Mapzen"),
    [],
  ]);
});

test("the command offers a download, takes tiles from a named source, and needs no server the second time", async () => {
  const server = await serveTiles();
  const cwd = folderWith({ "walk.gpx": WALK });
  expect(await run(cwd, "walk.gpx --no-open")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("give --download"),
  });
  const shot = () => run(cwd, `shot walk.gpx --tiles ${server.template} --size 64x36 -o walk.png --overwrite`);
  expect(await shot()).toMatchObject({ status: 0, stdout: expect.stringContaining(`Terrain: ${server.host}`) });
  const [source] = readdirSync(join(cwd, "ridgeline-tiles"));
  expect(readdirSync(join(cwd, "ridgeline-tiles", source))).toHaveLength(2 * server.asked.length);
  server.asked.length = 0;
  expect([(await shot()).status, server.asked]).toEqual([0, []]);
});
