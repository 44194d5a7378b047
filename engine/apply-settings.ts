// Applies edits to a running level. An edit that names a new file waits for it, and changes nothing if loading fails.

import { Mesh } from "./components/mesh.ts";
import type { LoadOptions } from "./core/assets.ts";
import { Clock } from "./core/clock.ts";
import { edit } from "./core/edits.ts";
import { settingsReferences, type Settings } from "./core/fields.ts";
import { assignment, needsAfter, type Assignment } from "./core/property.ts";
import { perWorld, type World } from "./core/world.ts";
import { requestAssets, scatterSystem } from "./systems/schedule.ts";
import type { BuildOptions } from "./load-level.ts";
import { checkBudget, loadFiles } from "./scene/budget.ts";
import { checkReferences, filesInUse } from "./level/references.ts";

export type ApplyOptions = LoadOptions & Pick<BuildOptions, "verify">;

/** The most recent edit of each path. An earlier one that is still loading is superseded. */
const pendingOf = perWorld(() => ({ byPath: new Map<string, Settings>(), loading: 0 }));

/** Writes the values that count against the budget, and reverts them if that exceeds it. */
function checkBudgetAfter(world: World, assignments: readonly Assignment[]): void {
  const costly = assignments.filter(([{ type }]) => type === Mesh || type.name === "Scatter");
  if (costly.length === 0) return;
  const before = costly.map(([target]) => target.read());
  try {
    for (const [target, value] of costly) target.write(value);
    if (costly.some(([{ type }]) => type !== Mesh)) scatterSystem(world, 0);
    checkBudget(world);
  } catch (error) {
    costly.forEach(([target], i) => target.write(before[i]));
    throw error;
  }
}

/** A new shape or feature may need late-loaded code, which the edit waits for. Changing a number never does. */
function loadCode(world: World, assignments: readonly Assignment[]): Promise<void> {
  const { assets } = world;
  const { onError } = assets;
  // What the edit names may be missing from a file, as a clip can be from a model.
  const failures: unknown[] = [];
  assets.onError = (error) => failures.push(error);
  try {
    if (assignments.some(([{ type }, value]) => type !== Clock && typeof value !== "number")) requestAssets(world);
  } catch {
    // A track has put the world over its budget. That is not this edit's fault, and the next frame reports it.
  }
  assets.onError = onError;
  return failures.length > 0 ? Promise.reject(failures[0]) : assets.settled();
}

/** A bad path or value throws synchronously. With no file to wait for, the edits are applied before this returns. */
export function applySettings(world: World, settings: Settings, options: ApplyOptions = {}): Promise<void> {
  const assignments = Object.entries(settings).map(([path, value]) => assignment(world, path, value));
  checkReferences(world, settingsReferences(settings));
  const state = pendingOf(world);
  for (const [{ path }] of assignments) state.byPath.set(path, settings);
  const commit = () => {
    options.verify?.(world, settings);
    const current = assignments.filter(([{ path }]) => state.byPath.get(path) === settings);
    checkBudgetAfter(world, current);
    for (const [target, value] of current) edit(world, target, value);
    return loadCode(world, current);
  };

  const missing = world.assets.missing(needsAfter(world, assignments));
  if (missing.length === 0) return commit();
  state.loading++;
  return loadFiles(world, missing, options)
    .then(commit)
    .finally(() => {
      if (--state.loading === 0) world.assets.keepOnly(filesInUse(world));
    });
}
