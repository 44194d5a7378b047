// The renderer: the passes that draw one camera's view, in order. CONTRIBUTING.md shows how to add one.

import type { Frame } from "../frame.ts";
import { clearPass } from "./clear.ts";
import { opaquePass } from "./opaque.ts";
import { skyPass } from "./sky.ts";
import { transparentPass } from "./transparent.ts";

/** `route.ts`, which loads with the first Route. */
const routePass = (frame: Frame) => frame.routes?.pass(frame);

export const PASSES: readonly ((frame: Frame) => void)[] = [
  (frame) => frame.models?.environmentPass(frame),
  (frame) => frame.shadowPass?.(frame),
  (frame) => frame.landscape?.deferredTerrainPass(frame),
  (frame) => frame.softwarePass?.(frame),
  clearPass,
  (frame) => frame.deferred?.resolve(),
  opaquePass,
  skyPass,
  routePass,
  transparentPass,
  (frame) => frame.particlePass?.(frame),
  (frame) => frame.colliderPass?.(frame),
  (frame) => frame.downsample?.(),
];
