// Under an atmosphere, shading is linear, so authored colours are decoded from sRGB. Elsewhere they are used as written.

import { resamplePixels } from "../formats/resample.ts";
import type { Pixels } from "../formats/types.ts";
import { Texture, type SampledTexture, type Sampling } from "../gl/texture.ts";
import type { Frame } from "./frame.ts";

export const srgbToLinear = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

export const decodeColor = ({ lighting }: Frame, channels: readonly number[]): readonly number[] =>
  lighting.daylight ? channels.map(srgbToLinear) : channels;

/**
 * One picture, or a cube of six that `key` names, whose faces are resized to the first one's width. Shaders decode the
 * texels themselves: an sRGB texture format made a draped frame 28% slower on a software renderer.
 */
export function colorTexture(
  { device }: Frame,
  pictures: readonly Pixels[],
  {
    filter,
    repeat,
    flipY = false,
    premultiply,
    key = "",
  }: Sampling & { flipY?: boolean; premultiply?: boolean; key?: string },
): SampledTexture {
  const levels = filter === "mipmap" ? "generated" : 1;
  const texture = device.cached(pictures[0], `${levels} ${flipY} ${premultiply} ${key}`, (scope) => {
    const cube = pictures.length === 6;
    const [width, height] = [pictures[0].width, pictures[0][cube ? "width" : "height"]];
    const fits = (face: Pixels) => face.width === width && face.height === height;
    const images = pictures.map((face) => (fits(face) ? face : resamplePixels(face, width, height)).data);
    return new Texture(scope, { format: "RGBA8", width, height, levels, cube }).write(images, { flipY, premultiply });
  });
  return { texture, filter, repeat };
}
