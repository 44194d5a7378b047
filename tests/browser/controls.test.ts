// Real key, mouse, wheel and touch events. Rates and easing are tested on stepped worlds, in tests/unit/assignments.

import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { expectNear } from "./levels/survey.ts";
import { apply, frames, get, openEngine, settle } from "./support/pages.ts";

const [POSITION, TARGET] = ["camera.Transform.position", "camera.Camera.target"];
const HOME = { [POSITION]: [0, 0, 4], [TARGET]: [0, 0, 0] };

const open = (Controls = {}, options = {}) =>
  openEngine(
    {
      entities: [
        { name: "box", Mesh: {}, Material: {} },
        {
          name: "camera",
          Transform: { position: HOME[POSITION] },
          Camera: { fov: 90 },
          Controls: { object: "box", ...Controls },
        },
      ],
      keys: Object.fromEntries(
        ["+", "-", "0", "p", "z", "j"].map((key) => [
          key,
          { help: "Brighter", multiply: "box.Material.shininess", by: 2 },
        ]),
      ),
    },
    { viewport: { width: 100, height: 100 }, ...options },
  );

/** Waits for the camera to come to rest, and returns where it is. */
async function rest(page) {
  let position;
  const moved = async () => {
    const before = await get(page, POSITION);
    await frames(page, 3);
    position = await get(page, POSITION);
    return vec3.distance(before, position);
  };
  await expect.poll(moved, { interval: 1 }).toBeLessThan(1e-4);
  return position;
}

async function drag(page, right, up, { button = "left", holding } = {}) {
  if (holding) await page.keyboard.down(holding);
  await page.mouse.move(50, 50);
  await page.mouse.down({ button });
  await page.mouse.move(50 + right, 50 - up, { steps: 2 });
  await page.mouse.up({ button });
  if (holding) await page.keyboard.up(holding);
  await settle(page);
}

const moves = (page, axis, from) =>
  expect.poll(async () => (await get(page, POSITION))[axis]).toBeLessThan(from - 0.01);

test("left drag orbits, right or Shift drag pans, and the wheel zooms", async () => {
  const page = await open();
  await drag(page, 45, 0);
  expectNear(await rest(page), [-4, 0, 0], 0.01);
  for (const options of [{ button: "right" }, { holding: "Shift" }]) {
    await apply(page, HOME);
    await drag(page, 25, 0, options);
    expectNear([...(await rest(page)), ...(await get(page, TARGET))], [-2, 0, 4, -2, 0, 0], 0.01);
  }
  await apply(page, HOME);
  await page.mouse.wheel(0, -200);
  await moves(page, 2, 4);
  expect(await get(page, "box.Transform.scale")).toEqual([1, 1, 1]);
});

test("with the switch on Object, drags turn its front their way and move it, and the wheel scales it", async () => {
  const page = await open({ drag: "object" });
  for (const [right, up, rotation] of [
    [0, 25, [-45, 0, 0]],
    [0, -25, [0, 0, 0]],
    [-25, 0, [0, -45, 0]],
    [10, 0, [0, -27, 0]],
  ]) {
    await drag(page, right, up);
    expectNear(await get(page, "box.Transform.rotation"), rotation, 0.01);
  }
  await drag(page, 25, 10, { button: "right" });
  expectNear(await get(page, "box.Transform.position"), [2, 0.8, 0]);

  const scale = () => get(page, "box.Transform.scale");
  await page.mouse.wheel(0, -100);
  await expect.poll(scale).not.toEqual([1, 1, 1]);
  const [once] = await scale();
  await page.mouse.wheel(0, -100);
  await expect.poll(scale).toEqual(Array(3).fill(expect.closeTo(once ** 2)));
  await page.keyboard.down("Shift");
  await page.mouse.wheel(0, -100);
  await expect.poll(scale).toEqual([2, 3, 2].map((power) => expect.closeTo(once ** power)));
  expect(await get(page, POSITION)).toEqual(HOME[POSITION]);
});

test("middle or Alt drag always turns the object, and only a click without movement probes", async () => {
  const page = await open();
  await page.evaluate(() => {
    window.clicks = [];
    window.ridgeline.on("click", ({ x, y }) => window.clicks.push(window.ridgeline.probe(x, y)?.position));
  });
  await page.mouse.click(50, 50);
  await drag(page, 10, 0, { button: "middle" });
  await drag(page, 10, 0, { holding: "Alt" });
  expectNear(await get(page, "box.Transform.rotation"), [0, 36, 0], 0.01);
  expect(await get(page, POSITION)).toEqual(HOME[POSITION]);
  expectNear((await page.evaluate(() => window.clicks)).flat(), [0, 0, 0.5], 0.05);
  expect(await page.evaluate(() => window.clicks.length)).toBe(1);
});

test("one finger orbits, and two pinch and pan", async () => {
  const page = await open({}, { hasTouch: true });
  const session = await page.context().newCDPSession(page);
  async function swipe(from, to) {
    await apply(page, HOME);
    for (const [type, xs] of [
      ["touchStart", from],
      ["touchMove", to],
      ["touchEnd", []],
    ])
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 50, id })) });
    await settle(page);
    return rest(page);
  }
  expectNear(await swipe([20], [65]), [-4, 0, 0], 0.01);
  expectNear(await swipe([30, 70], [10, 90]), [0, 0, 2], 0.01);
  expectNear(await swipe([10, 50], [35, 75]), [-2, 0, 4], 0.01);
});

test("the camera stops when the window loses focus, and when A is released under Shift", async () => {
  const page = await open();
  await page.keyboard.down("w");
  await moves(page, 2, 4);
  // A headless window never loses focus by itself. The key's release goes to the other window, so none is sent.
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  await rest(page);

  await page.keyboard.down("a");
  await moves(page, 0, 0);
  await page.keyboard.down("Shift");
  await page.keyboard.up("A");
  await rest(page);
  expect(await get(page, "camera.Controls.mode")).toBe("fly");
});

test("on AZERTY and Dvorak, movement goes by position and the level's keys by character", async () => {
  const page = await open();
  const session = await page.context().newCDPSession(page);
  const send = (type, code, key) => session.send("Input.dispatchKeyEvent", { type, code, key });
  await send("keyDown", "KeyW", "z");
  await moves(page, 2, 4);
  await send("keyUp", "KeyW", "z");
  expect(await get(page, "box.Material.shininess")).toBe(40);
  await send("keyDown", "KeyC", "j");
  expect(await get(page, "box.Material.shininess")).toBe(80);
});

test("Ctrl or Cmd with + - 0 p w is left to the browser", async () => {
  const page = await open();
  await page.evaluate(() => {
    window.taken = [];
    window.addEventListener("keydown", (event) => {
      if (event.defaultPrevented) window.taken.push(event.key);
      // Seen after the engine. This keeps the browser itself from zooming, printing or closing.
      event.preventDefault();
    });
  });
  for (const modifier of ["Control", "Meta"])
    for (const key of "+-0pw") await page.keyboard.press(`${modifier}+${key}`);
  await page.keyboard.press("j");
  await frames(page);
  expect(await page.evaluate(() => window.taken)).toEqual(["j"]);
  expect([await get(page, "box.Material.shininess"), await get(page, POSITION)]).toEqual([80, HOME[POSITION]]);
});
