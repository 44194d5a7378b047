import { expect, test } from "vitest";
import { SMALL } from "./player/stage.ts";
import { apiScript, newPage } from "./support/pages.ts";

/** An init script. Frames come only from `pass`, and the loop's timer only from `ring`, so nothing depends on speed. */
function takeOverTime() {
  const [due, timers] = [[], new Map()];
  let now = 0;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => due.push(callback);
  const [set, clear] = [setTimeout, clearTimeout];
  window.setTimeout = (callback, ms, ...rest) => {
    if (ms !== 800) return set(callback, ms, ...rest);
    const id = set(() => {});
    timers.set(id, callback);
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), clear(id));
  window.isAwake = () => due.length > 0;
  window.ring = () => [...timers].forEach(([id, callback]) => (timers.delete(id), callback()));
  /** Lets time pass at ten frames a second, and says whether frames are still asked for. */
  window.pass = (seconds) => {
    for (let frame = 0; frame < 10 * seconds; frame++) {
      now += 100;
      for (const callback of due.splice(0)) callback(now);
    }
    return isAwake();
  };
}

async function open(level = SMALL) {
  const page = await newPage({ viewport: { width: 96, height: 64 } });
  await page.addInitScript(takeOverTime);
  await page.route("**/levels/small.json", (route) => route.fulfill({ json: level }));
  await page.goto("./?level=small");
  await page.addScriptTag({ url: apiScript(), type: "module" });
  await page.locator(".level-ui").waitFor({ state: "attached" });
  return page;
}
const goesIdle = (page) => expect.poll(() => page.evaluate(() => pass(3))).toBe(false);

test("a level in which nothing moves stops asking for frames, and a program's every change wakes it", async () => {
  const page = await open();
  await goesIdle(page);
  const unheard = await page.evaluate(() => {
    const { world } = ridgeline;
    const terrain = world.entity("terrain");
    const release = ridgeline.hold();
    const changes = {
      release,
      set: () => world.set(terrain, api.Material, { wire: true }),
      touch: () => world.touch([terrain], api.Transform),
      edit: () => ridgeline.set("terrain.Material.scale", 2),
      spawn: () => api.spawn(world, { name: "lamp", Light: {} }),
      remove: () => world.remove(world.entity("lamp")),
      pause: () => (world.clock.paused = true),
      seek: () => (world.clock.time = 1),
      resume: () => (world.clock.paused = false),
      data: () => world.assets.provide("more", api.heightfieldFrom(2, 2, [0, 1, 2, 3])),
      sound: () => api.playSound(world, terrain),
      wake: () => world.wake(),
    };
    return Object.keys(changes).filter((name) => pass(2) || (changes[name](), !isAwake()));
  });
  expect(unheard).toEqual([]);
});

test("input, a resize and a restored context wake it", async () => {
  const page = await open();
  await page.evaluate(() => (window.loser = ridgeline.gl.getExtension("WEBGL_lose_context")));
  const lose = () =>
    new Promise((lost) => (ridgeline.canvas.addEventListener("webglcontextlost", lost), loser.loseContext()));
  const events = [
    () => page.keyboard.press("Shift"),
    () => page.mouse.move(48, 40),
    () => page.mouse.wheel(0, 10),
    () => page.setViewportSize({ width: 80, height: 64 }),
    () => page.evaluate(() => (ridgeline.canvas.style.height = "50px")),
    async () => (await page.evaluate(lose), await goesIdle(page), page.evaluate(() => loser.restoreContext())),
  ];
  for (const happen of events) {
    await goesIdle(page);
    await happen();
    await expect.poll(() => page.evaluate(() => isAwake()), { message: String(happen) }).toBe(true);
  }
});

test("the clock keeps time while idle, and the first frame after it is short", async () => {
  const page = await open();
  await goesIdle(page);
  const [elapsed, frames] = await page.evaluate(() => {
    const { clock } = ridgeline.world;
    const frames = [];
    clock.time = 0;
    pass(1);
    for (let i = 0; i < 5; i++) if (!pass(0.5)) ring();
    pass(0.5);
    clock.paused = true;
    ridgeline.on("frame", ({ seconds }) => frames.push(seconds));
    pass(0.1);
    return [clock.time, frames];
  });
  expect(elapsed).toBeCloseTo(4);
  expect(frames).toEqual([0.1]);
});

test("it stays awake for a track with a change to come, a game's systems, a gamepad and a take", async () => {
  const page = await open();
  const awake = await page.evaluate(async () => {
    const track = { path: "Transform.position.x", curve: "step", keys: [0, 5].map((time) => [time, time]) };
    const mover = (period) => ({ entities: [{ name: "mover", Animator: { period, tracks: [track] } }] });
    const paused = { "clock.paused": true };
    const found = {};
    async function watch(name, level, { systems, edits, seconds = 3 } = {}) {
      ridgeline.dispose();
      await start({ systems }).load({ entities: [], ...level }, { edits });
      found[name] = pass(seconds);
    }
    ridgeline.canvas.dispatchEvent(new KeyboardEvent("keydown", { key: ".", bubbles: true }));
    while (!document.querySelector(".taking")) await new Promise((resolve) => setTimeout(resolve, 5));
    found.take = pass(3);

    await watch("waiting track", mover(0));
    await watch("ended track", mover(0), { seconds: 7 });
    await watch("loop", mover(10), { seconds: 7 });
    await watch("paused loop", mover(10), { edits: paused });
    await watch("muted loop", mover(10), { edits: { "mover.Transform.position.x": 1 } });
    await watch("step", {}, { systems: [{ step() {} }] });
    await watch("paused step", {}, { systems: [{ step() {} }], edits: paused });
    await watch("paused frame", {}, { systems: [{ frame() {} }], edits: paused });
    await watch("resting frame", {}, { systems: [{ frame() {}, restsWhenPaused: true }], edits: paused });
    navigator.getGamepads = () => [{ buttons: [], axes: [] }];
    await watch("gamepad", { actions: { jump: { help: "Jump", positive: ["PadA"] } } }, { edits: paused });
    return Object.keys(found).filter((name) => found[name]);
  });
  expect(awake).toEqual(["take", "waiting track", "loop", "step", "paused frame", "gamepad"]);
});
