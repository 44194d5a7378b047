// The H.264 level that a video needs. mediabunny's own choice ignores the frame rate.

/** From table A-1 of the standard: level_idc, macroblocks in a second and in a frame, and Mbit/s. */
const LEVELS = [
  [30, 40_500, 1_620, 10],
  [31, 108_000, 3_600, 14],
  [32, 216_000, 5_120, 20],
  [40, 245_760, 8_192, 20],
  [41, 245_760, 8_192, 50],
  [42, 522_240, 8_704, 50],
  [50, 589_824, 22_080, 135],
  [51, 983_040, 36_864, 240],
  [52, 2_073_600, 36_864, 240],
  [60, 4_177_920, 139_264, 240],
  [61, 8_355_840, 139_264, 480],
  [62, 16_711_680, 139_264, 800],
];

/** The lowest that holds it, or else the highest. */
export function h264Level(width: number, height: number, fps: number, bitrate: number): number {
  const [columns, rows] = [width, height].map((side) => Math.ceil(side / 16));
  const fits = ([, perSecond, perFrame, megabits]: number[]) =>
    columns * rows * fps <= perSecond &&
    Math.max(columns * rows, Math.max(columns, rows) ** 2 / 8) <= perFrame &&
    bitrate <= megabits * 1e6;
  return (LEVELS.find(fits) ?? LEVELS.at(-1)!)[0];
}
