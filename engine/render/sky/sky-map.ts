// Binds shaders/sky/sky-map.glsl. It is downloaded with the first Sky that has pictures.

import "./shaders.ts";
import { pictureRequest } from "../../components/material.ts";
import type { Sky } from "../../components/sky.ts";
import type { ValuesOf } from "../../core/component.ts";
import { colorTexture } from "../color.ts";
import type { Bindings, Frame } from "../frame.ts";

/** Undefined until all of the pictures have loaded. */
export function skyMapBindings(
  frame: Frame,
  { pictures, upsideDown: flipY }: ValuesOf<typeof Sky>,
): Bindings | undefined {
  const loaded = pictures.flatMap((source) => frame.assets.find(pictureRequest(source)) ?? []);
  const [panorama, cube] = [pictures.length === 1 && loaded.length === 1, loaded.length === 6];
  if (!panorama && !cube) return undefined;
  const sampling = { filter: "mipmap", repeat: panorama ? "s" : undefined, flipY, key: pictures.join() } as const;
  return {
    defines: ["SKY_MAP", cube ? "SKY_CUBE" : "SKY_PANORAMA"],
    uniforms: { skyMap: colorTexture(frame, loaded, sampling) },
  };
}
