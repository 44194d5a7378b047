// Text in the picture: what is recorded, that the page shows the same, and labels made by hand.

import { decode } from "fast-png";
import { expect, test } from "vitest";
import { apply, get, openEngine } from "./support/pages.ts";
import { difference, expectPicture, greyPng } from "./support/pictures.ts";
import { button, drop, openSmall, SMALL } from "./player/stage.ts";

const viewport = { width: 480, height: 270 };
const camera = { name: "camera", Transform: { position: [0, 0, 6] }, Camera: { background: "#dfe8f0" } };
const level = {
  entities: [
    camera,
    { name: "hut", Transform: { position: [-1.5, -0.6, 0] }, Mesh: { size: 0.3 } },
    { name: "score", Hud: { text: "<b>3</b> to go", at: [0.5, 0.8], size: 6, panel: true } },
    { Hud: { text: "Press Space", at: [0.9, 0.6], device: "keyboard" } },
    {
      name: "overlay",
      Title: { text: "Škrlatica Эльбрус", subtitle: "A day out" },
      Credit: { text: "© Us", sources: "Data: them" },
      Labels: { places: [{ name: "The hut", at: "hut" }] },
    },
  ],
};

const still = async (page, options = {}) =>
  decode(
    await page.evaluate(
      async (options) => new Uint8Array(await (await api.recordStill(ridgeline, options)).arrayBuffer()),
      { ...viewport, antialias: false, ...options },
    ),
  );
const rgba = ({ width, height, data, channels }) => ({
  width,
  height,
  data: Uint8Array.from({ length: 4 * width * height }, (_, i) =>
    i % 4 === 3 ? 255 : data[(i >> 2) * channels + (i % 4)],
  ),
});

test("a still has the page's overlay, without prompts, and waits for its fonts", async () => {
  const page = await openEngine(level, { viewport, edits: { "overlay.Title.text": "Plain" } });
  await page.route("**/*cyrillic*.woff2", (route) => setTimeout(() => route.continue(), 300));
  await apply(page, { "overlay.Title.text": "Škrlatica Эльбрус" });
  const recorded = rgba(await still(page));
  expectPicture(recorded, "tests/browser/overlay.png");

  expect(await page.locator(".ridgeline-hud").innerText()).toMatch(/<b>3<\/b> to go\nPress Space/);
  await page.evaluate(
    () => (ridgeline.render(), document.querySelector("[data-sprite^=hud] + [data-sprite^=hud]").remove()),
  );
  expect(difference(rgba(decode(await page.screenshot())), recorded, 0.1)).toBeLessThan(0.005);

  const bare = rgba(await still(page, { overlay: false }));
  await apply(page, { "score.Hud.text": "", "overlay.Credit.enabled": false, "overlay.Labels.enabled": false });
  expect(difference(rgba(await still(page, { time: 5 })), bare)).toBe(0);
});

test("a label is added by a click and a name, then renamed and removed, and does not outlast its terrain", async () => {
  const page = await openSmall(
    { entities: [...SMALL.entities, { name: "overlay", Labels: { terrain: "terrain" } }] },
    { viewport: { width: 640, height: 460 } },
  );
  const names = async () => (await get(page, "overlay.Labels.places")).map(({ name }) => name);
  const label = page.locator("[data-sprite^=label]");
  async function clickLabel() {
    const { x, y, width } = await label.boundingBox();
    await page.mouse.click(x + width / 2, y + 5);
  }
  await page.mouse.click(300, 240);
  // These letters and signs are also the level's keys.
  await page.getByPlaceholder("Name this place").pressSequentially("Camp 4 + <i>");
  await page.keyboard.press("Enter");
  await expect.poll(() => label.textContent()).toBe("Camp 4 + <i>");
  const { x, y, width, height } = await label.boundingBox();
  expect(Math.hypot(x + width / 2 - 300, y + height - 240)).toBeLessThan(2);
  expect(await get(page, "terrain.Material.draw")).toBe("triangles");

  await clickLabel();
  await page.keyboard.type("Col\n");
  await expect.poll(() => label.textContent()).toBe("Col");
  expect(await names()).toEqual(["Col"]);
  await clickLabel();
  await button(page, "Remove").click();
  await expect.poll(() => label.count()).toBe(0);
  expect(await names()).toEqual([]);

  await apply(page, { "overlay.Labels.places": [{ name: "Top", at: [0.5, 0.5] }] });
  await drop(
    page,
    {
      "other.png": greyPng([
        [0, 9],
        [9, 0],
      ]),
    },
    "heights",
  );
  await expect.poll(names).toEqual([]);
});
