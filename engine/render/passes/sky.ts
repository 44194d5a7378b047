// The backdrop, drawn at the far plane after opaque surfaces so that only uncovered pixels are shaded.

import { Sky } from "../../components/sky.ts";
import { draw } from "../../gl/draw.ts";
import { definesFrom, type Bindings, type Frame } from "../frame.ts";

export const loadSkyMap = () => import("../sky/sky-map.ts");

/** Binds shaders/sky.glsl. Unless `finite`, it is looked up by direction alone. With no Sky it is the default gradient. */
export function skyBindings(frame: Frame, finite: boolean): Bindings {
  const values = frame.sky?.values ?? Sky.defaults;
  const { pictures, halfSize, zenith, horizon, nadir } = values;
  const map = pictures.length > 0 ? frame.assets.module(loadSkyMap)?.skyMapBindings(frame, values) : undefined;
  return {
    defines: definesFrom({ SKY_FINITE: finite && halfSize > 0 }).concat(map?.defines ?? []),
    uniforms: {
      skyCentre: frame.sky?.centre ?? [0, 0, 0],
      skyHalfSize: halfSize,
      zenith,
      horizon,
      nadir,
      ...map?.uniforms,
    },
  };
}

export function skyPass(frame: Frame): void {
  const { device, sky, view, skyBottom = -1 } = frame;
  if (!sky || frame.deferred) return;
  const atmosphere = frame.landscape?.backdropBindings(frame);
  const { defines = [], uniforms } = atmosphere ?? skyBindings(frame, false);
  // From outside its cube the sky is looked up by direction, so there is never a void.
  const box = !atmosphere && view.eye.every((at, axis) => Math.abs(at - sky.centre[axis]) < sky.values.halfSize);
  const fragment = atmosphere ? "atmosphere.frag" : "sky.frag";
  draw(device, {
    program: { vertex: "sky.vert", fragment, defines: [...defines, ...definesFrom({ SKY_BOX: box })] },
    uniforms: [uniforms, { skyBottom }],
    vertices: box ? 14 : 3,
    depth: "test",
  });
}
