// Hands the emitters to the renderer.

import { Emitter, type EmitterValues } from "../components/emitter.ts";
import type { World } from "../core/world.ts";
import { kindOf } from "../render/particles/kinds.ts";
import { particlePass } from "../render/particles/pass.ts";
import { checkLevelLimit } from "../scene/budget.ts";
import { worldMatrix } from "../scene/transform.ts";
import { frameExtrasOf } from "./render.ts";

const [MAX_EMITTERS, MAX_PARTICLES] = [10_000, 2_000_000];

export function particleSystem(world: World): void {
  const entities = world.query(Emitter);
  checkLevelLimit(entities.length, MAX_EMITTERS, "emitters");
  const countOf = (values: EmitterValues) => kindOf(values).count * values.amount;
  const particles = entities.reduce((sum, each) => sum + countOf(world.get(each, Emitter)), 0);
  checkLevelLimit(particles, MAX_PARTICLES, "particles");
  const placed = () => entities.map((each) => ({ values: world.get(each, Emitter), matrix: worldMatrix(world, each) }));
  frameExtrasOf(world).particlePass = entities.length > 0 ? (frame) => particlePass(frame, placed()) : undefined;
}
