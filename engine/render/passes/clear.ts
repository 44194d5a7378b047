// Binds and clears the frame's target. A pass that draws into a target of its own goes before this one.

import { beginRenderPass } from "../../gl/render-target.ts";
import type { Frame } from "../frame.ts";
import { writeViewBlock } from "../view-block.ts";

export function clearPass(frame: Frame): void {
  const { device, target, view, scissor, sky, skyBottom = -1, background } = frame;
  // A whole sky paints every pixel that nothing else does.
  beginRenderPass(
    device,
    target,
    { viewport: view.viewport, scissor },
    sky && skyBottom === -1 ? undefined : background,
  );
  writeViewBlock(frame);
}
