// In every level and state, at every size, no control or read-out covers another or leaves the screen.

import { expect, test } from "vitest";
import { LEVELS } from "../../../game/levels.ts";
import { frames, newPage, openPlayer } from "../support/pages.ts";
import { button, drop, opened, openSmall, SMALL } from "./stage.ts";

const SIZES = [
  [320, 568],
  [390, 664],
  [640, 360],
  [800, 500],
  [844, 390],
  [960, 540],
];

/** Runs in the page. A card that is scrolled partly out of its column counts for the part that shows. */
function faults() {
  const parts =
    ".bar, .note, .error, .cards > *, .graph, .panel, .dock > *, .pad, .inset, .handle, .side, .ridgeline-hud :is(button, [data-sprite^=hud])";
  const boxes = [...document.querySelectorAll(parts)].flatMap((element) => {
    const { left, top, right, bottom, width } = element.getBoundingClientRect();
    const column = element.closest(".cards")?.getBoundingClientRect();
    const box = column
      ? { left, right, top: Math.max(top, column.top), bottom: Math.min(bottom, column.bottom) }
      : { left, top, right, bottom };
    const name = `${element.className || element.tagName} "${element.textContent.slice(0, 14)}"`;
    return width > 0 && box.bottom > box.top && element.checkVisibility() ? [{ ...box, name, element }] : [];
  });
  const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  const isText = ({ element }) => element.matches("[data-sprite]");
  // A card that the user opens, or a message, may lie over a game's text, as it does over the scene.
  const isPassing = ({ element }) => element.closest(".cards, .note, .error");
  const mayCover = (a, b) => (isText(a) && isPassing(b)) || (isText(b) && isPassing(a));
  const outside = (box, within) =>
    box.left < within.left - 1 ||
    box.right > within.right + 1 ||
    box.top < within.top - 1 ||
    box.bottom > within.bottom + 1;
  const screen = document.querySelector(".level-ui").getBoundingClientRect();
  const scene = { ...window.ridgeline.canvas.getBoundingClientRect().toJSON(), name: "the scene" };
  const controls = [...document.querySelectorAll(".level-ui :is(.bar, .dock, .probe) :is(button, input)")].filter(
    (each) => each.checkVisibility(),
  );
  const pin = document.querySelector(".marker:not([hidden])")?.getBoundingClientRect();
  const title = document.querySelector(".title h1");
  const reelTools = [...document.querySelectorAll(".timeline header > :first-child button:not([hidden])")].map((each) =>
    each.getBoundingClientRect(),
  );
  return [
    ...boxes
      .filter((box) => pin && box.element.closest(".cards") && overlap(box, pin))
      .map(({ name }) => `${name} covers the pin`),
    ...(title.scrollWidth > title.clientWidth || title.scrollHeight > title.clientHeight + 4
      ? ["the name is cut"]
      : []),
    ...(reelTools.some(({ top }) => top >= reelTools[0].bottom) ? ["the timeline's tools wrap"] : []),
    ...boxes.filter((box) => outside(box, screen)).map(({ name }) => `${name} leaves the screen`),
    ...boxes.flatMap((a, i) =>
      boxes
        .slice(0, i)
        .filter((b) => overlap(a, b) && !mayCover(a, b))
        .map((b) => `${a.name} covers ${b.name}`),
    ),
    ...boxes
      .filter((box) => box.element.matches(".panel, .dock > *") && overlap(box, scene))
      .map(({ name }) => `${name} covers the scene`),
    ...controls
      .filter(
        (each) =>
          !each.closest(".lanes, .menu") &&
          outside(each.getBoundingClientRect(), each.closest(".surface").getBoundingClientRect()),
      )
      .map((each) => `${each.ariaLabel ?? each.textContent} leaves its bar`),
  ];
}

/** A resize reaches the canvas, then the pin, then the cards, so only a fault that outlasts those frames counts. */
async function lastingFaults(page, tries = 4) {
  await frames(page, 3);
  const found = await page.evaluate(faults);
  return found.length > 0 && tries > 1 ? lastingFaults(page, tries - 1) : found;
}

const press = (page, ...keys) =>
  keys.reduce((done, key) => done.then(() => page.keyboard.press(key)), Promise.resolve());
const dismiss = (page) => page.evaluate(() => document.querySelector(".error .close")?.click());
const steer = (page, settings) => page.evaluate((settings) => window.ridgeline.apply(settings), settings);

const EXPLORING = {
  "as it opens": () => {},
  "probed, split and flying": async (page) => {
    await page.touchscreen.tap(160, 284);
    await steer(page, { "camera.Controls.mode": "fly" });
    await press(page, "v");
  },
  "with an error and a note": async (page) => {
    await drop(page, { "empty.txt": "" });
    await page.locator(".error").waitFor();
    await press(page, "m");
  },
  "with the panel too": (page) =>
    dismiss(page)
      .then(() => press(page, "h"))
      .then(() => page.locator(".panel .tp-rotv").waitFor()),
  "with the timeline too": (page) => press(page, "z").then(() => page.locator(".timeline").waitFor()),
};

const PLAYING = {
  "as it opens": () => {},
  "in play": async (page) => {
    await steer(page, { "clock.paused": false });
    await press(page, "Enter");
    await page.evaluate(
      () => (window.ridgeline.advance(0.5), window.ridgeline.advance(3), window.ridgeline.set("clock.paused", true)),
    );
  },
  "paused, with a free camera": (page) => steer(page, { "camera.Controls.mode": "fly" }),
  "with the panel too": EXPLORING["with the panel too"],
};

test.each(LEVELS)("%s", async (level) => {
  // Few pixels, since only the layout matters.
  const page = await newPage({
    viewport: { width: 320, height: 568 },
    deviceScaleFactor: 0.15,
    hasTouch: true,
    reducedMotion: "reduce",
  });
  await page.addInitScript(() => (localStorage["ridgeline:ridge-run.best"] = '{"version":1,"value":98.5}'));
  await page.goto(`./?level=${level}`);
  await page.locator(".level-ui").waitFor();
  await steer(page, { "clock.paused": true });
  const isGame = await page.evaluate(() => !!window.ridgeline.level.actions);
  const found = [];
  for (const [state, enter] of Object.entries(isGame ? PLAYING : EXPLORING)) {
    await page.setViewportSize({ width: 320, height: 568 });
    await frames(page);
    await enter(page);
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      found.push(...(await lastingFaults(page)).map((fault) => `${width}x${height}, ${state}: ${fault}`));
    }
  }
  expect(found).toEqual([]);
});

test("the recording dialog keeps its buttons in view", async () => {
  const page = await openSmall();
  await press(page, "y");
  const dialog = page.getByRole("dialog");
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    const [outer, inner] = [await dialog.boundingBox(), await button(dialog, "Record").boundingBox()];
    expect(inner.x + inner.width).toBeLessThan(outer.x + outer.width - 12);
    expect(inner.y + inner.height).toBeLessThan(outer.y + outer.height);
  }
});

test("the probe's card has room above Oregon's inset, with the panel open", async () => {
  const page = await openPlayer("?level=oregon", { deviceScaleFactor: 0.15, hasTouch: true, reducedMotion: "reduce" });
  await page.locator(".level-ui").waitFor();
  await page.mouse.click(340, 300);
  await page.locator(".probe").waitFor();
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await frames(page, 3);
    const cut = (probe) => probe.offsetHeight - probe.closest(".card-area").clientHeight;
    await expect.poll(() => page.locator(".probe").evaluate(cut), { message: `at ${width}` }).toBeLessThanOrEqual(0);
  }
});

test("the tools that make way for the level's name are in the menu", async () => {
  const page = await openSmall({ title: "A rather long name" });
  const names = (selector) => page.locator(selector).evaluateAll((all) => all.map((b) => b.ariaLabel ?? b.textContent));
  await button(page, "More tools").click();
  const listed = await names(".menu button");
  expect(listed).toContain("Help");
  expect(listed).toEqual(await names(".tools > .tool:not(:visible)"));
  expect(await button(page.locator(".tools"), "Split view").isVisible()).toBe(true);
  await page.setViewportSize({ width: 1000, height: 500 });
  await expect.poll(() => names(".tools > .tool:not(:visible)")).toEqual(["More tools"]);
});

test("a note keeps above the picture's bottom text", async () => {
  const line = { Hud: { text: "Ring 1", at: [0.5, 1], panel: true } };
  const page = await openSmall({ entities: [...SMALL.entities, line] }, { viewport: { width: 640, height: 360 } });
  const gap = () => {
    const [note, text] = [".note", "[data-sprite^=hud]"].map((each) => document.querySelector(each));
    return text.getBoundingClientRect().top - note?.getBoundingClientRect().bottom;
  };
  await expect.poll(async () => (await press(page, "m"), await frames(page), page.evaluate(gap))).toBeCloseTo(6, 0);
});

test("the menu opens under its button, and follows it as the panel closes", async () => {
  const page = await openSmall({ title: "A rather long name" });
  await button(page, "More tools").click();
  const rightOf = (selector) => page.locator(selector).evaluate((each) => each.getBoundingClientRect().right);
  expect(await rightOf(".tools")).toBeLessThan(520);
  await expect.poll(() => rightOf(".menu")).toBeCloseTo(await rightOf(".tools"), 0);
  await press(page, "h");
  await expect.poll(() => rightOf(".menu")).toBeGreaterThan(780);
});

test("the load report's close button stays in view as the report scrolls", async () => {
  const page = await openSmall({}, { viewport: { width: 640, height: 360 }, hasTouch: true });
  await drop(page, { "hill.csv": "1,2,3,4\n5,6,7,8\n9,8,7,6" }, "heights");
  await opened(page);
  await page.locator(".report summary").first().tap();
  const scrollToEnd = (cards) => ((cards.scrollTop = cards.scrollHeight), cards.scrollTop);
  await expect.poll(() => page.locator(".cards").evaluate(scrollToEnd)).toBeGreaterThan(40);
  // By position, since tapping a locator would scroll it into view.
  const { x, y, width, height } = await page.locator(".report .close").boundingBox();
  expect(y).toBeGreaterThanOrEqual((await page.locator(".cards").boundingBox()).y);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.locator(".report").waitFor({ state: "hidden" });
});
