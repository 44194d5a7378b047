import { readFileSync } from "node:fs";
import { encode } from "fast-png";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { jpeg } from "../../bench/formats/writers.ts";
import { get, openPlayer } from "../support/pages.ts";
import { button, drop, opened, openSmall, SMALL, textOf } from "./stage.ts";
import { triangleGltf } from "../support/triangle-gltf.ts";

const grid = (top) => `1,2,3,4\n2,3,4,5\n3,4,5,${top}\n`;
const red = encode({
  width: 2,
  height: 2,
  channels: 3,
  data: Uint8Array.from({ length: 12 }, (_, i) => (i % 3 ? 0 : 255)),
});
const held = (page) =>
  page.evaluate(() => [...window.ridgeline.world.assets.files.keys()].map((name) => name.split("/").pop()));
const COMPACT = { viewport: { width: 480, height: 320 } };

test("a file goes into its slot, is reported and corrected, and leaves nothing to the next", async () => {
  const page = await openSmall();
  await drop(page, { "hill.csv": grid(9), "red.png": red });
  await expect.poll(textOf(page, ".report")).toMatch(/hill.csv.*4 x 3 heights.*From 1 to 9.*red.png/s);
  // It starts folded, to leave the terrain in view.
  expect(await page.locator(".report [name=firstRow]").isVisible()).toBe(false);
  await page.getByText(/What was assumed \(\d\)/).click();
  await page.locator(".report [name=firstRow]").selectOption("south");
  await expect.poll(textOf(page, ".report")).toContain("NE 9");
  await page.locator(".report [name=units]").selectOption("metres");
  await expect.poll(textOf(page, ".report")).toContain("in metres");
  await page.locator(".report [name=cellSize]").fill("10 x 20");
  await page.keyboard.press("Enter");
  await expect.poll(textOf(page, ".report")).toContain("Drawn in true proportion");
  expect(await get(page, "terrain.Mesh.assume")).toEqual({ firstRow: "south", units: "metres", cellSize: [10, 20] });

  await drop(page, { "hill.csv": grid(70) });
  await expect.poll(textOf(page, ".report")).toContain("SE 70");
  expect(await held(page)).toEqual(["red.png", "hill.csv"]);
  await button(page, "Reset edits").click();
  expect(await get(page, "terrain.Mesh.source")).toMatch(/hill.csv$/);

  await drop(page, { "other.csv": grid(6) });
  await expect.poll(() => held(page)).toEqual(["other.csv"]);
  expect(await get(page, "terrain.Material.texture")).toBe("");
  await drop(page, { "red.png": red }, "heights");
  await expect.poll(() => get(page, "terrain.Mesh.source")).toMatch(/red.png$/);
  expect(await page.locator(".dropping").count()).toBe(0);
});

test("the report starts with the user's own file", async () => {
  const page = await openSmall({}, COMPACT);
  await drop(page, { "red.png": red }, "texture");
  await expect.poll(textOf(page, ".report h2")).toBe("red.png,example.txt");
});

test("a bad file gives its name and the cause as text, and the level keeps its files", async () => {
  const page = await openSmall({}, COMPACT);
  await drop(page, { "hill.csv": grid(9) });
  await expect.poll(textOf(page, ".report")).toContain("hill.csv");
  const source = await get(page, "terrain.Mesh.source");
  for (const [files, message] of [
    [{ "<img src=x onerror=alert(1)>.png": "" }, "<img src=x onerror=alert(1)>.png: the file is empty"],
    [{ "page.png": "<!doctype html><p>Not found" }, "page.png: the file is a web page"],
    [{ "hill.csv": "1,2,3\n4,five,6\n7,8,9" }, /hill.csv.*line 2/],
    [{ "fine.csv": grid(7), "cut.png": red.subarray(0, 45) }, "cut.png"],
    [{ "broken.off": "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 9" }, /broken.off.*line 6/],
    [{ "level.json": '{ "version": 1,\n "entities": [{ "Mehs": {} }] }' }, /level.json:2:17:.*"Mesh"/],
  ]) {
    await drop(page, files);
    await expect.poll(textOf(page, ".error")).toMatch(message);
    expect([await get(page, "terrain.Mesh.source"), await held(page)]).toEqual([source, ["hill.csv"]]);
    expect(await page.locator("img").count()).toBe(0);
  }
});

test("a picked file that lacks a size can be given one", async () => {
  const page = await openSmall({}, COMPACT);
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open a file").click();
  await (
    await chooser
  ).setFiles({
    name: "strip.r16",
    mimeType: "",
    buffer: Buffer.from(Uint16Array.from({ length: 35 }, (_, i) => i).buffer),
  });
  await page.getByLabel("Width").fill("7");
  await page.keyboard.press("Enter");
  await expect.poll(textOf(page, ".report")).toContain("7 x 5 heights");
  await page.locator("#scene:focus").waitFor();
  expect(await page.locator(".error").count()).toBe(0);
});

test("files find their home from the moment that the page is ready, and a level opens with its data", async () => {
  const page = await openPlayer("", { viewport: { width: 320, height: 200 } });
  await drop(page, { "hills.txt": "3 2\n1 2 3\n4 5 6\n" });
  await expect.poll(() => page.url()).toMatch(/level=bezier$/);

  const corners = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  const gltf = triangleGltf("data/one%20face.bin");
  await drop(page, { "one face.bin": corners.buffer, "face.gltf": JSON.stringify(gltf) });
  await expect.poll(textOf(page, ".report, .error")).toContain("3 vertices");
  expect(page.url()).toMatch(/level=model$/);

  const level = (title) => JSON.stringify({ ...SMALL, title, edits: { "terrain.Mesh.source": "../data/hill.csv" } });
  await drop(page, { "mine.json": level("Loose"), "hill.csv": grid(8) });
  await expect.poll(textOf(page, ".level-ui h1, .report")).toMatch(/Loose.*1 to 8/s);
  await drop(page, {
    "mine.zip": zipSync({ "levels/mine.json": Buffer.from(level("Zipped")), "data/hill.csv": Buffer.from(grid(11)) }),
  });
  await expect.poll(textOf(page, ".level-ui h1, .report")).toMatch(/Zipped.*1 to 11/s);
});

test("a flat picture stays flat in a browser that adds noise to canvas reads", async () => {
  const page = await openSmall({}, COMPACT);
  await page.evaluate(() => {
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      const read = Reflect.get(prototype, "getImageData");
      prototype.getImageData = function (...area) {
        const image = read.apply(this, area);
        image.data.set(image.data.map((value, i) => value ^ Number(i % 3 === 0)));
        return image;
      };
    }
  });
  const flat = encode({ width: 8, height: 8, channels: 1, data: new Uint8Array(64).fill(100) });
  for (const [name, bytes] of [
    ["flat.png", flat],
    ["flat.jpg", await jpeg(8, 8, () => [100, 100, 100])],
  ]) {
    await drop(page, { [name]: bytes }, "heights");
    await expect.poll(textOf(page, ".report")).toMatch(new RegExp(`${name}.*From 100 to 100`, "s"));
  }
});

test("on a phone, the report shows the assumptions as they unfold, and then the newest file", async () => {
  const page = await openSmall({}, { viewport: { width: 320, height: 480 }, hasTouch: true });
  const isInView = (selector) => () =>
    page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { left, top } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + 8, top + 8));
      });
  await drop(page, { "rings.png": readFileSync("assets/terrain/rings.png") }, "heights");
  await page.getByRole("heading", { name: "rings.png" }).waitFor();
  await opened(page);
  await page.locator(".report summary").first().tap();
  await expect.poll(isInView(".report li:nth-child(2)")).toBe(true);
  await drop(page, { "map.jpg": readFileSync("assets/terrain/survey-map.jpg") }, "texture");
  await expect.poll(() => page.locator(".report h2").allInnerTexts()).toEqual(["map.jpg", "rings.png"]);
  await expect.poll(isInView(".report h2")).toBe(true);
});
