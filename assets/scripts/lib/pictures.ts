// Reads pictures, and writes them into assets/, through ImageMagick where the format needs it.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { decode, encode } from "fast-png";
import type { Color } from "./color.ts";
import { extent, type Grid } from "./grid.ts";
import { assetPath } from "./paths.ts";

/** Writes a grey PNG in which the lowest value is black and the highest white. */
export function writeHeightmap(path: string, grid: Grid, depth: 8 | 16): void {
  const [low, high] = extent(grid);
  const levels = grid.values.map((value) => Math.round(((value - low) / (high - low)) * (2 ** depth - 1)));
  const data = depth === 8 ? Uint8Array.from(levels) : Uint16Array.from(levels);
  const input = encode({ width: grid.width, height: grid.height, data, depth, channels: 1 });
  const keepDepth = ["-define", `png:bit-depth=${depth}`, "-define", "png:color-type=0"];
  writeFileSync(
    assetPath(path),
    execFileSync("convert", ["png:-", "-strip", "-quality", "95", ...keepDepth, "png:-"], { input }),
  );
}

/** Paints a picture pixel by pixel, and writes it in the format of its extension after any ImageMagick `options`. */
export function writePicture(
  path: string,
  [width, height]: [number, number],
  colorAt: (x: number, y: number) => Color,
  options: string[] = [],
): void {
  const input = new Uint8ClampedArray(width * height * 3);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) input.set(colorAt(x, y), (y * width + x) * 3);
  const read = ["-size", `${width}x${height}`, "-depth", "8", "rgb:-"];
  execFileSync("convert", [...read, "-strip", "-quality", "92", ...options, assetPath(path)], { input });
}

/** One channel of the picture that these ImageMagick arguments make. */
export function readChannel(input: string[], channel: "R" | "G" | "B"): Grid {
  const separate = ["-channel", channel, "-separate", "-depth", "8", "-define", "png:color-type=0", "png:-"];
  const { width, height, data } = decode(execFileSync("convert", [...input, ...separate], { maxBuffer: 2 ** 26 }));
  return { width, height, values: Float32Array.from(data) };
}
