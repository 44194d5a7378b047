// How a picture's alpha is drawn.

import type { Pixels } from "../formats/types.ts";

/** A masked surface discards its transparent fragments, and is otherwise opaque. */
export type AlphaMode = "opaque" | "mask" | "blend";

const modes = new WeakMap<Pixels, AlphaMode>();

/** A cutout is partly transparent only along its outline. It needs no sorting, and casts a shadow. */
export function alphaModeOf(picture: Pixels): AlphaMode {
  if (!modes.has(picture)) {
    const { data } = picture;
    let [solid, partial] = [0, 0];
    for (let at = 3; at < data.length; at += 4) {
      if (data[at] > 250) solid++;
      else if (data[at] > 4) partial++;
    }
    const clear = data.length / 4 - solid - partial;
    modes.set(picture, partial + clear === 0 ? "opaque" : partial < Math.min(solid / 2, clear) ? "mask" : "blend");
  }
  return modes.get(picture)!;
}
