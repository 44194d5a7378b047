// The backdrop, drawn at the far plane after opaque surfaces so that only uncovered pixels are shaded.

import { pictureRequest } from "../../components/material.ts";
import { Sky } from "../../components/sky.ts";
import { draw } from "../../gl/draw.ts";
import { colorTexture } from "../color.ts";
import { definesFrom, type Bindings, type Frame } from "../frame.ts";

/** Binds shaders/sky.glsl. Unless `finite`, it is looked up by direction alone. With no Sky it is the default gradient. */
export function skyBindings(frame: Frame, finite: boolean): Bindings {
  const { pictures, upsideDown: flipY, halfSize, zenith, horizon, nadir } = frame.sky?.values ?? Sky.defaults;
  const loaded = pictures.flatMap((source) => frame.assets.find(pictureRequest(source)) ?? []);
  const [panorama, cube] = [pictures.length === 1 && loaded.length === 1, loaded.length === 6];
  const sampling = { filter: "mipmap", repeat: panorama ? "s" : undefined, flipY, key: pictures.join() } as const;
  const skyMap = panorama || cube ? colorTexture(frame, loaded, sampling) : undefined;
  return {
    defines: definesFrom({ SKY_FINITE: finite && halfSize > 0, SKY_PANORAMA: panorama, SKY_CUBE: cube }),
    uniforms: { skyCentre: frame.sky?.centre ?? [0, 0, 0], skyHalfSize: halfSize, zenith, horizon, nadir, skyMap },
  };
}

export function skyPass(frame: Frame): void {
  const { device, sky, view } = frame;
  if (!sky || frame.deferred) return;
  const atmosphere = frame.landscape?.backdropBindings(frame);
  const { defines = [], uniforms } = atmosphere ?? skyBindings(frame, false);
  // From outside its cube the sky is looked up by direction, so there is never a void.
  const box = !atmosphere && view.eye.every((at, axis) => Math.abs(at - sky.centre[axis]) < sky.values.halfSize);
  const fragment = atmosphere ? "atmosphere.frag" : "sky.frag";
  draw(device, {
    program: { vertex: "sky.vert", fragment, defines: [...defines, ...definesFrom({ SKY_BOX: box })] },
    uniforms: [uniforms],
    vertices: box ? 14 : 3,
    depth: "test",
  });
}
