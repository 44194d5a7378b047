// Writes the sample route: the way of least effort up Blanca Peak over the shipped heights, found by Dijkstra's method.
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "../../engine/formats/read.ts";
import { gridToPlace, isPlaced, placeToGrid } from "../../engine/geo/georeference.ts";
import { assetPath } from "./lib/paths.ts";

const WAYPOINTS = [
  { name: "San Luis Valley", lat: 37.5445, lon: -105.566 },
  { name: "Lake Como", lat: 37.5696, lon: -105.5144 },
  { name: "Blanca Peak", lat: 37.5775, lon: -105.4856 },
];
/** A grade this steep doubles the effort of a step, so steep ground is climbed in switchbacks. */
const HARD_GRADE = 0.16;
const MOVES = [-2, -1, 0, 1, 2]
  .flatMap((dx) => [-2, -1, 0, 1, 2].map((dy) => [dx, dy]))
  .filter(([dx, dy]) => (dx | dy) & 1);

const name = "terrain/sangre-de-cristo.tif";
const { data: field } = await readFile(name, readFileSync(assetPath(name)), { as: "heights" });
if (!isPlaced(field)) throw new Error(`${name} has no coordinates.`);
const { width, heights, cellSize } = field;

function easiestWay(from: number, to: number): number[] {
  const [efforts, previous, frontier] = [new Map([[from, 0]]), new Map<number, number>(), new Set([from])];
  for (
    let cell = from;
    cell !== to;
    cell = [...frontier].reduce((a, b) => (efforts.get(b)! < efforts.get(a)! ? b : a))
  ) {
    frontier.delete(cell);
    for (const [dx, dy] of MOVES) {
      const [next, run] = [cell + dy * width + dx, Math.hypot(dx * cellSize![0], dy * cellSize![1])];
      const effort = efforts.get(cell)! + run * (1 + ((heights[next] - heights[cell]) / run / HARD_GRADE) ** 2);
      if (effort >= (efforts.get(next) ?? Infinity)) continue;
      efforts.set(next, effort);
      previous.set(next, cell);
      frontier.add(next);
    }
  }
  const way = [to];
  while (way[0] !== from) way.unshift(previous.get(way[0])!);
  return way;
}

/** Chaikin's corner cutting. */
function rounded(line: number[][]): number[][] {
  const cuts = line
    .slice(1)
    .flatMap((to, i) => [0.25, 0.75].map((t) => to.map((end, axis) => line[i][axis] + t * (end - line[i][axis]))));
  return [line[0], ...cuts, line[line.length - 1]];
}

const stops = WAYPOINTS.map((place) => placeToGrid(field, place).map(Math.round)).map(([x, y]) => y * width + x);
const cells = [stops[0], ...stops.slice(1).flatMap((stop, i) => easiestWay(stops[i], stop).slice(1))];
const gridOf = (cell: number) => [cell % width, Math.floor(cell / width)];
const attributes = ([column, row]: number[]) => {
  const { lat, lon } = gridToPlace(field, column, row);
  return `lat="${lat.toFixed(5)}" lon="${lon.toFixed(5)}"`;
};
writeFileSync(
  assetPath("routes/blanca-peak.gpx"),
  `<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="Ridgeline" xmlns="http://www.topografix.com/GPX/1/1">
<metadata><desc>Computed from 90 m heights. It is not a trail: do not follow it.</desc></metadata>
${WAYPOINTS.map(({ name }, i) => `<wpt ${attributes(gridOf(stops[i]))}><name>${name}</name></wpt>`).join("\n")}
<trk><name>Up Blanca Peak</name><trkseg>
${rounded(rounded(cells.map(gridOf)))
  .map((point) => `<trkpt ${attributes(point)}/>`)
  .join("\n")}
</trkseg></trk>
</gpx>
`,
);
