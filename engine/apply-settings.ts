// Makes the user's settings in a running level. One that names a new file waits for it, and changes nothing if it fails.

import { Mesh } from "./components/mesh.ts";
import { Scatter } from "./components/scatter.ts";
import type { LoadOptions } from "./core/assets.ts";
import { edit } from "./core/edits.ts";
import { settingsReferences, type Settings } from "./core/fields.ts";
import { assignment, needsAfter, type Assignment } from "./core/property.ts";
import { perWorld, type World } from "./core/world.ts";
import { parts } from "./parts.ts";
import { demandSystem } from "./systems/demand.ts";
import { geometryOf } from "./scene/geometry.ts";
import { checkBudget, loadFiles } from "./scene/budget.ts";
import { checkReferences, filesInUse } from "./level/references.ts";

/** For each path, the latest change that asked for it. An earlier one that is still loading gives way. */
const latest = perWorld(() => ({ byPath: new Map<string, Settings>(), loading: 0 }));

/** Writes the values that bear on the level's cost, and takes them back if it is then over a limit. */
function tryCost(world: World, assignments: readonly Assignment[]): void {
  const costly = assignments.filter(([{ type }]) => type === Mesh || type === Scatter);
  if (costly.length === 0) return;
  const before = costly.map(([target]) => target.read());
  try {
    for (const [target, value] of costly) target.write(value);
    if (costly.some(([{ type }]) => type === Scatter)) parts.kit?.scatterSystem(world);
    checkBudget(world);
  } catch (error) {
    costly.forEach(([target], i) => target.write(before[i]));
    throw error;
  }
}

/** An edit may be the first to need some part of the engine, and is not done until that can draw it. */
function partsFor(world: World, assignments: readonly Assignment[]): Promise<void> {
  demandSystem(world);
  for (const [{ entity, type, key }] of assignments)
    if (type === Mesh && ["shape", "visible"].includes(key) && world.get(entity, Mesh).visible)
      geometryOf(world, entity);
  return world.assets.settled();
}

/** A bad path or value throws at once. With no file to wait for, the settings are made before this returns. */
export function applySettings(world: World, settings: Settings, options: LoadOptions = {}): Promise<void> {
  const assignments = Object.entries(settings).map(([path, value]) => assignment(world, path, value));
  checkReferences(world, settingsReferences(settings));
  const state = latest(world);
  for (const [{ path }] of assignments) state.byPath.set(path, settings);
  const commit = () => {
    const due = assignments.filter(([{ path }]) => state.byPath.get(path) === settings);
    tryCost(world, due);
    for (const [target, value] of due) edit(world, target, value);
    return partsFor(world, due);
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
