// Fills the uniform block of shaders/view.glsl.

import { MAX_LIGHTS } from "../systems/lighting.ts";
import type { Device } from "../gl/device.ts";
import { VIEW_BLOCK_BINDING } from "../gl/program.ts";
import type { Scene } from "./frame.ts";

const LIGHT_PLACES = 36;
const LIGHT_COLORS = LIGHT_PLACES + 4 * MAX_LIGHTS;
const block = new Float32Array(LIGHT_COLORS + 4 * MAX_LIGHTS);

export function writeViewBlock(device: Device, { view, time, lighting }: Scene): void {
  const { gl } = device;
  const { viewProjection, eye, perspective, right, up, back, spread, viewport } = view;
  const pixelScale = Math.min(viewport.width, viewport.height) / 720;
  block.set(viewProjection);
  block.set(
    [
      ...eye,
      Number(perspective),
      ...right,
      spread[0],
      ...up,
      spread[1],
      ...back,
      time,
      ...lighting.ambient,
      pixelScale,
    ],
    16,
  );
  [...lighting.directional, ...lighting.point].forEach(({ place, color, range }, i) => {
    block.set(place, LIGHT_PLACES + 4 * i);
    block.set(color, LIGHT_COLORS + 4 * i);
    block[LIGHT_COLORS + 4 * i + 3] = range > 0 ? range ** -2 : 0;
  });
  gl.bindBufferBase(
    gl.UNIFORM_BUFFER,
    VIEW_BLOCK_BINDING,
    device.copyOf(device, "view", (scope) => scope.buffer(gl.UNIFORM_BUFFER, block)),
  );
  gl.bufferData(gl.UNIFORM_BUFFER, block, gl.DYNAMIC_DRAW);
}
