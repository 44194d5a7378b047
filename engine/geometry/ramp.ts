// A colour ramp as a picture that a shader can look heights up in.

import type { Vec3 } from "../core/fields.ts";
import { blendCurve } from "../core/track.ts";
import type { Pixels } from "../formats/types.ts";

type Stops = readonly (readonly [number, Vec3])[];

const TEXELS = 256;
const pictures = new WeakMap<Stops, Pixels>();

function bake(stops: Stops): Pixels {
  const sorted = stops.toSorted(([a], [b]) => a - b);
  const [heights, colors] = [sorted.map(([height]) => height), sorted.map(([, color]) => color)];
  const colorAt = blendCurve(heights, colors, 0, "linear");
  const texels = Array.from({ length: TEXELS }, (_, texel) => [...colorAt(texel / (TEXELS - 1)), 1]);
  const data = Uint8Array.from(texels.flat(), (channel) => Math.round(255 * channel));
  return { kind: "pixels", width: TEXELS, height: 1, data };
}

export const rampPicture = (stops: Stops): Pixels =>
  pictures.get(stops) ?? pictures.set(stops, bake(stops)).get(stops)!;
