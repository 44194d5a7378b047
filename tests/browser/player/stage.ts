// A level small enough to draw at once in software, and ways to bring files to it.

import { expect } from "vitest";
import { newPage } from "../support/pages.ts";

export const ROOMY = { viewport: { width: 800, height: 500 } };

export const SMALL = {
  version: 1,
  title: "Small",
  entities: [
    {
      name: "terrain",
      Mesh: { shape: "grid", source: "ridgeline:bezier/example.txt", size: 2 },
      Material: { shading: "unlit", colorBy: "plain", color: "#336699" },
    },
    {
      name: "camera",
      Transform: { position: [0, 2, 1] },
      Camera: {},
      Controls: { object: "terrain" },
      Split: { compare: { path: "terrain.Material.wire", left: false, right: true } },
    },
  ],
  slots: {
    heights: { label: "Heights", path: "terrain.Mesh.source" },
    texture: { label: "Texture", path: "terrain.Material.texture" },
  },
  panel: [
    { label: "Scale", path: "terrain.Material.scale" },
    { label: "Lift", path: "terrain.Transform.position.y" },
    { label: "Draw", path: "terrain.Material.draw", options: { Solid: "triangles", Dots: "points" } },
  ],
  keys: {
    "+": { help: "Double the scale", multiply: "terrain.Material.scale", by: 2 },
    4: { help: "Lines", set: { "terrain.Material.draw": "lines" } },
  },
};

export const load = (page, level) => page.evaluate((level) => window.ridgeline.load(level), level);

export async function openSmall(changes = {}, options = ROOMY) {
  const page = await newPage(options);
  await page.context().route("**/levels/small.json", (route) => route.fulfill({ json: { ...SMALL, ...changes } }));
  await page.goto("./?level=small");
  await page.locator(".level-ui").waitFor();
  return page;
}

/** Drags `{ name: text or bytes }` over the page, and drops it anywhere or on a slot. */
export function drop(page, files, slot) {
  const entries = Object.entries(files).map(([name, content]) => [name, new Uint8Array(Buffer.from(content))]);
  return page.evaluate(
    ([entries, slot]) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) dataTransfer.items.add(new File([bytes], name));
      const send = (target, type) =>
        target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      send(document.body, "dragenter");
      send(document.querySelector(slot ? `[data-slot=${slot}]` : "canvas"), "drop");
    },
    [entries, slot],
  );
}

/** A file's edit shows before the code that draws it has come, so a picture must wait for this. */
export const opened = (page) => page.getByRole("progressbar").waitFor({ state: "hidden" });

export const textOf = (page, selector) => () => page.locator(selector).allInnerTexts().then(String);
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Expects the note that `act` brings. The page keeps its text, since it may fade before a slow test looks. */
export async function expectNote(page, act, text) {
  await page.evaluate(() => {
    const notes = document.querySelector(".notes");
    window.lastNote = "";
    new MutationObserver(() => (window.lastNote = notes.textContent || lastNote)).observe(notes, { childList: true });
  });
  await act();
  await expect.poll(() => page.evaluate(() => lastNote)).toMatch(text);
}
