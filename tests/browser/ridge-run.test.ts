import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { games } from "../../game/games.ts";
import { formatTime } from "../../game/ridge-run/display.ts";
import { stickFor } from "../../scripts/ridge-run-pilot.ts";
import { get, newPage } from "./support/pages.ts";
import { difference, picture } from "./support/pictures.ts";

/** The game with its frames in the test's hands. With no camera, a frame costs next to nothing. */
async function open(page, edits = { "camera.Camera.enabled": false }) {
  await page.goto("tests/browser/page/index.html");
  await page.evaluate(async (edits) => {
    window.start({ antialias: false }).hold();
    await window.ridgeline.load("ridge-run", { edits });
  }, edits);
  return {
    advance: (seconds) => page.evaluate((seconds) => window.ridgeline.advance(seconds), seconds),
    hud: () => page.evaluate(() => document.querySelector(".ridgeline-hud").innerText),
  };
}

/** The pilot flies by keyboard in Node. Returns the time, and each stretch of the run with the keys that were down. */
async function flyByKeys() {
  const sim = await createSimulation("levels/ridge-run.json", games);
  const maxScales = [];
  while (sim.get("glider.Race.phase") !== "finished") {
    expect(sim.get("clock.time")).toBeLessThan(200);
    const { pitch, bank } = stickFor(sim.world);
    const ways = { ArrowUp: pitch, ArrowDown: -pitch, KeyD: bank, KeyA: -bank, Space: Number(maxScales.length === 0) };
    const keys = Object.keys(ways).filter((key) => ways[key] > 0.4);
    for (const key in ways) sim.hold(key, Number(keys.includes(key)));
    if (String(maxScales.at(-1)?.keys) !== String(keys)) maxScales.push({ keys, seconds: 0 });
    maxScales.at(-1).seconds += 0.25;
    sim.advance(0.25);
  }
  return { maxScales, time: sim.get("glider.Race.time") };
}

test("real key presses finish the course in the same time as in Node, and the time survives a reload", async () => {
  const { maxScales, time } = await flyByKeys();
  const page = await newPage({ viewport: { width: 160, height: 90 } });
  const { advance, hud } = await open(page);
  let down = [];
  for (const { keys, seconds } of maxScales) {
    for (const key of down) if (!keys.includes(key)) await page.keyboard.up(key);
    for (const key of keys) if (!down.includes(key)) await page.keyboard.down(key);
    down = keys;
    await advance(seconds);
  }
  expect(await get(page, "glider.Race.time")).toBeCloseTo(time, 6);
  expect(await hud()).toMatch(/A new best time!\nRings 22 of 22/);
  expect(await get(page, "camera.Controls.mode")).toBe("auto");

  await open(page);
  await page.keyboard.down("Enter");
  await advance(0.1);
  expect(await hud()).toContain(`Best ${formatTime(time)}`);
});

test("it plays by touch and by gamepad, with storage blocked", async () => {
  const page = await newPage({ viewport: { width: 200, height: 300 }, hasTouch: true });
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
    window.pad = { buttons: [0, 0, 0, 0].map((value) => ({ value })), axes: [0.1, -0.1] };
    navigator.getGamepads = () => [null, window.pad];
  });
  const { advance, hud } = await open(page);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await advance(1);
  expect(await hud()).toContain("Tap to fly");

  await touch("touchStart", { x: 60, y: 100 });
  await advance(2);
  await touch("touchMove", { x: 110, y: 50 });
  // A move reaches the page with its next frame.
  await expect.poll(async () => (await advance(0.2), get(page, "glider.Transform.rotation.z"))).toBeLessThan(-40);
  expect(await get(page, "glider.Transform.rotation.x")).toBeGreaterThan(-6);
  await touch("touchEnd");
  const { x, y } = await page.getByRole("button", { name: "Restart" }).boundingBox();
  await touch("touchStart", { x: x + 30, y: y + 30 });
  await advance(0.1);
  await touch("touchEnd");
  expect(await get(page, "glider.Race.phase")).toBe("countdown");

  await page.evaluate(() => (window.pad.axes = [-0.575, 0]));
  await advance(4);
  expect(await get(page, "glider.Transform.rotation.z")).toBeCloseTo(29, 1);
  await page.evaluate(() => (window.pad.buttons[3].value = 1));
  await advance(0.1);
  expect(await get(page, "glider.Race.phase")).toBe("countdown");
});

test("a seek draws the picture that was played", async () => {
  const page = await newPage({ viewport: { width: 160, height: 90 } });
  const { advance } = await open(page, {});
  await page.keyboard.down("ArrowLeft");
  await advance(3.01);
  const played = await picture(page);
  await page.keyboard.up("ArrowLeft");
  expect(difference(await picture(page, 1), played)).toBeGreaterThan(0.2);
  expect(difference(await picture(page, 3.01), played)).toBe(0);
});
