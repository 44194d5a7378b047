// One made-up relief, put in several places and at their altitudes, looks like each of them.

import { createNoise2D } from "simplex-noise";
import { expect, test } from "vitest";
import { seededRandom } from "../../../engine/core/random.ts";
import { placedField } from "../../unit/terrain/support.ts";
import { openEngine } from "../support/pages.ts";
import { expectPicture, picture } from "../support/pictures.ts";

const noise = createNoise2D(seededRandom(7));
const ridges = (x, z) =>
  [50, 21, 9].reduce((sum, size) => sum + (size / 80) * (1 - Math.abs(noise(x / size, z / size))), 0);
const massif = (x, z) => ridges(x, z) * Math.max(0, 1 - Math.hypot(x - 80, z - 80) / 85);
const relief = (low, high) => (x, z) => low + (high - low) * massif(x, z);
const square = (heightAt, lat, lon) => placedField(161, 161, heightAt, { lat, lon, degrees: 0.0008 });

const FIELDS = {
  desert: square(relief(1300, 2100), 38.6, -110.2),
  "tropical-island": square(relief(-200, 1100), 7, 158.2),
  "alpine-range": square(relief(1100, 4000), 46.5, 8),
  plain: square(relief(100, 130), 52, 19),
  coast: square((x, z) => 900 * ridges(x, z) * Math.min(1, (x - 60) / 100), 45, -123.9),
  strip: placedField(161, 12, (x, z) => 600 + 300 * ridges(x, z), { lat: 46.5, lon: 8, degrees: 0.0008 }),
  "basin-beside-sea": square((x, z) => Math.min(8 * (x - 30), 12 * Math.hypot(x - 95, z - 80) - 300, 200), -24, 14.5),
};
const WIDE = { "camera.Transform.position": [-250, 420, 900], "camera.Camera.target": [0, 20, 0] };
const CLOSE = { "camera.Transform.position": [-60, 150, 300], "camera.Camera.target": [-30, 80, 190] };

test("each place has its look, and close ground has trees and rock", async () => {
  const page = await openEngine({ entities: [] }, { viewport: { width: 240, height: 136 }, antialias: true });
  await page.evaluate(() => void window.ridgeline.hold());
  const views = Object.entries(FIELDS).map(([name, heights]) => ({ name, heights, view: WIDE }));
  views.push({ name: "close-ground", heights: FIELDS["alpine-range"], view: CLOSE });
  for (const { name, heights, view } of views) {
    const edits = { ...view, "terrain.Mesh.source": "heights", "terrain.Mesh.refine": false, "sun.Light.azimuth": 240 };
    await page.evaluate(([data, edits]) => window.ridgeline.load("flyover", { data, edits }), [{ heights }, edits]);
    expectPicture(await picture(page, 0), `tests/browser/terrain/places/${name}.png`);
  }
  expect(await page.evaluate(() => window.ridgeline.gl.getError())).toBe(0);
});
