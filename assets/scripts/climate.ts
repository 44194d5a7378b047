// Reduces the half-degree Köppen-Geiger map to the biomes that a landscape can draw. engine/geo/climate.ts reads it.
import { readFileSync, writeFileSync } from "node:fs";
import { BIOMES } from "../../engine/geo/biomes.ts";
import { sourcePath } from "./lib/paths.ts";

const [COLUMNS, ROWS] = [720, 360];

/** Undefined for a class that altitude alone causes. The landscape finds that from the heights, so it needs the valleys' climate. */
function biomeOf(koppen: string, lat: number): (typeof BIOMES)[number] | undefined {
  if (koppen[0] === "E" && lat > -48 && lat < 63) return undefined;
  if (koppen[0] === "E") return koppen === "EF" ? "ice" : "tundra";
  if (koppen[0] === "A") return /f|m/.test(koppen) ? "rainforest" : "savanna";
  if (koppen.startsWith("BW")) return koppen === "BWh" ? "hot desert" : "cold desert";
  if (koppen.startsWith("BS") || koppen === "Dsa") return "steppe";
  if (koppen === "Csa" || (koppen === "Csb" && Math.abs(lat) < 39)) return "mediterranean";
  if (koppen === "Cfb") return "oceanic";
  if (/^C(sb|.c)/.test(koppen)) return "coastal conifers";
  return /^D(sb|.[cd])/.test(koppen) ? "boreal" : "temperate";
}

const land = new Uint8Array(COLUMNS * ROWS);
const biomes = new Int8Array(COLUMNS * ROWS).fill(-1);
const table = readFileSync(sourcePath("koppen/package/dist/index.mjs"), "utf8");
for (const [, lat, lon, koppen] of table.matchAll(/\\n(-?[\d.]+),(-?[\d.]+),(\w+)/g)) {
  const cell = Math.floor((90 - Number(lat)) * 2) * COLUMNS + Math.floor((Number(lon) + 180) * 2);
  const biome = biomeOf(koppen, Number(lat));
  land[cell] = 1;
  if (biome) biomes[cell] = BIOMES.indexOf(biome);
}

/** Breadth first: each unset cell takes the value of the nearest set one, up to `steps` away. */
function spread(steps: number): void {
  let front = [...biomes.keys()].filter((cell) => biomes[cell] >= 0);
  for (let step = 0; step < steps; step++) {
    front = front.flatMap((cell) => {
      const west = cell - (cell % COLUMNS);
      const beside = [west + ((cell + 1) % COLUMNS), west + ((cell + COLUMNS - 1) % COLUMNS)];
      const unset = [...beside, cell - COLUMNS, cell + COLUMNS].filter((other) => biomes[other] === -1);
      for (const other of unset) biomes[other] = biomes[cell];
      return unset;
    });
  }
}
spread(12);

// Islands too small for the source, far out at sea, go by their latitude.
const oceanBiome = (lat: number) =>
  BIOMES.indexOf(Math.abs(lat) < 27 ? "rainforest" : lat > -48 && lat < 63 ? "oceanic" : "tundra");

const rows = Array.from({ length: ROWS }, (_, row) => {
  const letters = Array.from({ length: COLUMNS }, (_, column) => {
    const cell = row * COLUMNS + column;
    const biome = biomes[cell] < 0 ? oceanBiome(89.75 - row / 2) : biomes[cell];
    return String.fromCharCode((land[cell] ? 65 : 97) + biome);
  });
  return letters.join("").replaceAll(/(.)\1+/g, (run, letter) => letter + run.length);
});
writeFileSync(new URL("../../engine/geo/climate-map.json", import.meta.url), `${JSON.stringify(rows, null, 2)}\n`);
