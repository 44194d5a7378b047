// Runs the level's keys, and says what each did, or why nothing on screen changed.

import { groundOf, Split, type Level } from "ridgeline";
import { bindingFor, hasValue, property, settingsForKey } from "ridgeline/tools";
import { humanize } from "../ui/format.ts";
import type { LevelUi } from "./level-ui.ts";
import { splitCamera } from "./split.ts";

/** The path that the split view overrides on both sides, if it is on. */
function comparedPath({ world }: LevelUi): string | undefined {
  const camera = splitCamera(world);
  const split = camera === undefined ? undefined : world.get(camera, Split);
  return split?.enabled && split.compare ? property(world, split.compare.path, camera).path : undefined;
}

/** Bezier patches get no finer than their vertex budget allows. The setting follows, so that the next key shows. */
async function limitTessellation({ world, change }: LevelUi, path: string): Promise<number | undefined> {
  const target = property(world, path);
  const step = target.key === "tessellation" && groundOf(world, target.entity)?.lattice.step;
  if (!step || Math.round(1 / step) >= (target.read() as number)) return undefined;
  await change({ [path]: Math.round(1 / step) });
  return Math.round(1 / step);
}

async function press(ui: LevelUi, binding: Level["keys"][string]): Promise<string | undefined> {
  const { world, change } = ui;
  const { help, multiply, hiddenBy = {}, hint = "" } = binding;
  const { settings, note } = settingsForKey(world, binding);
  const changed = Object.keys(settings).filter((path) => !hasValue(world, path, settings[path]));
  if (!(await change(settings))) return undefined;
  // A paused game says so in its view bar.
  if (binding.toggle === "clock.paused" && !ui.explorable) return undefined;

  const compared = comparedPath(ui);
  const limit = multiply && (await limitTessellation(ui, multiply));
  const hidden = Object.entries(hiddenBy).some(([path, value]) => path !== compared && hasValue(world, path, value));
  if (limit) return `${help}: ${limit} is the most for a grid this large`;
  if (multiply && changed.length === 0) return `${note}, which is the limit`;
  if (compared && compared in settings && changed.every((path) => path === compared))
    return `${note}. It shows once the split view of “${humanize(compared.split(".").at(-1)!)}” is off`;
  return hidden ? `${note}. ${hint}` : note;
}

export function keyNotes(ui: LevelUi): void {
  const { engine, level, signal } = ui;
  const own = (engine.onKey = (key) => press(ui, bindingFor(level, key)!));
  signal.addEventListener("abort", () => engine.onKey === own && (engine.onKey = undefined));
}
