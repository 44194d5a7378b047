// Makes the user's settings in a running level. One that names a new file waits for it, and changes nothing if it fails.

import type { LoadOptions } from "../core/assets.ts";
import { edit } from "../core/edits.ts";
import { settingsReferences, type Settings } from "../core/fields.ts";
import { assignment, needsAfter } from "../core/property.ts";
import { perWorld, type World } from "../core/world.ts";
import { checkReferences, filesInUse } from "./references.ts";

/** For each path, the latest change that asked for it. An earlier one that is still loading gives way. */
const latest = perWorld(() => ({ byPath: new Map<string, Settings>(), loading: 0 }));

/** A bad path or value throws at once. With no file to wait for, the settings are made before this returns. */
export function change(world: World, settings: Settings, options: LoadOptions = {}): Promise<void> {
  const assignments = Object.entries(settings).map(([path, value]) => assignment(world, path, value));
  checkReferences(world, settingsReferences(settings));
  const state = latest(world);
  for (const [{ path }] of assignments) state.byPath.set(path, settings);
  const commit = () => {
    for (const [target, value] of assignments)
      if (state.byPath.get(target.path) === settings) edit(world, target, value);
  };

  const missing = world.assets.missing(needsAfter(world, assignments));
  if (missing.length === 0) return Promise.resolve(commit());
  state.loading++;
  return world.assets
    .load(missing, options)
    .then(commit)
    .finally(() => {
      if (--state.loading === 0) world.assets.keepOnly(filesInUse(world));
    });
}
