// Writes the Bezier level's grids. Heights are in patch units, and the sea is flat at 0.
import { writeFileSync } from "node:fs";
import { cell, extent, makeGrid, smoothstep } from "./lib/grid.ts";
import { fractalNoise } from "./lib/noise.ts";
import { assetPath } from "./lib/paths.ts";

/** A height, below 0 under the sea, where x and z run from -1 to 1 across the grid. */
type Land = (x: number, z: number) => number;

function writeLandscape(name: string, width: number, height: number, relief: number, land: Land): void {
  const grid = makeGrid(width, height, (column, row) =>
    Math.max(0, land((2 * column) / (width - 1) - 1, (2 * row) / (height - 1) - 1)),
  );
  const scale = relief / extent(grid)[1];
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => (scale * cell(grid, column, row)).toFixed(2)).join(" "),
  );
  writeFileSync(assetPath(`bezier/${name}.txt`), `${width} ${height}\n${rows.join("\n")}\n`);
}

/** A pointed hill, 1 at its summit and 0 from `radius` out. */
const peak = (x: number, z: number, radius: number) => Math.max(0, 1 - Math.hypot(x, z) / radius) ** 1.6;

/** A peak with ridges that curve down from its summit. */
function mountain(x: number, z: number, radius: number, spurs: number): number {
  const valley = Math.abs(Math.sin((spurs * (Math.atan2(z, x) + 0.7 * Math.hypot(x, z) + 9 * radius)) / 2));
  return peak(x, z, radius * (1.2 - 0.52 * valley));
}

/** Sharp crests from 0 to 1. */
function ridges(seed: number): Land {
  const [broad, fine] = [fractalNoise(seed, 1), fractalNoise(seed + 100, 1)];
  return (x, z) => 1 - 0.95 * Math.abs(broad(x, z)) - 0.35 * Math.abs(fine(2.1 * x, 2.1 * z));
}

function highlands(): Land {
  const [crests, shore] = [ridges(4), fractalNoise(9, 2)];
  return (x, z) => {
    const summits = [
      mountain(x + 0.2, 0.75 * (z + 0.25), 0.72, 5),
      0.82 * mountain(x - 0.4, 0.75 * (z + 0.3), 0.54, 4),
      0.58 * mountain(x + 0.56, 0.75 * (z - 0.3), 0.42, 3),
      0.42 * mountain(x - 0.55, 0.75 * (z - 0.4), 0.4, 3),
    ];
    const lowland = 0.1 * smoothstep(1.06, 0.7, Math.hypot(x, z) + 0.15 * shore(2 * x, 2 * z));
    const bay = 0.26 * peak(x - 0.08, 0.5 * (z - 0.62), 0.42);
    const mountains = Math.cbrt(summits.reduce((sum, summit) => sum + summit ** 3, 0));
    return (mountains + lowland) * (0.8 + 0.2 * crests(1.9 * x, 1.45 * z)) - bay - 0.03;
  };
}

function caldera(): Land {
  const [gullies, wobble] = [fractalNoise(3, 2), fractalNoise(8, 2)];
  return (x, z) => {
    const radius = Math.hypot(x, z) + 0.05 * wobble(1.5 * x, 1.5 * z);
    const angle = Math.atan2(z, x);
    const shore = 1.06 - 0.2 * Math.abs(Math.sin(4.5 * angle + 1.2 * wobble(x, z)));
    const flank = Math.max(0, Math.min(1, (shore - radius) / (shore - 0.5))) ** 1.5;
    const rim = 0.74 - 0.3 * Math.sin(angle + 0.5) + 0.17 * gullies(1.5 * Math.cos(angle), 1.5 * Math.sin(angle));
    const breach = 1 - 1.1 * Math.exp(-(((angle - 1.15) / 0.3) ** 2));
    return flank * rim * breach * smoothstep(0.28, 0.54, radius) + 0.42 * peak(x + 0.02, z + 0.03, 0.22) - 0.02;
  };
}

function fjords(): Land {
  const [crests, bends] = [ridges(12), fractalNoise(5, 2, 0.3)];
  return (x, z) => {
    const inland = (1 - z) / 2;
    const inlet = (mouth: number, head: number) => {
      const offset = Math.abs(x - mouth - 0.13 * bends(0.9 * z, 3 * mouth));
      const floor = 0.75 * smoothstep(head - 0.12, head + 0.35, inland);
      return floor + (1 - floor) * smoothstep(0.06, 0.28, offset);
    };
    const upland = smoothstep(0.02, 0.4, inland) * (0.45 + 0.55 * inland) * (0.5 + 0.5 * crests(2 * x, 1.5 * z));
    const coast = smoothstep(1.06, 0.72, Math.abs(x)) * smoothstep(-1.08, -0.62, z);
    return upland * coast * inlet(-0.34, 0.8) * inlet(0.33, 0.68) - 0.03;
  };
}

writeFileSync(assetPath("bezier/example.txt"), "3 3\n3 3 3\n2 3.5 2\n1 1 1\n");
writeLandscape("highlands", 32, 24, 8, highlands());
writeLandscape("caldera", 32, 32, 6.6, caldera());
writeLandscape("fjords", 36, 26, 7, fjords());
