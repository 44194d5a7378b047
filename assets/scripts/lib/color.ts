// Colours as red, green and blue from 0 to 255, and ramps between them.
import { clamp } from "./grid.ts";

export type Color = readonly number[];

export const rgb = (hex: number): Color => [hex >> 16, (hex >> 8) & 255, hex & 255];

export const mix = (from: Color, to: Color, amount: number): Color =>
  from.map((channel, i) => channel + (to[i] - channel) * clamp(amount));

export const brighten = (color: Color, factor: number): Color => color.map((channel) => channel * factor);

/** Interpolates between `[value, 0xrrggbb]` stops in rising order. */
export function ramp(...stops: [number, number][]): (value: number) => Color {
  return (value) => {
    const below = stops.findLastIndex(([at]) => at <= value);
    const index = clamp(below, 0, stops.length - 2);
    const [[from, fromHex], [to, toHex]] = [stops[index], stops[index + 1]];
    return mix(rgb(fromHex), rgb(toHex), (value - from) / (to - from));
  };
}
