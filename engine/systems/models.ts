// What models and physically based materials need in each frame. It is downloaded on first use.

import { poseSystem } from "../animation/poses.ts";
import type { World } from "../core/world.ts";
import * as models from "../render/models/index.ts";
import { linearLighting } from "./lighting.ts";
import { frameExtrasOf } from "./render.ts";

export { attachmentSystem } from "../animation/joints.ts";

export function modelSystem(world: World): void {
  Object.assign(frameExtrasOf(world), { models, linearLighting: linearLighting(world) });
  poseSystem(world);
}
