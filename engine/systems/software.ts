// Hands the renderer its shortcuts for machines with no GPU. Only games, dense meshes and large floors download them.

import type { World } from "../core/world.ts";
import { isSoftware } from "../gl/capabilities.ts";
import type { Frame } from "../render/frame.ts";
import { occludedHeight } from "../render/software/sky-occlusion.ts";
import { subdividedDraws } from "../render/software/subdivision.ts";
import { supersamplingPass } from "../render/software/supersampling.ts";
import { frameExtrasOf } from "./render.ts";

function softwarePass(frame: Frame): void {
  if (!isSoftware(frame.device)) return;
  if (frame.sky) frame.skyBottom = occludedHeight(frame.batches, frame.view);
  supersamplingPass(frame);
}

export function softwareSystem(world: World): void {
  const extras = frameExtrasOf(world);
  extras.softwarePass = softwarePass;
  extras.subdividedDraws = subdividedDraws;
}
