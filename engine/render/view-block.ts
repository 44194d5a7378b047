// Fills the uniform block of shaders/view.glsl.

import { writeUniformBlock } from "../gl/program.ts";
import type { Frame } from "./frame.ts";
import { MAX_LIGHTS } from "./lights.ts";

const LIGHT_VECTORS = 40;
const LIGHT_COLORS = LIGHT_VECTORS + 4 * MAX_LIGHTS;
const block = new Float32Array(LIGHT_COLORS + 4 * MAX_LIGHTS);

export function writeViewBlock({ device, view, time, lighting: { ambient, directional, point } }: Frame): void {
  const { viewProjection, eye, perspective, right, up, back, spread, viewport } = view;
  const pixelScale = Math.min(viewport.width, viewport.height) / 720;
  const lights = [...directional, ...point];
  block.set(viewProjection);
  block.set([...eye, Number(perspective), ...right, spread[0], ...up, spread[1], ...back, time], 16);
  block.set([...ambient, pixelScale, directional.length, lights.length], 32);
  lights.forEach(({ vector, color, range }, i) => {
    block.set(vector, LIGHT_VECTORS + 4 * i);
    block.set([...color, range > 0 ? range ** -2 : 0], LIGHT_COLORS + 4 * i);
  });
  writeUniformBlock(device, block);
}
