// Hands the renderer the outlines of the colliders, for cameras that show them.

import { perWorld, type World } from "../core/world.ts";
import { physicsOf } from "../physics/queries.ts";
import { linesPass, type ColoredLines } from "../render/passes/lines.ts";
import { stepStateOf } from "../timestep/state.ts";
import { frameExtrasOf } from "./render.ts";

const outlinesOf = perWorld((): { source?: object; steps?: number; lines?: ColoredLines } => ({}));

export function colliderLinesSystem(world: World): void {
  frameExtrasOf(world).colliderPass = (frame) => {
    const space = frame.showColliders && physicsOf(world).code?.spaceOf(world);
    if (!space) return;
    const [outlines, { steps }] = [outlinesOf(world), stepStateOf(world)];
    if (outlines.source !== space || outlines.steps !== steps)
      Object.assign(outlines, { source: space, steps, lines: space.simulation.debugRender() });
    linesPass(frame, outlines.lines!);
  };
}
