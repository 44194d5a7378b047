import { expect, test } from "vitest";
import { Material } from "../../../engine/components/material.ts";
import { Transform } from "../../../engine/components/transform.ts";
import { saveLevel } from "../studio/stage.ts";
import { apiScript, apply, frames, get } from "../support/pages.ts";
import { button, drop, openSmall, SMALL, textOf } from "./stage.ts";

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const recordEdits = (page) =>
  page.evaluate(() => void window.ridgeline.on("edit", (settings) => (window.edits ??= []).push(settings)));
const edits = (page) => page.evaluate(() => window.edits.splice(0));

test("the panel writes what is typed, and nothing else", async () => {
  const page = await openSmall();
  await field(page, "Lift").click({ clickCount: 3 });
  await recordEdits(page);
  await page.keyboard.type("-0.9412");
  await page.keyboard.press("Tab");
  await frames(page);
  expect(await edits(page)).toEqual([{ "terrain.Transform.position.y": -0.9412 }]);

  // Keys go past the slider's end of 4, one update each.
  await page.getByLabel("Draw").press("Escape");
  for (let i = 0; i < 3; i++) await page.keyboard.press("+");
  await expect.poll(() => field(page, "Scale").inputValue()).toBe("8");
  await frames(page);
  expect(await edits(page)).toEqual([2, 4, 8].map((scale) => ({ "terrain.Material.scale": scale })));

  await field(page, "Scale").fill("500");
  await page.keyboard.press("Enter");
  expect(await get(page, "terrain.Material.scale")).toBe(500);
  await page.getByRole("slider", { name: "Scale" }).press("Home");
  expect(await get(page, "terrain.Material.scale")).toBe(0.125);

  // A list shows a value that it does not offer, and leaves it alone.
  await page.keyboard.press("4");
  await expect.poll(textOf(page, "[aria-label=Draw] :checked")).toBe("lines");
  await page.getByLabel("Draw").selectOption({ label: "Dots" });
  expect(await get(page, "terrain.Material.draw")).toBe("points");

  await button(page, "Reset edits").click();
  await expect.poll(() => field(page, "Scale").inputValue()).toBe("1");
  expect(await get(page, "terrain.Material.draw")).toBe("triangles");
  await page.keyboard.press("h");
  expect(await page.locator(".panel").isVisible()).toBe(false);
});

test("a widget's tooltip is its field's help", async () => {
  const page = await openSmall();
  const tooltip = (name) => field(page, name).evaluate((input) => input.closest("[title]").title);
  expect(await tooltip("Scale")).toBe(Material.fields.scale.help);
  expect(await tooltip("Lift")).toBe(Transform.fields.position.help);
});

test("the panel counts what is drawn, scrubs the clock and chooses a comparison", async () => {
  const page = await openSmall();
  await expect.poll(textOf(page, ".performance")).toMatch(/Draw calls\s+1\s+Triangles\s+8\s/);
  await button(page, "Clock").click();
  await page.keyboard.press("p");
  await page.getByRole("slider", { name: "Time" }).press("End");
  expect([await get(page, "clock.time"), await get(page, "clock.paused")]).toEqual([20, true]);

  // A closed folder's fields are out of the way of Tab.
  await button(page, "Clock").press("Enter");
  await page.keyboard.press("Tab");
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Inspector");

  await page.locator(".panel").getByRole("button", { name: "Split view" }).click();
  await page.getByLabel("Property").selectOption({ label: "Shading" });
  await expect.poll(textOf(page, ".divider .side")).toBe("Shading: unlit,Shading: pbr");
  await page.getByRole("combobox", { name: "Right" }).selectOption({ label: "gouraud" });
  expect(await get(page, "camera.Split.compare")).toEqual({
    path: "terrain.Material.shading",
    left: "unlit",
    right: "gouraud",
  });
});

test("a game's own component is edited in the inspector, and saved", async () => {
  const [terrain, camera] = SMALL.entities;
  const page = await openSmall({ panel: [] });
  await page.addScriptTag({ url: apiScript(), type: "module" });
  await page.evaluate(
    (level) => {
      const Fuel = api.component("Fuel", "", { litres: api.field.number(5, "", { min: 0 }) });
      const Drift = api.flatComponent("Drift", "", { knots: api.field.number(1, "") });
      // The player's own list of games, which its engine reads when a level asks for one.
      games.modules.kart = async () => ({ components: [Fuel, Drift] });
      return ridgeline.load(level);
    },
    { ...SMALL, panel: [], uses: ["kart"], entities: [{ ...terrain, Fuel: {}, Drift: { knots: 2 } }, camera] },
  );
  for (const name of ["Inspector", "Fuel", "Drift"]) await button(page, name).dispatchEvent("click");
  for (const [name, text] of Object.entries({ Litres: "7.5", Knots: "-3" })) {
    await field(page, name).fill(text);
    await page.keyboard.press("Enter");
  }
  const { name, bytes } = await saveLevel(page);
  await page.evaluate(() => ridgeline.load({ entities: [] }));
  await drop(page, { [name]: bytes });
  await page.locator(".level-ui").waitFor();
  expect([await get(page, "terrain.Fuel.litres"), await get(page, "terrain.Drift.knots")]).toEqual([7.5, -3]);
});

test("the inspector shows a group of fields only while it applies", async () => {
  const page = await openSmall({ panel: [] });
  await button(page, "Inspector").click();
  for (const name of ["Mesh", "Material"]) await button(page, name).dispatchEvent("click");
  const shown = () =>
    page.locator(".tp-lblv_l:visible", { hasText: /^(Snow|Walls|Thickness|Opacity)$/ }).allTextContents();
  await apply(page, { "terrain.Mesh.shape": "box", "terrain.Material.colorBy": "landscape" });
  await expect.poll(shown).toEqual(["Opacity"]);
  await apply(page, { "terrain.Mesh.shape": "terrain" });
  await expect.poll(shown).toEqual(["Walls", "Opacity", "Snow"]);
});

test("the inspector has a widget for every field, and refuses a bad value with its reason", async () => {
  const page = await openSmall({ panel: [] });
  await button(page, "Inspector").click();
  await recordEdits(page);
  for (const name of ["Mesh", "Material"]) await button(page, name).dispatchEvent("click");
  const fields = await page.evaluate(() =>
    ["Transform", "Mesh", "Material"].flatMap((name) =>
      Object.keys(window.ridgeline.world.components.get(name).fields),
    ),
  );
  expect(await page.locator(".tp-fldv .tp-fldv .tp-lblv").count()).toBe(fields.length);
  await apply(page, { "terrain.Material.color": [0.123, 0.2, 1] });
  await expect.poll(() => field(page, "Color").inputValue()).toBe("#1f33ff");
  expect(await edits(page)).toHaveLength(1);

  await field(page, "Source").fill("gone.png");
  await page.keyboard.press("Enter");
  await expect.poll(textOf(page, ".error")).toContain("gone.png: there is no such file");
  await expect.poll(() => field(page, "Source").inputValue()).toBe("ridgeline:bezier/example.txt");
});

test("a list of choices names the level's own while a track moves one of its values, until that is edited", async () => {
  const path = "terrain.Material.scale";
  const page = await openSmall({
    entities: [...SMALL.entities, { Animator: { tracks: [{ path, keys: [[0, 3]] }] } }],
    panel: [{ label: "Look", choices: { Tall: { [path]: 2 }, Usual: { [path]: 1 } } }],
  });
  const chosen = textOf(page, "[aria-label=Look] :checked");
  expect(await get(page, path)).toBe(3);
  await expect.poll(chosen).toBe("Usual");
  await apply(page, { [path]: 5 });
  await expect.poll(chosen).toBe("Custom");
  await apply(page, { [path]: 2 });
  await expect.poll(chosen).toBe("Tall");
});
