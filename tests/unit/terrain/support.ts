// Made-up terrains.

import { createNoise2D } from "simplex-noise";
import { seededRandom } from "../../../engine/core/random.ts";
import { heightfieldFrom } from "../../../engine/formats/heightfield.ts";
import { WGS84 } from "../../../engine/geo/known-systems.ts";
import { createSimulation } from "../../../engine/simulation.ts";

export const fieldOf = (columns, rows, heightAt, extras = {}) =>
  heightfieldFrom(
    columns,
    rows,
    new Float32Array(columns * rows).map((_, at) => heightAt(at % columns, Math.floor(at / columns))),
    extras,
  );

export const latticeOf = ({ width, height, heights }) => ({ columns: width, rows: height, step: 1, heights });

/** Rough hills, with a cliff and a flat sea, so that neighbouring patches want very different detail. */
export function wildField(columns, rows, seed) {
  const noise = createNoise2D(seededRandom(seed));
  const hills = (x, z) => 20 * noise(x / 90, z / 90) + 5 * noise(x / 17, z / 17) + noise(x / 3, z / 3);
  return fieldOf(columns, rows, (x, z) => Math.max(0, hills(x, z) + (x > 64 ? 15 : -10)));
}

/** A world with one terrain, named "terrain", and any other entities. */
export const terrainWorld = (field, { Mesh = {}, ...components } = {}, others = []) =>
  createSimulation(
    {
      entities: [
        { name: "terrain", Mesh: { shape: "terrain", source: "heights", ...Mesh }, Material: {}, ...components },
        ...others,
      ],
    },
    { data: { heights: field } },
  );

/** Heights in metres, in cells of `degrees`, centred on a place. */
export function placedField(columns, rows, heightAt, { lat, lon, degrees = 0.002, crs = WGS84 }) {
  const transform = [degrees, 0, 0, -degrees, lon - (degrees * (columns - 1)) / 2, lat + (degrees * (rows - 1)) / 2];
  const cellSize = [111_320 * degrees * Math.cos((lat * Math.PI) / 180), 111_130 * degrees];
  return fieldOf(columns, rows, heightAt, { cellSize, metresPerUnit: 1, georeference: { crs, transform } });
}
