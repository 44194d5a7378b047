import { expect, test } from "vitest";
import { frames, newPage, openPlayer } from "../support/pages.ts";
import { button, load, openSmall, SMALL, textOf } from "./stage.ts";

/** Serves the small level in place of every shipped one. */
const serveSmall = (page) =>
  page.route("**/levels/*.json", (route) =>
    route.fulfill({ json: { ...SMALL, title: /(\w+)\.json/.exec(route.request().url())[1] } }),
  );

test("every card has a picture and a line, and groups side by side are level", async () => {
  const page = await openPlayer();
  await page.locator(".card").first().waitFor();
  const complete = (cards) =>
    cards.every((card) => card.querySelector("img").naturalWidth > 0 && card.querySelector("p").textContent);
  await expect.poll(() => page.locator(".card").evaluateAll(complete)).toBe(true);
  expect(await page.locator(".card").count()).toBeGreaterThanOrEqual(4);

  const offsets = (groups) =>
    groups.map((group) => group.querySelector(".card").getBoundingClientRect().top - group.getBoundingClientRect().top);
  for (const width of [960, 1400]) {
    await page.setViewportSize({ width, height: 800 });
    expect(new Set((await page.locator("nav section").evaluateAll(offsets)).map(Math.round)).size).toBe(1);
  }
});

test("keys open a level, Back and Forward retrace it, and Esc leaves the scene before the level", async () => {
  const page = await newPage();
  await serveSmall(page);
  await page.goto("./");
  await page.locator(".card").first().waitFor();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => page.title()).toBe("bezier · Ridgeline");
  expect(page.url()).toMatch(/\?level=bezier$/);

  await page.goBack();
  await expect.poll(textOf(page, ".card:focus h3")).toBe("bezier");
  await page.goForward();
  await expect.poll(textOf(page, ".level-ui h1")).toBe("bezier");

  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => [document.activeElement.tagName, document.title])).toEqual([
    "BODY",
    "bezier · Ridgeline",
  ]);
  await page.keyboard.press("Escape");
  await expect.poll(() => page.title()).toBe("Ridgeline");
  expect(new URL(page.url()).search).toBe("");
});

test("a slow level shows progress and can be cancelled; a missing one says so", async () => {
  const page = await newPage();
  await page.route("**/assets/bezier/**", () => {});
  await page.goto("./?level=nowhere");
  await expect.poll(textOf(page, ".error")).toContain("nowhere.json: there is no such file");
  await page.locator("[data-level=bezier]").click();
  await page.getByRole("progressbar").waitFor();
  await button(page, "Cancel").click();
  expect([await page.getByRole("progressbar").count(), await page.title()]).toEqual([0, "Ridgeline"]);
});

test("nothing of the interface is fetched before the first frame", async () => {
  const page = await newPage();
  await serveSmall(page);
  const scripts = [];
  page.on("request", (request) => /\/code\/(shell|panel)/.test(request.url()) && scripts.push(request.url()));
  const asked = new Promise((resolve) => void page.route("**/example.txt", resolve));
  await page.goto("./?level=heightfield");
  const route = await asked;
  await frames(page, 3);
  expect(scripts).toEqual([]);
  await route.continue();
  await page.locator(".level-ui").waitFor();
  expect(scripts).not.toEqual([]);
});

test("without WebGL2 the page explains itself", async () => {
  const page = await newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto("./");
  await expect.poll(() => page.getByRole("alert").innerText()).toContain("Ridgeline needs WebGL2");
});

test("markup in a level's words is shown as text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await openSmall();
  await load(page, {
    ...SMALL,
    title: markup,
    panel: [{ label: markup, path: "clock.speed" }],
    keys: { 1: { help: markup, toggle: "clock.paused" } },
  });
  await expect.poll(textOf(page, ".panel")).toContain(markup);
  await page.keyboard.press("?");
  expect(await textOf(page, ".level-ui h1, dialog h2, dialog dd")()).toContain([markup, markup, markup].join());
  expect(await page.locator("img").count()).toBe(0);
});
