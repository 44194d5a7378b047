// Tone-maps three of Blender's high-range studio lights into 2048 x 1024 panoramas.
import { execFileSync } from "node:child_process";
import { sourcePath } from "./lib/paths.ts";
import { writePicture } from "./lib/pictures.ts";

const [WIDTH, HEIGHT] = [1024, 512];
/** Columns wrapped round each side while enlarging, so that the ends still meet. */
const MARGIN = 16;
/** Exposure, and the power that narrows the range from shade to sun. */
const GRADES = { sunset: [1.25, 0.68], forest: [1.7, 0.68], courtyard: [1.5, 0.58] };

/** Rolls the highlights off, and encodes as sRGB with a little more contrast. */
function toneMap(light: number): number {
  const linear = light / (1 + light);
  const encoded = linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
  return 255 * (0.6 * encoded + 0.4 * encoded * encoded * (3 - 2 * encoded));
}

for (const [name, [exposure, power]] of Object.entries(GRADES)) {
  const source = sourcePath(`usr/share/blender/datafiles/studiolights/world/${name}.exr`);
  const planes = execFileSync("ffmpeg", ["-v", "error", "-i", source, "-pix_fmt", "gbrpf32le", "-f", "rawvideo", "-"], {
    maxBuffer: 2 ** 26,
  });
  const colorAt = (x: number, y: number) => {
    const pixel = y * WIDTH + ((x - MARGIN + WIDTH) % WIDTH);
    const [red, green, blue] = [2, 0, 1].map((plane) =>
      Math.max(1e-5, planes.readFloatLE(4 * (plane * HEIGHT * WIDTH + pixel))),
    );
    const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    const gain = exposure * luminance ** (power - 1);
    // A little grey in each channel lets the sun burn out to white instead of flat yellow.
    return [red, green, blue].map((light) => toneMap(gain * (0.9 * light + 0.1 * luminance)));
  };
  const enlarge = ["-filter", "LanczosSharp", "-distort", "Resize", "200%", "-unsharp", "0x1.2+0.7+0.01"];
  const finish = ["-shave", `${2 * MARGIN}x0`, "-quality", "84"];
  writePicture(`skies/${name}.jpg`, [WIDTH + 2 * MARGIN, HEIGHT], colorAt, [...enlarge, ...finish]);
}
