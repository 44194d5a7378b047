import { expect, test } from "vitest";
import { tiff } from "../../bench/formats/tiff-writer.ts";
import { drop, openSmall, textOf } from "./stage.ts";

test("the report and the probe give the place and unit of a terrain that a worker read", async () => {
  const page = await openSmall();
  const keys = { 1024: 1, 3072: 27700 };
  await drop(page, {
    "fell.tif": tiff(4, 4, new Float32Array(16).fill(700), { step: [50, 50], corner: [319900, 510100], keys }),
  });
  await expect.poll(textOf(page, ".report")).toMatch(/From 700 to 700 m.*Centre: 54.4790\d° N, 3.236\d+° W/s);
  await page.keyboard.press("Escape");
  const [centre, northEast] = await page.evaluate(() => [
    window.ridgeline.probe(0.5, 0.5).place,
    window.ridgeline.probe(0.6, 0.4).place,
  ]);
  expect(centre).toEqual({ lat: expect.closeTo(54.47902, 4), lon: expect.closeTo(-3.23617, 4) });
  expect([northEast.lat > centre.lat, northEast.lon > centre.lon]).toEqual([true, true]);
  await page.locator("#scene").click();
  await expect.poll(textOf(page, ".probe")).toMatch(/Place\s+54.479\d+° N, 3.236\d+° W.*Height\s+700 m/s);
});
