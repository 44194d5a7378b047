// Steps the world through a plan's frames. While one is drawn, the one before is read back and earlier ones are encoded.
// It waits on no animation frame or timer, so a hidden tab records at full speed.

import { trackReferences } from "../core/track.ts";
import type { World } from "../core/world.ts";
import type { Engine } from "../engine.ts";
import { createFilm } from "../gl/film.ts";
import type { Target } from "../gl/target.ts";
import { loadFiles } from "../scene/budget.ts";
import { checkReferences } from "../level/references.ts";
import { playingReel, reelOf, showReelAt, stopReel } from "../animation/reel.ts";
import { hireDevelopers, type Developers } from "./developers.ts";
import { frameName, type Plan } from "./plan.ts";

export interface Frame {
  index: number;
  /** Such as "007.jpg". */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Shoot {
  engine: Engine;
  plan: Plan;
  /** Sets the world to a frame. */
  pose(this: void, world: World, index: number): void;
  signal?: AbortSignal;
}

const RESTORE_SECONDS = 30;
/** A frame that loses the context this many times running is itself the cause. */
const MAX_LOSSES = 3;

function contextRestored({ canvas, gl }: Engine, signal?: AbortSignal): Promise<void> | undefined {
  if (!gl.isContextLost()) return undefined;
  const patience = AbortSignal.any([AbortSignal.timeout(RESTORE_SECONDS * 1000), ...(signal ? [signal] : [])]);
  return new Promise((resolve, reject) => {
    canvas.addEventListener("webglcontextrestored", () => resolve(), { once: true, signal: patience });
    patience.onabort = () =>
      reject(signal?.aborted ? signal.reason : new Error("The graphics device was lost, and did not come back."));
  });
}

/** Drawing may ask for a file that nothing announced. The frame then waits for it, and fails if it does. */
async function drawLoaded(engine: Engine, target: Target): Promise<void> {
  const { assets } = engine.world;
  const { onError } = assets;
  const failures: unknown[] = [];
  assets.onError = (error) => failures.push(error);
  try {
    for (let revision; revision !== assets.revision; await assets.settled()) {
      engine.render(target);
      revision = assets.revision;
    }
  } finally {
    assets.onError = onError;
  }
  if (failures.length > 0) throw failures[0];
}

/** The frames from `first` on, until the end or until the context is lost. */
async function* roll({ engine, plan, pose, signal }: Shoot, developers: Developers, first: number) {
  const { world, gl, canvas } = engine;
  const end = plan.start + plan.frames;
  const film = createFilm(gl, plan);
  let wasLost = false;
  const lose = () => {
    wasLost = true;
    film.release();
  };
  const isLost = () => wasLost || gl.isContextLost();
  canvas.addEventListener("webglcontextlost", lose);
  const developing: Promise<Frame["bytes"]>[] = [];
  let exposed: ReturnType<typeof film.expose> | undefined;
  try {
    for (let drawn = first, index = first; index < end && !isLost(); drawn++) {
      signal?.throwIfAborted();
      if (engine.world !== world) throw new Error("The level changed, so the recording stopped.");
      if (drawn < end) {
        pose(world, drawn);
        await drawLoaded(engine, film.target);
      }
      if (isLost()) return;
      const previous = exposed;
      exposed = drawn < end ? film.expose() : undefined;
      if (previous) developing.push(developers.develop(previous));
      // A failure is heard when that frame's turn comes.
      developing.at(-1)?.catch(() => {});
      if (exposed && developing.length < developers.capacity) continue;

      const bytes = await developing.shift()!;
      // News of a loss comes late, so no frame that was under way is trusted.
      if (isLost()) return;
      yield { index, name: frameName(plan, index++), bytes };
    }
  } catch (error) {
    if (!isLost() || signal?.aborted) throw error;
  } finally {
    canvas.removeEventListener("webglcontextlost", lose);
    film.release();
  }
}

const shooting = new WeakSet<Engine>();

/** Live play is held until the last frame has been taken or the caller stops, and then goes on as it was. */
export async function* shootFrames(shoot: Shoot): AsyncGenerator<Frame> {
  const { engine, plan, signal } = shoot;
  if (shooting.has(engine)) throw new Error("A recording is already under way.");
  const { world } = engine;
  const developers = hireDevelopers(plan);
  const [clock, previewed] = [{ ...world.clock }, playingReel(world)?.time];
  const release = engine.hold();
  shooting.add(engine);
  try {
    for (let next = plan.start, losses = 0; next < plan.start + plan.frames; losses++) {
      if (losses === MAX_LOSSES) throw new Error("The graphics device keeps failing. Try a smaller size.");
      signal?.throwIfAborted();
      await contextRestored(engine, signal);
      for await (const frame of roll(shoot, await developers, next)) {
        [next, losses] = [frame.index + 1, 0];
        yield frame;
      }
    }
  } finally {
    if (previewed === undefined) stopReel(world);
    else showReelAt(world, previewed);
    Object.assign(world.clock, clock);
    shooting.delete(engine);
    release();
    (await developers).dismiss();
  }
}

/** Loads the files that the reel's tracks name, so that a missing one is known before the first frame. */
export function loadReelFiles(world: World, signal?: AbortSignal): Promise<void> {
  return loadFiles(world, checkReferences(world, trackReferences(reelOf(world).tracks)), { signal });
}
