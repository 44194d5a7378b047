// Paints natural ground colours for crestone.png from its height, slope and hollows. No light is baked in.
import { brighten, mix, ramp, rgb } from "./lib/color.ts";
import { blur, cell, gradient, smoothstep } from "./lib/grid.ts";
import { fractalNoise } from "./lib/noise.ts";
import { writePicture } from "./lib/pictures.ts";
import { CRESTONE, metresAcross, readSquare } from "./lib/trinidad.ts";

const SIZE = 512;
const heights = readSquare(CRESTONE, SIZE);
const surroundings = blur(heights, 5);
const cellSize = metresAcross(CRESTONE) / (SIZE - 1);
const patches = fractalNoise(1, 5, 0.65);
const grain = fractalNoise(2, 2, 0.8);

const openGround = ramp([2350, 0xc2ae7c], [2600, 0xa3a066], [2950, 0x7d9450], [3450, 0x8a9458], [3750, 0x968a6c]);
const forest = ramp([2600, 0x55703c], [3000, 0x35592f], [3450, 0x27482f]);
const rock = ramp([3000, 0x7d6f5e], [3700, 0x847b75], [4200, 0x76737a]);

writePicture("terrain/crestone-colors.jpg", [SIZE, SIZE], (x, y) => {
  const height = cell(heights, x, y);
  const [east, south] = gradient(heights, x, y).map((rise) => rise / cellSize);
  const slope = Math.hypot(east, south);
  const hollow = cell(surroundings, x, y) - height;
  const patch = patches(x / 28, y / 28);
  const speckle = grain(x / 3, y / 3);

  // Trees and snow both reach lower in gullies and on the shaded north faces.
  const dampness = 3 * hollow + 260 * south + 90 * patch + 30 * speckle;
  const trees = smoothstep(2620, 2880, height + dampness) * smoothstep(3520, 3360, height + 80 * patch - hollow);
  const bare = smoothstep(0.5, 0.85, slope + (height - 3450) / 900 + 0.12 * patch);
  const snow = smoothstep(3780, 3930, height + dampness) * smoothstep(1.15, 0.75, slope + 0.1 * speckle);

  const living = mix(openGround(height + 70 * patch), brighten(forest(height), 1 + 0.12 * speckle), trees);
  return mix(brighten(mix(living, rock(height), bare), 1 + 0.04 * speckle), rgb(0xf5f7fb), snow);
});
