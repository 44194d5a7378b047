import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { convert, CORNER, geoTiff, hill } from "../../bench/formats/maps.ts";
import { geoJson } from "../../bench/formats/routes.ts";
import { button, drop, expectNote, textOf } from "../player/stage.ts";
import { dragScene, keyframes, openTimeline, savedReel, saveLevel, scrub } from "../studio/stage.ts";
import { apply, get, limitStorage } from "../support/pages.ts";
import { difference, picture } from "../support/pictures.ts";
import { dropDrape, dropHill, openPlanned, PLANNED, reload, reopening, workOf } from "./stage.ts";

const POSITION = "camera.Transform.position";
const recent = (page) => () => page.locator(".recent strong").allInnerTexts();
const warnsOnLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

async function addKeyframe(page, time) {
  await openTimeline(page);
  await scrub(page, time);
  await dragScene(page);
  await button(page, "Add keyframe").click();
  await page.keyboard.press("z");
}

async function leave(page) {
  await button(page, "All levels").click();
  await page.locator(".select").waitFor();
}

async function startWork() {
  const page = await openPlanned();
  await dropHill(page, 1);
  await dropDrape(page, 1);
  await page.keyboard.press("Escape");
  await apply(page, { "terrain.Mesh.assume": { cellSize: [50, 80] } });
  await page.keyboard.press("2");
  await addKeyframe(page, 1.3);
  return page;
}

test("files, corrections, edits and the reel come back after a reload, Back, Forward and from the list", async () => {
  const page = await startWork();
  const [work, seen] = [await workOf(page), await picture(page)];
  const ways = [
    () => reload(page),
    () => leave(page).then(() => reopening(page, () => page.goBack())),
    async () => {
      await reopening(page, () => drop(page, { "cube.off": readFileSync("assets/meshes/cube.off") }));
      await reopening(page, () => page.goBack());
    },
    async () => {
      await leave(page);
      await page.reload();
      await expect.poll(recent(page)).toEqual(["cube.off", "hill-1.asc"]);
      await reopening(page, () => page.getByRole("button", { name: /^hill-1/ }).click());
    },
    () =>
      page
        .goBack()
        .then(() => page.locator(".select").waitFor())
        .then(() => reopening(page, () => page.goForward())),
  ];
  for (const comeBack of ways) {
    await comeBack();
    expect(difference(await picture(page), seen)).toBe(0);
    expect(await workOf(page)).toEqual(work);
    expect(await page.locator(".report").isVisible()).toBe(false);
  }
});

test("Back finds a file's work, even if no frame was drawn before leaving", async () => {
  const page = await openPlanned();
  await page.evaluate(() => void window.ridgeline.hold());
  await drop(page, { "hill.csv": "1,2,3\n4,9,6\n7,8,9" }, "heights");
  await expect.poll(() => page.evaluate(() => history.state?.work)).toBeTruthy();
  await leave(page);
  await reopening(page, () => page.goBack());
  expect(await get(page, "terrain.Mesh.source")).toMatch(/hill\.csv$/);
});

test("a second terrain is framed and flown afresh, and the first keeps its work", async () => {
  const fresh = await openPlanned();
  await dropHill(fresh, 2);
  const framed = await get(fresh, POSITION);

  const page = await startWork();
  await reopening(page, async () => {
    const { name, bytes } = await saveLevel(page);
    await drop(page, { [name]: bytes });
  });
  const reel = await savedReel(page);
  await dragScene(page);
  await dropHill(page, 2);
  await expect.poll(() => get(page, POSITION)).toEqual(framed);
  expect((await savedReel(page)).tracks).toEqual([]);
  await reopening(page, () => page.goBack());
  expect(await savedReel(page)).toEqual(reel);
});

test("a route waits for its terrain, keeps the keyframes that it replaces, and another starts new work", async () => {
  const slots = {
    heights: { label: "Heights", path: "terrain.Mesh.source" },
    route: { label: "Route", path: "route.Route.source" },
  };
  const page = await openPlanned(undefined, {
    slots,
    entities: [...PLANNED.entities, { name: "route", Route: { terrain: "terrain" } }],
  });
  const walk = (y) => geoJson([[100, 900].map((x) => convert([CORNER[0] + x, CORNER[1] - y], 32610, 4326))]);
  const hasRoute = (name) => expect.poll(() => get(page, "route.Route.source")).toContain(name);
  await drop(page, { "first.geojson": walk(500) });
  await page.locator(".error").waitFor();
  await drop(page, { "hill.tif": geoTiff(hill) });
  await hasRoute("first.geojson");

  await apply(page, { "route.Route.source": "" });
  await page.getByRole("region", { name: "Load report" }).getByRole("button").first().click();
  await addKeyframe(page, 1.3);
  const reel = await savedReel(page);
  await expectNote(page, () => drop(page, { "second.geojson": walk(600) }), "Earlier reels");
  await reload(page);
  expect(await page.getByRole("region", { name: "Load report" }).isVisible()).toBe(false);
  await openTimeline(page);
  await button(page, "Earlier reels").click();
  await button(page, "Restore").click();
  expect(await savedReel(page)).toEqual(reel);

  await drop(page, { "third.geojson": walk(700) });
  await hasRoute("third.geojson");
  await leave(page);
  await expect.poll(recent(page)).toEqual(["third.geojson", "second.geojson"]);
});

test("the list has pictures, deletes when asked twice, and leaves out mere looking", async () => {
  const page = await openPlanned();
  await dragScene(page);
  await leave(page);
  expect(await page.locator(".recent").isVisible()).toBe(false);
  await reopening(page, () => page.goBack());
  await dropHill(page, 1);
  await dropHill(page, 2);
  const pictures = () =>
    new Promise((resolve) => {
      indexedDB.open("ridgeline").onsuccess = ({ target }) =>
        (target.result.transaction("work").objectStore("work").getAll().onsuccess = (found) =>
          resolve(found.target.result.at(-1).picture?.size ?? 0));
    });
  await expect.poll(() => page.evaluate(pictures)).toBeGreaterThan(1500);
  await leave(page);
  await expect.poll(recent(page)).toEqual(["hill-2.asc", "hill-1.asc"]);
  await expect
    .poll(() =>
      page
        .locator(".recent img")
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(320);
  expect(await textOf(page, ".recent header")()).toMatch(/kB of 2 GB/);
  await button(page, "Delete hill-1.asc").click();
  await button(page, "Delete").click();
  await expect.poll(recent(page)).toEqual(["hill-2.asc"]);
  await page.reload();
  await expect.poll(recent(page)).toEqual(["hill-2.asc"]);
});

test("where storage is full, it says so, keeps the work for the visit, and asks before the page closes", async () => {
  const page = await openPlanned();
  await limitStorage(page, 100);
  await dropHill(page, 1);
  await expect.poll(textOf(page, ".error")).toContain("lasts only until the page closes");
  await leave(page);
  await expect.poll(textOf(page, ".recent li")).toMatch(/hill-1.*Not stored/s);
  expect(await warnsOnLeaving(page)).toBe(true);
  await reopening(page, () => page.goBack());
  expect((await saveLevel(page)).name).toBe("hill-1.zip");
  expect(await warnsOnLeaving(page)).toBe(false);
});

test.each(["hear", "do not hear"])(
  "two tabs on one piece of work that %s of each other's changes keep both",
  async (how) => {
    const page = await openPlanned();
    if (how !== "hear") await page.context().addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
    await dropHill(page, 1);
    await expect.poll(() => warnsOnLeaving(page)).toBe(false);
    const other = await page.context().newPage();
    await other.goto("./");
    await reopening(other, () => other.getByRole("button", { name: /^hill-1/ }).click());
    for (const [tab, key] of [
      [other, "1"],
      [page, "2"],
    ]) {
      await tab.keyboard.press(key);
      await expect.poll(() => warnsOnLeaving(tab)).toBe(false);
    }
    await Promise.all([reload(page), reload(other)]);
    expect([await get(other, "sun.Light.elevation"), await get(page, "sun.Light.elevation")]).toEqual([60, 25]);
  },
);

test("a take keeps the reel before it and the look before it, and choosing a flight keeps the take", async () => {
  const page = await openPlanned();
  await page.keyboard.press("1");
  await addKeyframe(page, 1.3);
  const keyed = await savedReel(page);
  await page.keyboard.press(".");
  await page.locator(".taking").waitFor();
  await page.keyboard.press("2");
  await dragScene(page);
  await page.keyboard.press(".");
  const taken = await savedReel(page);
  expect(await get(page, "sun.Light.elevation")).toBe(60);
  await expectNote(page, () => page.keyboard.press("f"), "Earlier reels");

  await reload(page);
  await openTimeline(page);
  expect(await keyframes(page)).toHaveLength(9);
  for (const [row, reel] of [taken, keyed].entries()) {
    if (row > 0) await openTimeline(page);
    await button(page, "Earlier reels").click();
    await button(page, "Restore").nth(row).click();
    expect(await savedReel(page)).toEqual(reel);
  }
});

test("one Esc never leaves a level, wherever the focus is", async () => {
  const page = await openPlanned({ width: 800, height: 500 });
  await page.locator(".panel").getByText(/^Sun/).click();
  await expectNote(page, () => page.keyboard.press("Escape"), "Esc again");
  await page.locator(".panel").getByText(/^Sun/).click();
  await page.keyboard.press("Escape");
  expect(await page.title()).toBe("Small · Ridgeline");
  await page.keyboard.press("Escape");
  await page.locator(".select").waitFor();
});
