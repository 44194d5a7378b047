// Hands the emitters to the renderer.

import { Emitter } from "../components/emitter.ts";
import type { World } from "../core/world.ts";
import { particlePass } from "../render/particles/pass.ts";
import { worldMatrix } from "../scene/transform.ts";
import { frameExtrasOf } from "./render.ts";

export function particleSystem(world: World): void {
  const entities = world.query(Emitter);
  const placed = () => entities.map((each) => ({ values: world.get(each, Emitter), matrix: worldMatrix(world, each) }));
  frameExtrasOf(world).particlePass = entities.length > 0 ? (frame) => particlePass(frame, placed()) : undefined;
}
