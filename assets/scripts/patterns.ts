// Writes the two test patterns: a grey spiral, and coloured rings whose brightness is their height.
import { brighten, ramp } from "./lib/color.ts";
import { makeGrid, smoothstep } from "./lib/grid.ts";
import { writeHeightmap, writePicture } from "./lib/pictures.ts";

const SIZE = 256;
const TURN = 2 * Math.PI;

/** Radius, 1 at the middle of a side, and angle in turns. */
function polar(x: number, y: number): [number, number] {
  const [east, south] = [(2 * x) / (SIZE - 1) - 1, (2 * y) / (SIZE - 1) - 1];
  return [Math.hypot(east, south), Math.atan2(south, east) / TURN];
}

const spiral = makeGrid(SIZE, SIZE, (x, y) => {
  const [radius, angle] = polar(x, y);
  const ridge = 0.5 + 0.5 * Math.cos(TURN * (4 * radius - angle)) * smoothstep(0, 0.14, radius);
  return (0.55 * ridge + 0.75 * (1 - radius) ** 2) * smoothstep(1, 0.72, radius);
});
writeHeightmap("terrain/spiral.png", spiral, 8);

const ringColor = ramp([0, 0xfff6dc], [0.22, 0xffc94d], [0.44, 0xff7a59], [0.66, 0xd957b8], [0.88, 0x3d9df2]);
writePicture("terrain/rings.png", [SIZE, SIZE], (x, y) => {
  const [radius, angle] = polar(x, y);
  const scalloped = radius * (1 + 0.05 * radius * Math.cos(8 * TURN * angle));
  const ridge = 0.5 + 0.5 * Math.cos((TURN * Math.min(scalloped, 0.99)) / 0.22);
  return brighten(ringColor(scalloped), 0.22 + 0.78 * ridge + 0.3 * (1 - ridge) * smoothstep(1, 0, scalloped));
});
