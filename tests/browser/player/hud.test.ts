import { expect, test } from "vitest";
import { apply, frames, get } from "../support/pages.ts";
import { button, expectNote, openSmall, SMALL, textOf } from "./stage.ts";

const COMPACT = { viewport: { width: 600, height: 400 } };
const [terrain, camera] = SMALL.entities;

test("the toolbar and its keys work the camera and the clock, and help lists every key", async () => {
  const page = await openSmall({}, COMPACT);
  await button(page, "Object").click();
  await page.keyboard.press("c");
  expect([await get(page, "camera.Controls.drag"), await get(page, "camera.Controls.mode")]).toEqual(["object", "fly"]);
  expect(await textOf(page, ".segments [aria-pressed=true]")()).toBe("Fly,Camera");
  expect(await page.evaluate(() => document.activeElement.id)).toBe("scene");

  await apply(page, { "terrain.Transform.rotation.y": 30 });
  await page.keyboard.press("r");
  expect(await get(page, "terrain.Transform.rotation.y")).toBe(0);

  await expectNote(page, () => page.keyboard.press("+"), /^Double the scale: 2$/);
  await page.keyboard.press("Control+p");
  expect(await get(page, "clock.paused")).toBe(false);
  await page.keyboard.press("p");
  expect(await button(page, "Pause").getAttribute("aria-pressed")).toBe("true");

  await page.keyboard.press("?");
  expect(await page.getByRole("dialog").innerText()).toMatch(/4\s+Lines\s+\+\s+Double the scale.*R\s+Reset the view/s);
  await page.keyboard.press("+");
  await page.keyboard.press("Escape");
  await expect.poll(() => page.locator("dialog").count()).toBe(0);
  expect([await get(page, "terrain.Material.scale"), await page.title()]).toEqual([2, "Small · Ridgeline"]);
});

test("a click probes the surface, and the card follows edits", async () => {
  const page = await openSmall({}, COMPACT);
  await page.mouse.click(300, 200);
  await expect
    .poll(textOf(page, ".probe"))
    .toMatch(/Position.*Height.*Normal.*Texture s, t\s+0\.50.*Colour\s+51\s+102\s+153/s);
  const { x, y, width, height } = await page.locator(".marker").boundingBox();
  expect(Math.hypot(x + width / 2 - 300, y + height / 2 - 200)).toBeLessThan(2);
  await apply(page, { "terrain.Material.color": "#ff0000" });
  await expect.poll(textOf(page, ".probe")).toMatch(/Colour\s+255\s+0\s+0/);
  await page.keyboard.press("Escape");
  expect(await page.locator(".probe").isVisible()).toBe(false);
});

test("the divider moves by mouse and by keys, and the camera does not", async () => {
  const page = await openSmall({}, COMPACT);
  await page.keyboard.press("v");
  await expect.poll(textOf(page, ".divider .side")).toBe("Wire: off,Wire: on");
  await page.mouse.move(300, 250);
  await page.mouse.down();
  await page.mouse.move(150, 250);
  await page.mouse.up();
  expect(await get(page, "camera.Split.divider")).toBe(0.25);
  await page.getByRole("slider", { name: "Divider" }).press("ArrowRight");
  await frames(page);
  expect([await get(page, "camera.Split.divider"), await get(page, "camera.Transform.position")]).toEqual([
    0.27,
    [0, 2, 1],
  ]);
});

test("a graph plots a track with a cursor at the present, and an inset has its frame", async () => {
  const kite = {
    name: "kite",
    Animator: {
      period: 10,
      tracks: [
        {
          path: "Transform.position.y",
          curve: "linear",
          keys: [
            [0, 0],
            [5, 20],
          ],
        },
      ],
    },
    Graph: { series: [{ label: "Altitude", path: "Transform.position.y", unit: "km" }] },
  };
  const rider = { parent: "kite", Camera: { viewport: [0.5, 0.25, 0.25, 0.5] } };
  const page = await openSmall({ entities: [terrain, camera, kite, rider] }, COMPACT);
  await page.locator(".graph summary").click();
  await apply(page, { "clock.paused": true, "clock.time": 12.5 });
  await expect.poll(textOf(page, ".graph p")).toMatch(/^Altitude\s10.0 km,10 s\s20 s$/);
  expect(await page.locator(".graph circle").getAttribute("transform")).toBe("translate(54 15)");
  expect(await page.locator(".graph polyline").getAttribute("points")).toMatch(/^0,30 .* 108,0 .* 216,30$/);
  expect(await page.locator(".inset").boundingBox()).toEqual({ x: 300, y: 100, width: 150, height: 200 });
  expect(await page.locator(".inset").textContent()).toBe("From the kite");
});

test("on a phone, the stick flies until it is let go", async () => {
  const page = await openSmall({}, { viewport: { width: 390, height: 500 }, hasTouch: true, isMobile: true });
  expect([await page.locator(".stick").isVisible(), await page.locator(".panel").isVisible()]).toEqual([false, false]);
  await button(page, "Fly").tap();
  const { x, y, width } = await page.locator(".stick").boundingBox();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: x + width / 2, y: y + 15 }],
  });
  await expect.poll(() => get(page, "camera.Transform.position.z")).toBeLessThan(0.98);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const moved = async () => {
    const before = await get(page, "camera.Transform.position.z");
    await frames(page);
    return Math.abs(before - (await get(page, "camera.Transform.position.z")));
  };
  await expect.poll(moved).toBeLessThan(1e-3);
});

test("a game's keys are on the help sheet and come before the player's, and muting is remembered", async () => {
  const actions = {
    turn: { help: "Turn", positive: ["KeyD", "ArrowRight", "PadRight"], negative: ["KeyA", "ArrowLeft"] },
    hide: { help: "Duck", positive: ["KeyH"] },
  };
  const page = await openSmall({ actions }, COMPACT);
  for (const key of ["h", "m", "?"]) await page.keyboard.press(key);
  const sheet = await page.getByRole("dialog").innerText();
  expect(sheet).toMatch(/A\s+D\s+←\s+→\s+Turn\s+H\s+Duck/);
  expect([sheet.includes("Panel"), await page.locator(".panel").isVisible()]).toEqual([false, false]);
  await page.reload();
  expect(await button(page, "Mute").getAttribute("aria-pressed")).toBe("true");
});

test("a level with no Controls has no camera bar, probe or open panel; a still one changes nothing on the page", async () => {
  const page = await openSmall({ entities: [terrain, { ...camera, Controls: undefined }] });
  await page.mouse.click(400, 250);
  expect(await page.locator(".camera, .probe, .panel").filter({ visible: true }).count()).toBe(0);

  await page.keyboard.press("h");
  // The panel narrows the canvas, which is then drawn again.
  await frames(page, 30);
  await expect.poll(textOf(page, ".performance")).toContain("at rest");
  const changes = await page.evaluate(async () => {
    let count = 0;
    new MutationObserver((records) => (count += records.length)).observe(document.querySelector(".level-ui"), {
      subtree: true,
      childList: true,
      attributes: true,
    });
    for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame);
    return count;
  });
  expect(changes).toBe(0);
});

test("a phone keeps its title and folds the lesser tools into a menu, and reduced motion opens a flight paused", async () => {
  const Animator = {
    tracks: [
      {
        path: "Transform.position.x",
        keys: [
          [0, 0],
          [9, 1],
        ],
      },
    ],
  };
  const phone = { viewport: { width: 340, height: 400 }, reducedMotion: "reduce" };
  const page = await openSmall({ entities: [{ ...terrain, Animator }, camera] }, phone);
  await expect.poll(() => get(page, "clock.paused")).toBe(true);
  expect(await page.locator(".tools").getByRole("button").count()).toBe(4);
  expect(await page.locator(".title h1").evaluate((title) => title.scrollWidth - title.clientWidth)).toBe(0);

  await button(page, "More tools").click();
  await page.keyboard.press("Escape");
  expect([await page.locator(".menu").isVisible(), await page.title()]).toEqual([false, "Small · Ridgeline"]);
  await button(page, "More tools").click();
  await button(page, "Split view").click();
  await expect.poll(() => get(page, "camera.Split.enabled")).toBe(true);
  expect(await page.locator(".menu").isVisible()).toBe(false);
});

test("a paused game's text keeps clear of the view bar", async () => {
  const prompt = { Hud: { text: "Press Space", at: [0.5, 0.96], panel: true } };
  const actions = { go: { help: "Go", positive: ["Space"] } };
  const page = await openSmall(
    { entities: [terrain, { ...camera, Controls: { mode: "auto" } }, prompt], actions },
    { viewport: { width: 480, height: 320 } },
  );
  const bottom = () =>
    page
      .getByText("Press Space")
      .boundingBox()
      .then(({ y, height }) => y + height);
  expect(await bottom()).toBeGreaterThan(300);
  await page.keyboard.press("p");
  await page.locator(".camera").waitFor();
  await expect.poll(bottom).toBeLessThan((await page.locator(".camera").boundingBox()).y);
});
