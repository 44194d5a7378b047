// Facts about a device or a target that decide which way of drawing is quickest.

import { rendererName } from "./capture-target.ts";
import type { Device } from "./device.ts";
import type { RenderTarget } from "./render-target.ts";

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|basic render/i;

export const isSoftware = (device: Device): boolean =>
  device.cached(device, "is software", () => SOFTWARE_RENDERERS.test(rendererName(device.gl)));

export const isMultisampled = ({ gl }: Device, { framebuffer, colors }: RenderTarget): boolean =>
  framebuffer ? !colors?.[0] : !!gl.getContextAttributes()?.antialias;
