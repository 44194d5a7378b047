import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apply, frames, get, openPlayer } from "../support/pages.ts";
import { button, drop, opened, openSmall, ROOMY, SMALL, textOf } from "./stage.ts";

const VIEW = { viewport: { width: 480, height: 400 } };
const [terrain, camera] = SMALL.entities;

/** The numbers of one row of the card. */
const row = (page, label) => () =>
  page.evaluate((label) => {
    const term = [...document.querySelectorAll(".probe dt")].find(({ textContent }) => textContent === label);
    return term?.nextElementSibling.textContent.trim().split(" ").map(Number);
  }, label);

test("on Bezier patches, the exact height and normal stand beside the drawn ones", async () => {
  const page = await openPlayer("?level=bezier", VIEW);
  await page.locator(".level-ui").waitFor();
  await apply(page, { "landscape.Mesh.source": "ridgeline:bezier/example.txt", "landscape.Mesh.tessellation": 1 });
  await page.mouse.click(240, 220);
  await expect.poll(row(page, "Exact height")).toHaveLength(1);
  const [[x, drawn, z], [exact]] = [await row(page, "Patch units")(), await row(page, "Exact height")()];
  expect(Math.abs(drawn - exact)).toBeGreaterThan(0.01);
  // Finer triangles close in on it, at the same point.
  await apply(page, { "landscape.Mesh.tessellation": 100 });
  await expect.poll(row(page, "Patch units")).toEqual([x, expect.closeTo(exact, 2.5), z]);
  expect(await row(page, "Exact height")()).toEqual([exact]);
  // The point means nothing on another landscape.
  await page.keyboard.press("1");
  await page.locator(".probe").waitFor({ state: "hidden" });
});

test("the pin stays on its column and row as the heights rise, and the card follows a drag and the light", async () => {
  const lit = { ...terrain, Material: { shading: "phong", smooth: true } };
  const page = await openSmall({ entities: [lit, camera, { name: "sun", Light: { kind: "sun" } }] }, VIEW);
  await page.mouse.click(260, 210);
  await expect.poll(row(page, "Column, y, row")).toHaveLength(3);
  const [column, y, line] = await row(page, "Column, y, row")();
  const top = (await page.locator(".marker").boundingBox()).y;
  await page.keyboard.press("+");
  await expect
    .poll(row(page, "Column, y, row"))
    .toEqual([column, 2 * y, line].map((value) => expect.closeTo(value, 3)));
  expect((await page.locator(".marker").boundingBox()).y).toBeLessThan(top - 3);

  for (const [label, change] of [
    [
      "Position",
      () =>
        window.ridgeline.world.set(
          window.ridgeline.world.entity("terrain"),
          window.ridgeline.world.components.get("Transform"),
          { rotation: [0, 40, 0] },
        ),
    ],
    [
      "Colour",
      () =>
        window.ridgeline.world.set(
          window.ridgeline.world.entity("sun"),
          window.ridgeline.world.components.get("Light"),
          { intensity: 0.2 },
        ),
    ],
  ]) {
    const before = await row(page, label)();
    await page.evaluate(change);
    await expect.poll(row(page, label)).not.toEqual(before);
  }
});

test("a pin on a triangle moves to the nearest point when only points are drawn", async () => {
  const page = await openSmall({}, VIEW);
  await page.mouse.click(285, 235);
  await expect.poll(row(page, "Column, y, row")).toHaveLength(3);
  const [column, , line] = (await row(page, "Column, y, row")()).map(Math.round);
  await apply(page, { "terrain.Material.draw": "points" });
  await expect.poll(row(page, "Column, y, row")).toEqual([column, expect.any(Number), line]);
});

test.each(["points", "lines"])("a click between %s finds the nearest", async (draw) => {
  const page = await openSmall({ entities: [{ ...terrain, Material: { ...terrain.Material, draw } }, camera] }, VIEW);
  for (const at of [
    [285, 235],
    [330, 190],
  ]) {
    await page.mouse.click(...at);
    await frames(page);
    expect(await textOf(page, ".probe")()).toContain("Colour");
    const [column, , line] = await row(page, "Column, y, row")();
    expect([column, line].filter((value) => Math.abs(value - Math.round(value)) < 1e-3)).toHaveLength(
      draw === "points" ? 2 : 1,
    );
  }
});

/** The terrain fills the picture, so that any point can be probed. */
const FILLED = { entities: [{ ...terrain, Mesh: { ...terrain.Mesh, size: 12, relief: 0.01 } }, camera] };

/** Whether the whole card shows, clear of its pin. Runs in the page. */
function isCardClear() {
  const [card, column, pin] = [".probe", ".cards", ".marker"].map((each) =>
    document.querySelector(each).getBoundingClientRect(),
  );
  const gap = Math.max(card.left - pin.right, pin.left - card.right, card.top - pin.bottom, pin.top - card.bottom);
  return pin.width > 0 && gap > 0 && card.top >= column.top && card.bottom <= column.bottom;
}

test.each([
  [320, 568],
  [640, 360],
  [800, 500],
])("at %ix%i, the card is whole and clear of the point that was tapped", async (width, height) => {
  const page = await openSmall(FILLED, { viewport: { width, height }, deviceScaleFactor: 0.25, hasTouch: true });
  await frames(page, 3);
  const scene = await page.locator(".over-scene").boundingBox();
  for (const [across, down] of [
    [0.2, 0.25],
    [0.5, 0.35],
    [0.5, 0.5],
    [0.8, 0.7],
  ]) {
    await page.touchscreen.tap(across * scene.width, down * scene.height);
    await expect.poll(() => page.evaluate(isCardClear), { message: `at ${across}, ${down}` }).toBe(true);
    await page.keyboard.press("Escape");
    await page.locator(".probe").waitFor({ state: "hidden" });
  }
});

test("the card makes way for a pin that moves under it", async () => {
  const page = await openSmall(FILLED, { viewport: { width: 700, height: 400 } });
  await page.mouse.click(400, 150);
  await expect.poll(() => page.evaluate(isCardClear)).toBe(true);
  await page.mouse.move(350, 300);
  const card = await page.locator(".probe").boundingBox();
  await apply(page, { "terrain.Transform.position.x": -1.2 });
  await expect.poll(async () => (await page.locator(".marker").boundingBox())?.x).toBeLessThan(card.x + card.width);
  await expect.poll(async () => (await page.locator(".probe").boundingBox()).x).toBeGreaterThan(350);
  expect(await page.evaluate(isCardClear)).toBe(true);
});

test("a phone shows the probe or the load report, whichever opened last", async () => {
  const page = await openSmall({}, { viewport: { width: 360, height: 640 }, hasTouch: true });
  const shown = () => Promise.all([".probe", ".report"].map((card) => page.locator(card).isVisible()));
  await drop(page, { "rings.png": readFileSync("assets/terrain/rings.png") }, "heights");
  await expect.poll(shown).toEqual([false, true]);
  await opened(page);
  await page.touchscreen.tap(180, 330);
  await expect.poll(shown).toEqual([true, false]);
  await button(page, "More tools").tap();
  await button(page, "Load report").tap();
  await expect.poll(shown).toEqual([false, true]);
});

test("the card offers to film a place only while the film takes a subject, and keeps a half-typed label", async () => {
  const page = await openPlayer("?level=flyover", { ...ROOMY, deviceScaleFactor: 0.15, reducedMotion: "reduce" });
  await page.locator(".panel .tp-rotv").waitFor();
  await frames(page, 3);
  // The route's flight would take the pin out of view, which also hides the button.
  await apply(page, { "camera.Controls.mode": "orbit" });
  await page.mouse.click(240, 275);
  const offered = () => page.locator(".probe .label-form button:visible").allInnerTexts();
  await expect.poll(offered).toEqual(["Film this place", "Add label"]);
  const label = page.getByPlaceholder("Name this place");
  await label.fill("Ca");
  await apply(page, { "route.Route.source": "ridgeline:routes/blanca-peak.gpx" });
  await expect.poll(offered).toEqual(["Add label"]);
  expect(await textOf(page, ".probe")()).toContain("Height");
  await page.keyboard.type("mp");
  await apply(page, { "route.Route.source": "" });
  await expect.poll(offered).toEqual(["Film this place", "Add label"]);
  expect(await label.inputValue()).toBe("Camp");
  await button(page, "Film this place").click();
  await expect.poll(() => get(page, "camera.Flight.subject")).toHaveProperty("lat");
});

test("with the pin out of view, the cards have their whole area", async () => {
  const page = await openSmall(FILLED, { viewport: { width: 320, height: 300 }, hasTouch: true });
  await frames(page, 3);
  await page.touchscreen.tap(160, 160);
  await page.locator(".probe").waitFor();
  const hidden = () => page.locator(".cards").evaluate((cards) => cards.scrollHeight - cards.clientHeight);
  await expect.poll(hidden).toBeGreaterThan(0);
  await apply(page, { "terrain.Transform.position.x": 4 });
  await page.locator(".marker").waitFor({ state: "hidden" });
  await expect.poll(hidden).toBe(0);
});
