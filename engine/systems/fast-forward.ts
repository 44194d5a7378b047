// Replays a saved game up to its time while it loads. It works in chunks, so that the page stays responsive.

import type { LoadOptions } from "../core/assets.ts";
import type { World } from "../core/world.ts";
import { noteLoadedSteps } from "../timestep/runs.ts";
import { stepsAt } from "../timestep/state.ts";
import { hasSteps, fixedStepSystem } from "./fixed-step.ts";
import { LONGEST_REPLAY_HOURS, playedLog, type Inputs } from "../input/input-log.ts";

export { checkInputs } from "../input/check-inputs.ts";

const CHUNK_SECONDS = 120;

export async function fastForward(world: World, played: Inputs, { signal, onProgress }: LoadOptions): Promise<void> {
  const { length } = playedLog(world).load(played);
  if (!hasSteps(world)) return;
  const { clock } = world;
  const { time } = clock;
  noteLoadedSteps(world, Math.max(length, stepsAt(time)));
  if (time > 3600 * LONGEST_REPLAY_HOURS) throw new Error(`A game opens at most ${LONGEST_REPLAY_HOURS} hours in.`);
  for (let reached = CHUNK_SECONDS; reached < time; reached += CHUNK_SECONDS) {
    clock.time = reached;
    fixedStepSystem(world, 0);
    onProgress?.(reached / time);
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
  }
  clock.time = time;
}
