// Widgets for property paths: one alone, and the controls that a level lists in its `panel`.

import { Animator, clipsOf, type Level, type Settings } from "ridgeline";
import { correctionOf, editedSettings, hasValue, property, type Property } from "ridgeline/tools";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { formatValue } from "../ui/format.ts";
import { addGroup, type Group } from "./group.ts";
import { addList, addWidget, type Control } from "./widgets.ts";

type Display = Pick<Control, "label" | "range" | "cyclic">;

/** A new file does not inherit the corrections to the last, and choosing a comparison shows it. */
function choose({ change }: LevelUi, settings: Settings): Promise<unknown> {
  const implied = Object.keys(settings).map((path) =>
    path.endsWith(".Split.compare") ? [path.replace(/compare$/, "enabled"), true] : correctionOf(path),
  );
  return change({ ...Object.fromEntries(implied.filter((each) => each !== undefined)), ...settings });
}

/** Lists the clips of whichever model the entity has now. */
function addClipList(ui: LevelUi, group: Group, target: Property, label: string): void {
  const names = () => clipsOf(ui.world, target.entity).map(({ name }) => name);
  addList(group, {
    label,
    help: target.field.help,
    get names() {
      return ["None", ...names()];
    },
    chosen() {
      const clip = String(target.read());
      const index = names().indexOf(clip);
      return 1 + (index < 0 && /^\d+$/.test(clip) && +clip < names().length ? +clip : index);
    },
    choose: (index) => choose(ui, { [target.path]: names()[index - 1] ?? "" }),
  });
}

export function addProperty(ui: LevelUi, group: Group, path: string, display: Display): void {
  const target = property(ui.world, path);
  const { field, read } = target;
  if (field === Animator.fields.clip) return addClipList(ui, group, target, display.label);
  const write: Control["write"] = (value, element) =>
    choose(ui, element ? { [`${path}.${element}`]: (value as number[])["xyzw".indexOf(element)] } : { [path]: value });
  addWidget(group, { ...display, field, read, write });
}

export function addLevelControl(ui: LevelUi, group: Group, item: Level["panel"][number]): void {
  const { world } = ui;
  const { label, path, range, options, choices, items, open = false } = item;
  if (items)
    return void addGroup(group, label, open, (folder) => items.forEach((each) => addLevelControl(ui, folder, each)));
  const picks = Object.entries(choices ?? {});
  if (path)
    picks.push(...Object.entries(options ?? {}).map(([name, value]): [string, Settings] => [name, { [path]: value }]));
  if (picks.length === 0) return path ? addProperty(ui, group, path, { label, range }) : undefined;

  const unlisted = () => {
    const values = Object.keys(picks[0][1]).map((key) => property(world, key).read());
    const userFile = values.flat().find((value) => world.assets.files.has(value as string));
    return userFile ? formatValue(userFile) : path && typeof values[0] !== "object" ? formatValue(values[0]) : "Custom";
  };
  const isCurrent = (key: string, value: unknown) => hasValue(world, key, value);
  // A track, such as a flight's on the sun, does not take the level's own choice away.
  const isUnedited = (key: string, value: unknown) =>
    isCurrent(key, value) || (!path && property(world, key).original === value && !(key in editedSettings(world)));
  const matching = (holds: typeof isCurrent) =>
    picks.findIndex(([, settings]) => Object.entries(settings).every(([key, value]) => holds(key, value)));
  // The choice that is loading stays shown until it has arrived or failed.
  let pending: number | undefined;
  addList(group, {
    label,
    help: path && property(world, path).field.help,
    names: picks.map(([name]) => name),
    chosen() {
      return pending ?? [isCurrent, isUnedited].map(matching).find((index) => index >= 0) ?? unlisted();
    },
    async choose(index) {
      pending = index;
      await choose(ui, picks[index][1]);
      if (pending === index) pending = undefined;
    },
  });
}
