import { expect, test } from "vitest";
import { button, drop, opened, textOf } from "../player/stage.ts";
import { HILL } from "../capture/scenes.ts";
import { get, reloadWhenStored } from "../support/pages.ts";
import { dragScene, FLYING, keyframes, openFlying, openTimeline, savedReel, scrub } from "./stage.ts";

const POSITION = "camera.Transform.position";
const near = (point, digits = 4) => point.map((value) => expect.closeTo(value, digits));

test("the timeline starts from the camera's flight, and keys the view that the user frames", async () => {
  const page = await openFlying();
  const before = await get(page, POSITION);
  await openTimeline(page);
  expect(await keyframes(page)).toEqual([0, 2, 4]);
  await scrub(page, 3);
  const [planned, stretched] = [await get(page, POSITION), await get(page, "terrain.Transform.scale.y")];
  expect(stretched).toBeGreaterThan(2);
  await dragScene(page);
  const framed = await get(page, POSITION);
  expect(framed).not.toEqual(near(planned, 1));
  expect(await get(page, "terrain.Transform.scale.y")).toBe(stretched);
  await page.keyboard.press("Enter");
  await scrub(page, 0);
  await scrub(page, 3);
  expect(await get(page, POSITION)).toEqual(near(framed));

  const mark = await button(page, "Camera at 3 s").boundingBox();
  await page.mouse.move(mark.x + 11, mark.y + 12);
  await page.mouse.down();
  await page.mouse.move(mark.x + 41, mark.y + 12);
  await page.mouse.up();
  const dragged = (await keyframes(page))[2];
  expect(dragged).toBeGreaterThan(3.2);
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Delete");
  expect(await keyframes(page)).toEqual(near([0, dragged - 0.1, 4]));
  for (let i = 0; i < 3; i++) await page.keyboard.press("Control+z");
  await page.getByLabel("Length of the reel").fill("8");
  await page.keyboard.press("Enter");
  expect(await keyframes(page)).toEqual([0, 4, 6, 8]);

  const reel = await savedReel(page);
  expect([reel.seconds, reel.tracks.find(({ path }) => path === POSITION).over]).toEqual([8, "terrain"]);
  await page.evaluate(() => window.ridgeline.advance(2));
  expect(await get(page, POSITION)).toEqual(near(before));
  expect(await get(page, "terrain.Transform.scale.y")).toBe(1);
});

test("with the timeline open, a field of the load report keeps its own keys", async () => {
  const page = await openFlying({}, { viewport: { width: 800, height: 700 } });
  await drop(page, { "hill.asc": HILL });
  await page.getByText("What was assumed").click();
  await openTimeline(page);
  await button(page, "Camera at 2 s").click();
  await page.getByText("Drawn 2 times steeper").waitFor();
  const marker = page.locator("[name=noData]");
  await marker.fill("123");
  await page.keyboard.press("Backspace");
  expect([await marker.inputValue(), await keyframes(page)]).toEqual(["12", [0, 2, 4]]);
});

test("a take plays its keys back, and outlasts leaving the level and reloading", async () => {
  const page = await openFlying();
  await page.keyboard.press(".");
  await page.locator(".taking").waitFor();
  await dragScene(page);
  await page.keyboard.press("4");
  await page.evaluate(() => window.ridgeline.advance(1));
  const ended = await get(page, POSITION);
  await button(page, "All levels").click();
  await page.locator(".select").waitFor();
  await page.goBack();
  await page.locator(".level-ui").waitFor();
  await reloadWhenStored(page);
  await page.locator(".level-ui").waitFor();
  await openTimeline(page);

  await expect.poll(textOf(page, ".lanes")).toMatch(/Camera.*Draw of terrain.*Scene time/s);
  expect(await get(page, "terrain.Material.draw")).toBe("triangles");
  await page.keyboard.press("End");
  expect(await get(page, "terrain.Material.draw")).toBe("lines");
  expect(await get(page, POSITION)).toEqual(near(ended, 2));
});

test("End reaches the last moment of a reel that ends between two hundredths", async () => {
  const keys = [0, 1.004].map((time) => [time, time > 0]);
  const page = await openFlying({ reel: { seconds: 1.004, tracks: [{ path: "terrain.Material.wire", keys }] } });
  await openTimeline(page);
  await page.keyboard.press("End");
  expect(await get(page, "terrain.Material.wire")).toBe(true);
});

test("undoing a take gives back the old reel and the keys that were pressed", async () => {
  const page = await openFlying();
  await page.keyboard.press(".");
  await page.locator(".taking").waitFor();
  await page.keyboard.press("4");
  await page.evaluate(() => window.ridgeline.advance(1));
  await page.keyboard.press("Escape");
  await page.locator(".timeline").waitFor();
  expect(await page.locator(".overridden").count()).toBe(0);
  await button(page, "Undo").click();
  expect(await keyframes(page, "Scale y of terrain")).toEqual([0, 4]);
  expect(await get(page, "terrain.Material.draw")).toBe("lines");
});

test("dropped files stay for as long as a take or the undo history names them", async () => {
  const page = await openFlying();
  const SOURCE = "terrain.Mesh.source";
  async function bring(name) {
    await drop(page, { [name]: HILL }, "heights");
    await expect.poll(() => get(page, SOURCE)).toContain(name);
    await opened(page);
    await page.evaluate(() => window.ridgeline.advance(1));
  }
  await page.keyboard.press(".");
  await page.locator(".taking").waitFor();
  await bring("first.asc");
  await bring("second.asc");
  await page.keyboard.press(".");
  await button(page, "Back to the level’s reel").click();
  await bring("third.asc");
  await bring("fourth.asc");
  const names = () => [...window.ridgeline.world.assets.files.keys()].map((address) => address.split("/").pop());
  expect(await page.evaluate(names)).toEqual(["first.asc", "second.asc", "fourth.asc"]);
});

test("a chase camera keeps chasing while the timeline rests", async () => {
  const [terrain, camera] = FLYING.entities;
  const page = await openFlying({ entities: [terrain, { ...camera, Animator: {}, Chase: { target: "terrain" } }] });
  await openTimeline(page);
  await scrub(page, 4);
  expect(await textOf(page, ".lanes")()).toBe("Scale y of terrain");
  await expect.poll(() => get(page, "terrain.Transform.scale.y")).toBe(3);
  expect(await get(page, "camera.Controls.mode")).toBe("auto");
});

test("a small screen shows the panel or the timeline, lights its button alone, and keeps the other's state", async () => {
  const page = await openFlying();
  const where = (selectors) =>
    page.evaluate((all) => all.filter((each) => document.querySelector(each)?.checkVisibility()), selectors);
  const lit = (label) => page.locator(`.tools > [aria-label="${label}"]`).getAttribute("aria-pressed");
  const state = async () => [await where([".panel", ".timeline"]), await lit("Panel"), await lit("Edit the reel")];
  const [PANEL, TIMELINE] = [
    [[".panel"], "true", "false"],
    [[".timeline"], "false", "true"],
  ];
  await openTimeline(page);
  await scrub(page, 3);
  await dragScene(page);
  const framed = await get(page, POSITION);

  await button(page, "Panel").click();
  await expect.poll(state).toEqual(PANEL);
  // The hidden timeline takes no keys.
  await page.locator("#scene").press("Enter");
  await page.keyboard.press("z");
  await expect.poll(state).toEqual(TIMELINE);
  expect(await keyframes(page)).toEqual([0, 2, 4]);
  expect(await page.getByLabel("Time in the reel").inputValue()).toBe("3");
  expect(await get(page, POSITION)).toEqual(near(framed));

  for (const expected of [PANEL, TIMELINE, PANEL]) {
    await page.keyboard.press("h");
    await expect.poll(state).toEqual(expected);
  }
  await page.setViewportSize({ width: 800, height: 500 });
  await expect.poll(state).toEqual([[".panel", ".timeline"], "true", "true"]);
});
