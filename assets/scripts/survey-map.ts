// Draws a topographic map of crestone.png: height tints, hill shade, contours and a survey grid.
import { brighten, mix, ramp, rgb } from "./lib/color.ts";
import { blur, cell, gradient, hillShade, smoothstep } from "./lib/grid.ts";
import { writePicture } from "./lib/pictures.ts";
import { CRESTONE, metresAcross, readSquare } from "./lib/trinidad.ts";

const SIZE = 1024;
const heights = blur(readSquare(CRESTONE, SIZE), 1.5);
const cellSize = metresAcross(CRESTONE) / (SIZE - 1);
const tint = ramp(
  [2300, 0x9dc0a0],
  [2650, 0xbdd3a2],
  [3000, 0xe6e2ac],
  [3350, 0xedcf98],
  [3700, 0xdcae8a],
  [3950, 0xe8d5c8],
  [4200, 0xffffff],
);

/** How much of a pixel a line covers, when lines lie at multiples of `interval` of a value with this rise per pixel. */
function lineCover(value: number, rise: number, interval: number, width: number): number {
  const pixelsAway = Math.abs(value - Math.round(value / interval) * interval) / Math.max(rise, 1e-3);
  return smoothstep(width / 2 + 0.6, width / 2 - 0.6, pixelsAway);
}

writePicture("terrain/survey-map.jpg", [SIZE, SIZE], (x, y) => {
  const height = cell(heights, x, y);
  const rise = Math.hypot(...gradient(heights, x, y));
  const light = hillShade(heights, x, y, cellSize);
  const sunlit = mix(tint(height), rgb(0xfffbe8), 1.2 * (light - 1));
  const shaded = mix(sunlit, brighten(mix(tint(height), rgb(0x6677a8), 0.55), 0.62), 0.95 * (1 - light));
  const contour = Math.max(0.5 * lineCover(height, rise, 100, 0.8), 0.8 * lineCover(height, rise, 500, 1.6));
  const surveyGrid = Math.max(...[x, y].map((pixels) => lineCover(pixels * cellSize + 1400, cellSize, 4000, 1)));
  return mix(mix(shaded, rgb(0x7a4a28), contour), rgb(0x2f6690), 0.45 * surveyGrid);
});
