// A colour ramp as a picture that a shader can look heights up in.

import type { Vec3 } from "../core/fields.ts";
import { blendCurve } from "../core/track.ts";
import type { Pixels } from "../formats/types.ts";

type Stops = readonly (readonly [number, Vec3])[];

const TEXELS = 256;
const pictures = new WeakMap<Stops, Pixels>();

export function rampPicture(stops: Stops): Pixels {
  let picture = pictures.get(stops);
  if (!picture) {
    const rising = stops.toSorted(([a], [b]) => a - b);
    const colorAt = blendCurve(
      rising.map(([height]) => height),
      rising.map(([, color]) => color),
      0,
      "linear",
    );
    const data = new Uint8Array(TEXELS * 4).fill(255);
    for (let texel = 0; texel < TEXELS; texel++)
      data.set(
        colorAt(texel / (TEXELS - 1)).map((part) => Math.round(255 * part)),
        4 * texel,
      );
    pictures.set(stops, (picture = { kind: "pixels", width: TEXELS, height: 1, data }));
  }
  return picture;
}
