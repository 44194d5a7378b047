import { playedInputs } from "ridgeline";
import { expect, test } from "vitest";
import { climb, open, stateOf } from "../unit/summit/climber.ts";
import { get, newPage } from "./support/pages.ts";

/** The game with its frames in the test's hands. With no camera, a frame costs next to nothing. */
async function load(page, played) {
  await page.goto("tests/browser/page/index.html");
  await page.evaluate(async (played) => {
    window.start({ antialias: false }).hold();
    await window.ridgeline.load("summit", { played, edits: { "camera.Camera.enabled": false } });
  }, played);
  return (seconds) => page.evaluate((seconds) => window.ridgeline.advance(seconds), seconds);
}

test("a run played in Node replays in the browser to the last bit", async () => {
  const run = await open();
  run.tap("PadA");
  const moments = climb(run);
  const page = await newPage({ viewport: { width: 160, height: 90 } });
  await load(page, playedInputs(run.world));
  for (const { time, state } of [-1, 19, 11, 26].map((index) => moments.at(index))) {
    await page.evaluate((time) => window.ridgeline.renderAt(time), time);
    expect(await page.evaluate(`(${String(stateOf)})(window.ridgeline.world)`)).toEqual(state);
  }
}, 180_000);

test("it starts, runs, looks, jumps and throws by touch", async () => {
  const page = await newPage({ viewport: { width: 480, height: 270 }, hasTouch: true });
  const advance = await load(page);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const after = (seconds, path) => async () => (await advance(seconds), get(page, path));
  await advance(0.1);
  await page.getByRole("button", { name: "Climb" }).tap();
  await expect.poll(after(0.1, "walker.Climb.phase")).toBe("climbing");

  await touch("touchStart", { x: 100, y: 200 });
  await touch("touchMove", { x: 100, y: 120 });
  await expect.poll(after(0.7, "walker.Climb.embers")).toBeGreaterThan(0);
  await touch("touchEnd");
  const yaw = await get(page, "walker/eye.Transform.rotation.y");
  await touch("touchStart", { x: 300, y: 100 });
  await touch("touchMove", { x: 260, y: 100 });
  await expect.poll(after(0.1, "walker/eye.Transform.rotation.y")).toBeGreaterThan(yaw + 5);
  await touch("touchEnd");
  // A held engine drops taps between its frames, so the finger stays down.
  const holding = async (name, path) => {
    const { x, y } = await page.getByRole("button", { name }).boundingBox();
    await touch("touchStart", { x: x + 30, y: y + 30 });
    return after(0.2, path)().finally(() => touch("touchEnd"));
  };
  expect(await holding("Jump", "walker.Character.grounded")).toBe(false);
  expect(await holding("Throw", "walker.Walker.threwAt")).toBeGreaterThan(0);
});
