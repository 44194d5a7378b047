// Satellite and survey imagery as a picture: chooses three bands, and stretches their values to 8 bits.
import type { GeoTIFFImage } from "geotiff";
import type { Assumption, Corrections } from "../types.ts";
import { type BandOptions, readBands } from "./blocks.ts";

/** The share of values that the stretch clips at the dark end and at the bright end. */
const [DARK_CLIP, BRIGHT_CLIP] = [0.005, 0.003];
/** Sensors measure light, which looks too dark unless the middle tones are lifted. */
const GAMMA = 1.4;
const CURVE = Uint8Array.from({ length: 4096 }, (_, i) => Math.round(255 * (i / 4095) ** (1 / GAMMA)));
const SAMPLED_PIXELS = 100_000;
/** Descriptions of the red, green and blue bands: by colour, or as Landsat 8 and Sentinel-2 number them. */
const COLOR_NAMES = [/^red$/i, /^green$/i, /^blue$/i];
const SENSOR_NAMES = [/^(sr_)?b0?4$/i, /^(sr_)?b0?3$/i, /^(sr_)?b0?2$/i];

/** The bands that are not alpha. */
export async function colorBandCount(image: GeoTIFFImage): Promise<number> {
  const extras = Array.from((await image.fileDirectory.loadValue("ExtraSamples")) ?? []);
  return image.getSamplesPerPixel() - extras.filter((kind) => kind === 1 || kind === 2).length;
}

/** The red, green and blue bands, counting from 1, and the reason for them. */
async function chooseBands(image: GeoTIFFImage, isRgb: boolean, given?: number[]): Promise<[number[], string]> {
  const count = await colorBandCount(image);
  if (given?.some((band) => band > count))
    throw new Error(`it has ${count} bands, so the "bands" correction cannot be ${given.join(",")}`);
  if (given) return [given, "as corrected"];
  if (count < 3) return [[1, 1, 1], "as grey"];
  const metadata = await Promise.all(Array.from({ length: Math.min(count, 64) }, (_, i) => image.getGDALMetadata(i)));
  const labels = metadata.map((band) => [band?.COLORINTERP, band?.DESCRIPTION].map(String));
  const named = (names: RegExp[]) =>
    names.map((name) => 1 + labels.findIndex((each) => each.some((label) => name.test(label))));
  if (!named(COLOR_NAMES).includes(0)) return [named(COLOR_NAMES), "as the file says"];
  // On the earlier Landsats the same names are other colours, and band 1 is blue.
  const hasCoastalBand = count >= 7 || !labels.flat().some((label) => /^(sr_)?b0?1$/i.test(label));
  if (hasCoastalBand && !named(SENSOR_NAMES).includes(0)) return [named(SENSOR_NAMES), "from their names"];
  if (isRgb || count === 3) return [[1, 2, 3], "as stored"];
  // Sensors list their bands from short waves to long. Those with many begin with a violet one.
  return [count < 7 ? [3, 2, 1] : [4, 3, 2], "as is usual for a satellite"];
}

/** A low and a high value for each of the three bands. `together` keeps the colour balance that the file has. */
function measureStretch(values: ArrayLike<number>, isValid: (pixel: number) => boolean, together: boolean): number[] {
  const pixels = values.length / 3;
  const sampled: number[][] = [[], [], []];
  // An irrational step cannot fall into the same few columns.
  for (let at = 0, step = Math.max(1, (Math.SQRT2 * pixels) / SAMPLED_PIXELS); at < pixels; at += step) {
    const pixel = Math.floor(at);
    if (isValid(pixel)) sampled.forEach((band, i) => band.push(values[3 * pixel + i]));
  }
  const ends = sampled.map((band) => {
    const sorted = Float32Array.from(band).sort();
    return [DARK_CLIP, 1 - BRIGHT_CLIP].map(
      (share) => +(sorted[Math.round(share * (sorted.length - 1))] ?? 0).toPrecision(5),
    );
  });
  const [lowest, highest] = [Math.min(...ends.map(([low]) => low)), Math.max(...ends.map(([, high]) => high))];
  const pairs = together ? [[lowest, highest]] : ends;
  return pairs.flatMap(([low, high]) => (high > low ? [low, high] : [low - 1, low + 1]));
}

interface ImageryOptions extends BandOptions {
  /** Whether the file declares its first three bands as red, green and blue. */
  isRgb: boolean;
  /** Whether its values are display levels of that many bits already, and need no stretch. */
  displayBits?: number;
  mask?: Uint8Array;
  corrections: Corrections;
}

/** RGBA, transparent where there is no data. */
export async function readImagery(image: GeoTIFFImage, options: ImageryOptions) {
  const { isRgb, displayBits, mask, corrections, sparse } = options;
  const [bands, reason] = await chooseBands(image, isRgb, corrections.bands);
  const Type = image.getSampleFormat() !== 1 || image.getBitsPerSample() > 16 ? Float32Array : Uint16Array;
  const indices = bands.map((band) => band - 1);
  const values = await readBands<Float32Array | Uint16Array>(image, indices, Type, options);
  // Sensor products fill the area outside the scene with 0, and often do not declare it.
  const noData = Math.fround(sparse ?? (displayBits || mask ? NaN : 0));
  const isValid = (pixel: number) => {
    const at = 3 * pixel;
    const isMarker = values[at] === noData && values[at + 1] === noData && values[at + 2] === noData;
    return !isMarker && Number.isFinite(values[at] + values[at + 1] + values[at + 2]) && mask?.[pixel] !== 0;
  };
  const stretch = displayBits
    ? [0, 2 ** displayBits - 1]
    : (corrections.stretch ?? measureStretch(values, isValid, isRgb || bands[0] === bands[1]));
  const curve = displayBits ? CURVE.map((_, i) => Math.round((255 * i) / 4095)) : CURVE;
  const lows = [0, 2, 4].map((i) => stretch[i % stretch.length]);
  const gains = [0, 2, 4].map((i, band) => 4095 / (stretch[(i + 1) % stretch.length] - lows[band]));

  const data = new Uint8Array((values.length / 3) * 4);
  for (let pixel = 0; pixel < values.length / 3; pixel++) {
    if (!isValid(pixel)) continue;
    for (let band = 0; band < 3; band++)
      data[4 * pixel + band] =
        curve[Math.max(0, Math.min(4095, (values[3 * pixel + band] - lows[band]) * gains[band] + 0.5)) | 0];
    data[4 * pixel + 3] = mask ? mask[pixel] : 255;
  }

  const ranges = stretch.flatMap((low, i) => (i % 2 ? [] : `${low} to ${stretch[i + 1]}`)).join(", ");
  const assumptions: Assumption[] = [
    {
      text: `Red, green and blue are bands ${bands.join(", ")} of ${await colorBandCount(image)}, ${reason}.`,
      used: { bands: bands as Corrections["bands"] },
    },
  ];
  if (!displayBits)
    assumptions.push({ text: `Values are stretched from black to white over ${ranges}.`, used: { stretch } });
  return { data, assumptions };
}
