// A game's devices in a real browser: pointer lock, fingers, menus, a change of level, and a hidden tab.

import { createSimulation } from "ridgeline";
import * as api from "ridgeline";
import { expect, inject, test } from "vitest";
import { apply, frames, get, newPage, openEngine } from "./support/pages.ts";
import { plainBrowser } from "./support/plain-browser.ts";

/** Runs in the page and in Node. It sums each action over the steps, and counts its presses. */
function tally({ action, changeLevel, chosen, component, field, Menu, pointerRay, pressed }) {
  const names = ["turn", "walk", "left", "right", "wheel", "crouch"];
  const numbers = () => Object.fromEntries(names.map((name) => [name, field.number(0, "")]));
  const [Sum, Presses] = [component("Sum", "", numbers()), component("Presses", "", numbers())];
  const Last = component("Last", "", { ray: field.vec3([0, 0, 0], ""), item: field.text("", "") });
  function step(world) {
    const player = world.entity("player");
    for (const name of names) {
      world.set(player, Sum, { [name]: world.get(player, Sum)[name] + action(world, name) });
      world.set(player, Presses, { [name]: world.get(player, Presses)[name] + Number(pressed(world, name)) });
    }
    if (pressed(world, "left")) world.set(player, Last, { ray: pointerRay(world).direction });
    if (pressed(world, "right") && world.get(player, Menu).items.length > 0) world.set(player, Menu, { open: true });
    const item = chosen(world, player);
    if (item) world.set(player, Last, { item });
    if (item) world.set(player, Menu, { open: false });
    if (item === "Next") changeLevel(world, "next.json", { "player.Sum.walk": 7 });
  }
  return { components: [Sum, Presses, Last], systems: [{ step }] };
}

const level = ({ look = false, items = [] } = {}) => ({
  version: 1,
  entities: [
    { name: "player", Sum: {}, Presses: {}, Last: {}, Menu: { items, open: items.length > 0 } },
    { Camera: { fov: 90 }, Transform: { position: [0, 0, 5] } },
  ],
  actions: {
    turn: { help: "", positive: look ? ["LookRight"] : [], negative: look ? ["LookLeft"] : [] },
    walk: { help: "", positive: ["DragUp", "KeyI"], negative: ["DragDown"] },
    left: { help: "", positive: ["MouseLeft"], button: "Throw" },
    right: { help: "", positive: ["MouseRight"] },
    wheel: { help: "", positive: ["WheelUp"], negative: ["WheelDown"] },
    crouch: { help: "", positive: ["ControlLeft"] },
  },
});

const PAGE = "tests/browser/page/index.html";
const startScript = (source) =>
  `window.start({ antialias: false, ...(${String(tally)})(window.api) }).load(${JSON.stringify(source)})`;

async function open(source, options = {}) {
  const page = await newPage({ viewport: { width: 320, height: 240 }, ...options });
  await page.goto(PAGE);
  await page.evaluate(startScript(source));
  await frames(page);
  return { page, value: (path) => expect.poll(() => get(page, `player.${path}`)) };
}

const isLocked = (page) => expect.poll(() => page.evaluate(() => !!document.pointerLockElement));

test("buttons, the wheel, Ctrl and an aimed click replay in Node", async () => {
  const { page, value } = await open(level());
  await page.mouse.move(280, 120);
  await page.mouse.down();
  await page.mouse.down({ button: "right" });
  await page.mouse.up();
  await page.mouse.up({ button: "right" });
  await page.mouse.move(10, 10);
  await page.mouse.wheel(0, -300);
  await value("Sum.wheel").toBe(3);
  await page.keyboard.press("ControlLeft+KeyI");
  await value("Presses.walk").toBeGreaterThan(0);
  await value("Last.ray").toEqual([Math.SQRT1_2, 0, -Math.SQRT1_2].map((each) => expect.closeTo(each, 4)));
  const paths = ["Last.ray", "Presses.left", "Presses.right", "Presses.wheel", "Presses.crouch", "Sum.left"];
  const { played, time, values } = await page.evaluate((paths) => {
    const { world } = window.ridgeline;
    const values = paths.map((path) => window.ridgeline.get(`player.${path}`));
    return { played: window.api.playedInputs(world), time: world.clock.time, values };
  }, paths);
  expect(values.slice(1, 5)).toEqual([1, 1, 3, 1]);
  const run = await createSimulation(level(), { ...tally(api), played, edits: { "clock.time": time } });
  expect(paths.map((path) => run.get(`player.${path}`))).toEqual(values);
});

test("mouse look takes the pointer with a click that is not the game's, and a menu frees it", async () => {
  const { page, value } = await open(level({ look: true, items: ["Play"] }), {});
  await page.getByRole("button", { name: "Play" }).click();
  await isLocked(page).toBe(true);
  await page.evaluate(() => document.exitPointerLock());
  await page.getByText("Click to look around").waitFor();
  await page.mouse.click(100, 60);
  await isLocked(page).toBe(true);
  await frames(page, 4);
  const before = await get(page, "player.Sum.turn");
  // The motion of a locked pointer comes from the device, which automation cannot move.
  await page.evaluate(() =>
    window.ridgeline.canvas.dispatchEvent(
      new PointerEvent("pointermove", { pointerType: "mouse", movementX: 130, button: -1 }),
    ),
  );
  await value("Sum.turn").toBeCloseTo(before + 6.5);
  expect(await get(page, "player.Presses.left")).toBe(0);
  await page.mouse.down();
  await page.mouse.up();
  await value("Last.ray").toEqual([0, 0, -1]);
  await page.mouse.down({ button: "right" });
  await isLocked(page).toBe(false);
});

async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([id, x, y]) => ({ id, x, y })) });
    await frames(page, 4);
  };
}
const walking = (page) => expect.poll(() => page.evaluate(() => window.api.action(window.ridgeline.world, "walk")));

test("a second thumb takes over the stick when it moves, and keeps it when the first lifts", async () => {
  const { page } = await open(level(), { hasTouch: true });
  const touch = await fingers(page);
  await touch("touchStart", [1, 60, 150]);
  await touch("touchMove", [1, 60, 50]);
  await touch("touchStart", [1, 60, 50], [2, 180, 50]);
  await walking(page).toBe(1);
  await touch("touchMove", [1, 60, 50], [2, 180, 150]);
  await walking(page).toBe(-1);
  await touch("touchEnd", [1, 60, 50]);
  await walking(page).toBe(-1);
  await touch("touchEnd");
  await walking(page).toBe(0);
});

test("one thumb walks while the other looks, and a button throws", async () => {
  const { page, value } = await open(level({ look: true }), { hasTouch: true });
  const touch = await fingers(page);
  await touch("touchStart", [1, 60, 150], [2, 170, 40]);
  await touch("touchMove", [1, 60, 50], [2, 290, 40]);
  await walking(page).toBe(1);
  await value("Sum.turn").toBeCloseTo(30);
  await touch("touchEnd");
  await page.getByRole("button", { name: "Throw" }).tap();
  await value("Presses.left").toBe(1);
});

test("a touch button shows only while it can act", async () => {
  const { entities, actions } = level();
  const again = { help: "", positive: ["KeyR"], button: "Restart", whilePaused: true };
  const { page } = await open({ entities, actions: { ...actions, again } }, { hasTouch: true });
  const shown = () => expect.poll(() => page.locator("[data-action]:visible").allTextContents());
  await page.touchscreen.tap(20, 20);
  await shown().toEqual(["Throw", "Restart"]);
  await apply(page, { "clock.paused": true });
  await shown().toEqual(["Restart"]);
  await apply(page, { "clock.paused": false, "player.Menu.items": ["Play"], "player.Menu.open": true });
  await shown().toEqual([]);
});

test("a menu works by finger and gamepad, and changes level without the held button choosing again", async () => {
  const items = ["Play", "Next"];
  const { page, value } = await open(level({ items }), { hasTouch: true });
  await page.route("**/next.json", (route) => route.fulfill({ json: { ...level({ items }), title: "Second" } }));
  await page.getByRole("button", { name: "Play" }).tap();
  await value("Last.item").toBe("Play");
  await page.mouse.click(5, 5, { button: "right" });
  await value("Menu.open").toBe(true);
  const pad = (a, y) =>
    page.evaluate(([a, y]) => void (navigator.getGamepads = () => [{ buttons: [{ value: a }], axes: [0, y] }]), [a, y]);
  await pad(0, 1);
  await value("Menu.selected").toBe(1);
  await pad(1, 0);
  await expect.poll(() => page.evaluate(() => window.ridgeline.level.title)).toBe("Second");
  await expect.poll(() => get(page, "clock.time")).toBeGreaterThan(0.2);
  expect([await get(page, "player.Menu.open"), await get(page, "player.Sum.walk")]).toEqual([true, 7]);
});

test.each([
  ["a dropdown", "<select><option>a<option>b</select>", {}],
  ["a field", "<input>", {}],
  ["a context menu", "<p>Text</p>", { button: "right" }],
  ["a popover", "<button popovertarget=m>More</button><div id=m popover>Menu</div>", {}],
])("a held key is let go when %s takes the keys", async (_, markup, click) => {
  const page = await openEngine({
    entities: [{ name: "camera", Camera: {}, Controls: {}, Transform: { position: [0, 0, 5] } }],
  });
  await page.evaluate(
    (markup) => document.body.insertAdjacentHTML("beforeend", `<div style="position:fixed">${markup}</div>`),
    markup,
  );
  const x = () => get(page, "camera.Transform.position.x");
  await page.keyboard.down("d");
  await expect.poll(x).toBeGreaterThan(0);
  await page.locator("div > *").first().click(click);
  const travel = () =>
    page.evaluate(() => {
      const read = () => (
        window.ridgeline.advance(1),
        window.ridgeline.advance(1),
        window.ridgeline.get("camera.Transform.position.x")
      );
      return Math.abs(read() - read());
    });
  expect(await travel()).toBeLessThan(1e-3);
});

test("a game waits behind a dialog and a popover", async () => {
  const { page } = await open(level());
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<dialog></dialog><nav popover></nav>"));
  for (const [selector, show, hide] of [
    ["dialog", "showModal", "close"],
    ["nav", "showPopover", "hidePopover"],
  ]) {
    const call = (method) =>
      page.evaluate(([selector, method]) => document.querySelector(selector)[method](), [selector, method]);
    await call(show);
    const time = await get(page, "clock.time");
    await frames(page, 10);
    expect([await get(page, "clock.time"), await get(page, "clock.paused")]).toEqual([time, false]);
    await call(hide);
    await expect.poll(() => get(page, "clock.time")).toBeGreaterThan(time);
  }
});

test("no time passes in a hidden tab, nor on the return to it", async () => {
  const openTab = plainBrowser();
  const tab = await openTab(inject("site") + PAGE);
  const value = (expression) => expect.poll(() => tab.evaluate(expression));
  await value("!!window.start").toBe(true);
  await tab.evaluate(startScript(level()));
  await tab.evaluate(`document.addEventListener("visibilitychange", () => {
    if (document.hidden) window.left = ridgeline.world.clock.time;
    else ridgeline.on("frame", () => (window.returned ??= ridgeline.world.clock.time));
  })`);
  await value("ridgeline.world.clock.time").toBeGreaterThan(0);
  await openTab("about:blank");
  await value("document.hidden && ridgeline.suspended").toBe(true);
  await new Promise((resolve) => setTimeout(resolve, 500));
  await tab.bringToFront();
  await value("returned - left").toBe(0);
  await value("ridgeline.world.clock.time - left").toBeGreaterThan(0);
});
