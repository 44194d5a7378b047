import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apply, frames, get, newPage } from "../support/pages.ts";
import { button, drop, expectNote, openSmall, ROOMY, SMALL, textOf } from "./stage.ts";

const KEYS = {
  Tab: { help: "Wire", toggle: "terrain.Material.wire" },
  "+": { ...SMALL.keys["+"], hiddenBy: { "terrain.Material.smooth": false }, hint: "It shows in mode 4" },
  o: { help: "Opaque", multiply: "terrain.Material.opacity", by: 2 },
  t: { help: "Finer", multiply: "terrain.Mesh.tessellation", by: 2 },
  1: { help: "Slow", set: { "terrain.Mesh.source": "ridgeline:bezier/caldera.txt" } },
};
const PANEL = [
  ...SMALL.panel,
  { label: "Smooth", path: "terrain.Material.smooth" },
  {
    label: "Compare",
    path: "camera.Split.compare",
    options: { Draw: { path: "terrain.Material.draw", left: "lines", right: "points" } },
  },
];
const open = (options = ROOMY) => openSmall({ keys: KEYS, panel: PANEL }, options);
const focused = (page) => () => page.evaluate(() => document.activeElement.tagName);

test("a key says why nothing changed", async () => {
  const page = await open();
  const says = (key, note) => expectNote(page, () => page.keyboard.press(key), note);
  await says("+", "Double the scale: 2. It shows in mode 4");
  await says("o", "Opaque: 1, which is the limit");
  await page.keyboard.press("v");
  await expect.poll(() => get(page, "camera.Split.enabled")).toBe(true);
  await says("Tab", /Wire: on\. It shows once the split view/);
  await drop(
    page,
    {
      "wide.csv": Array(100)
        .fill(Array.from({ length: 100 }, (_, x) => (x * x) % 7).join())
        .join("\n"),
    },
    "heights",
  );
  await expect.poll(() => get(page, "terrain.Mesh.source")).toContain("wide");
  await apply(page, {
    "terrain.Mesh.shape": "bezier",
    "terrain.Material.draw": "points",
    "camera.Split.enabled": false,
    "camera.Camera.target": [0, 99, 0],
  });
  await says("t", "Finer: 10 is the most");
  expect(await get(page, "terrain.Mesh.tessellation")).toBe(10);
});

test("after the mouse has used a label, a field, a dropdown, an error, the divider or the probe, the keys are the scene's", async () => {
  const page = await open();
  await page.locator(".panel").getByText("Smooth", { exact: true }).click();
  await expect.poll(() => get(page, "terrain.Material.smooth")).toBe(true);
  await page.getByLabel("Compare", { exact: true }).selectOption("Draw");
  await expect.poll(() => get(page, "camera.Split.enabled")).toBe(true);
  const { width } = await page.locator("#scene").boundingBox();
  const uses = [
    () => page.locator(".panel").getByText("Lift").first().click(),
    async () => {
      await page.getByLabel("Draw", { exact: true }).first().click();
      await page.locator("select:open").waitFor();
      await frames(page);
      await page.keyboard.press("Escape");
    },
    () => drop(page, { "empty.txt": "" }).then(() => page.locator(".error .close").click()),
    () => page.mouse.click(width / 2, 350),
    () => page.mouse.click(width / 2 + 30, 250).then(() => page.locator(".probe dt").first().click()),
    () =>
      page
        .getByLabel("Scale", { exact: true })
        .click()
        .then(() => page.keyboard.press("Enter")),
  ];
  for (const use of uses) {
    await use();
    await expect.poll(focused(page)).toBe("CANVAS");
  }
});

test("in flight a drag looks around, and choosing Object ends the flight", async () => {
  const page = await open();
  await button(page, "Object").click();
  await button(page, "Fly").click();
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(260, 200);
  await page.mouse.up();
  await expect.poll(() => get(page, "camera.Camera.target")).not.toEqual([0, 0, 0]);
  expect([
    await get(page, "terrain.Transform.rotation"),
    await button(page, "Camera").getAttribute("aria-pressed"),
  ]).toEqual([[0, 0, 0], "true"]);
  await button(page, "Object").click();
  await expect.poll(() => get(page, "camera.Controls.mode")).toBe("orbit");
});

test("a key that needs a slow file shows progress, and a retry clears the error", async () => {
  const page = await open();
  const asked = new Promise((resolve) => void page.route("**/caldera.txt", resolve, { times: 1 }));
  await page.keyboard.press("1");
  await page.getByRole("progressbar").waitFor();
  await (await asked).abort();
  await page.locator(".error").waitFor();
  await page.keyboard.press("1");
  await expect.poll(() => get(page, "terrain.Mesh.source")).toContain("caldera");
  expect(await page.locator(".error").count()).toBe(0);
});

test("a dialog waits for a file that is opening, but not for one that was cancelled", async () => {
  const page = await open();
  await page.evaluate(() => void (File.prototype.arrayBuffer = () => new Promise(() => {})));
  await page.keyboard.press("z");
  await page.locator(".timeline").waitFor();
  await drop(page, { "slow.csv": "" });
  await button(page, "Save or share").click();
  await frames(page);
  expect(await page.locator("dialog").count()).toBe(0);
  await button(page, "Cancel").click();
  await button(page, "Save level").waitFor();
});

test("scrolling the panel from a slider leaves its value, and a tap sets it", async () => {
  const page = await open({ viewport: { width: 390, height: 500 }, hasTouch: true });
  await page.keyboard.press("h");
  const slider = await page.getByLabel("Scale slider").boundingBox();
  const [x, y] = [slider.x + 0.8 * slider.width, slider.y + slider.height / 2];
  const touch = await page.context().newCDPSession(page);
  for (const [i, type] of ["touchStart", ...Array(6).fill("touchMove")].entries())
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + i / 2, y: y - 14 * i }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await expect.poll(() => page.locator(".panel").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(20);
  expect(await get(page, "terrain.Material.scale")).toBe(1);
  await page.locator(".panel").evaluate((panel) => panel.scrollTo(0, 0));
  // A tap may only stop the scrolling.
  await expect
    .poll(() => page.touchscreen.tap(x, y).then(() => get(page, "terrain.Material.scale")))
    .toBeGreaterThan(1);
});

test("a saved run opens as a replay to scrub and try; in a race, Tab pauses and C waits for a pause", async () => {
  const page = await newPage({
    viewport: { width: 640, height: 400 },
    deviceScaleFactor: 0.15,
    reducedMotion: "reduce",
  });
  await page.goto("./");
  await page.locator(".select").waitFor();
  await drop(page, { "run.json": readFileSync("tests/released/run.json") });
  await page.locator(".replay").waitFor();
  await expect.poll(() => get(page, "glider.Race.phase")).toBe("countdown");
  await page.getByLabel("Time in the replay").fill("50");
  await expect.poll(() => get(page, "glider.Race.time")).toBeCloseTo(48.2, 0);
  await page.keyboard.press("p");
  await button(page, "Pause the replay").click();
  await expect.poll(() => button(page, "Pause").getAttribute("aria-pressed")).toBe("true");
  await button(page, "Try it yourself").click();
  await expect.poll(() => get(page, "glider.Race.phase")).toBe("ready");
  await expect.poll(textOf(page, ".ridgeline-hud")).toMatch(/Gold 1:40.*Bronze 2:10/s);

  await expectNote(page, () => page.keyboard.press("c"), "Pause to move the camera");
  await page.keyboard.press("Tab");
  await page.locator(".paused").waitFor();
  await page.keyboard.press("p");
  await expect.poll(focused(page)).toBe("CANVAS");
  expect([await page.locator(".replay").count(), await get(page, "camera.Controls.mode")]).toEqual([0, "auto"]);
});

test("closing the timeline that took over a replay leaves the run paused", async () => {
  const page = await newPage({ viewport: { width: 640, height: 400 }, deviceScaleFactor: 0.15 });
  await page.goto("./");
  await page.locator(".select").waitFor();
  await drop(page, { "run.json": readFileSync("tests/released/run.json") });
  await button(page, "Pause the replay").waitFor();
  await page.keyboard.press("z");
  await page.locator(".timeline .close").click();
  await page.locator(".paused").waitFor();
  expect(await get(page, "glider.Race.phase")).toBe("finished");
});
