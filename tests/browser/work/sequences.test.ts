// Random sequences of what people do. No work is lost, and a recorded frame is the preview at its time.

import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { seededRandom } from "../../../engine/core/random.ts";
import { button, drop } from "../player/stage.ts";
import { downloaded, dragScene, openTimeline, saveLevel, scrub } from "../studio/stage.ts";
import { frames, get } from "../support/pages.ts";
import { difference, picture } from "../support/pictures.ts";
import { dropDrape, dropHill, openPlanned, reload, reopening, workOf } from "./stage.ts";

async function unchangedBy(page, act) {
  const before = await workOf(page);
  await act();
  expect(await workOf(page)).toEqual(before);
}

async function inTimeline(page, act) {
  await openTimeline(page);
  await act();
  await page.locator(".timeline .close").click();
}

const ACTIONS = {
  async terrain({ page, step, left }) {
    const work = await workOf(page);
    if (Object.keys(work.edits).some((path) => !path.startsWith("clock.")) || work.reel.tracks.length > 0)
      left.push(work);
    await dropHill(page, step);
  },
  drape: ({ page, step }) => dropDrape(page, step),
  drag: ({ page }) => unchangedBy(page, () => dragScene(page)),
  look: ({ page, pick }) => page.keyboard.press(pick(["1", "2", "+", "f"])),
  keyframe: ({ page, pick }) =>
    inTimeline(page, async () => {
      await scrub(page, pick([0.1, 0.7, 1.6]));
      await dragScene(page, pick([-70, 40]));
      await button(page, "Add keyframe").click();
    }),
  length: ({ page, pick }) =>
    inTimeline(page, async () => {
      await page.getByLabel("Stretch").setChecked(pick([true, false]));
      await page.getByLabel("Length of the reel").fill(pick(["2", "3", "6"]));
      await page.keyboard.press("Enter");
    }),
  async take({ page, pick }) {
    const [{ edits }, time] = [await workOf(page), await get(page, "clock.time")];
    await page.keyboard.press(".");
    await page.locator(".taking").waitFor();
    await page.keyboard.press(pick(["1", "2", "+"]));
    await dragScene(page);
    await page.keyboard.press(".");
    expect((await workOf(page)).edits).toEqual(edits);
    expect(await get(page, "clock.time")).toBe(time);
  },
  save: ({ page }) =>
    unchangedBy(page, async () => {
      const { name, bytes } = await saveLevel(page);
      await reopening(page, () => drop(page, { [name]: bytes }));
    }),
  reload: ({ page }) => unchangedBy(page, () => reload(page)),
  back: ({ page }) =>
    unchangedBy(page, async () => {
      await button(page, "All levels").click();
      await page.locator(".select").waitFor();
      await reopening(page, () => page.goBack());
    }),
  async record({ page, pick }) {
    const index = pick([0, 1, 2]);
    let preview;
    await inTimeline(page, async () => {
      await scrub(page, 0.8 * index);
      await frames(page, 3);
      preview = await picture(page);
    });
    await button(page, "Record").click();
    await page.getByRole("radio", { name: "PNG" }).check();
    const settings = { Width: preview.width, Height: preview.height, "Frame rate": 1.25, Length: 2.4 };
    for (const [label, value] of Object.entries(settings))
      await page.getByRole("spinbutton", { name: label }).fill(String(value));
    const { bytes } = await downloaded(page, () => page.keyboard.press("Enter"));
    await button(page, "Done").click();
    await page.locator("dialog").waitFor({ state: "detached" });
    const { data, channels } = decode(unzipSync(bytes)[`00${index}.png`]);
    const rgba = preview.data.map((alpha, i) => (i % 4 < 3 ? data[channels * (i >> 2) + (i % 4)] : alpha));
    expect(difference({ ...preview, data: rgba }, preview, 0.02)).toBeLessThan(0.002);
  },
};

const SEEDS = (process.env.SEEDS ?? "1,3").split(",").map(Number);

test.each(SEEDS)("sequence %i", async (seed) => {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  // Each action comes once or more, in a random order.
  const names = [...Object.keys(ACTIONS), "terrain", "look", "keyframe", "record", "reload"]
    .map((name) => [random(), name])
    .sort(([a], [b]) => a - b)
    .map(([, name]) => name);
  const page = await openPlanned();
  const left = [];
  for (const [step, name] of [...names, "record"].entries()) {
    try {
      await ACTIONS[name]({ page, step, pick, left });
    } catch (error) {
      throw Object.assign(error, { message: `After ${names.slice(0, step + 1).join(", ")}: ${error.message}` });
    }
    await page.evaluate(() => window.ridgeline.canvas.focus());
  }

  // Whatever a new terrain replaced is still in the list.
  left.push(await workOf(page));
  await button(page, "All levels").click();
  await page.locator(".recent li").first().waitFor();
  const found = [];
  for (let count = await page.locator(".recent li").count(); count > 0; count--) {
    await reopening(page, () =>
      page
        .locator(".recent .open")
        .nth(count - 1)
        .click(),
    );
    found.push(await workOf(page));
    await button(page, "All levels").click();
  }
  for (const work of left) expect(found).toContainEqual(work);
});
