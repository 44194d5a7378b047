// Chooses what the split view compares: any property that is read while drawing, and a value for each side.

import { Light, Material, Sky, Split, type Component, type Entity, type World } from "ridgeline";
import { checked, property, withinLimits, type Property } from "ridgeline/tools";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { humanize } from "../ui/format.ts";
import { addDynamicRows, type Group } from "./group.ts";
import { addList, addWidget } from "./widgets.ts";

const DRAW_TIME: Component[] = [Material, Light, Sky];
const MAX_LISTED = 50;

const comparable = (world: World, entity: Entity): Property[] =>
  DRAW_TIME.filter((type) => world.has(entity, type)).flatMap((type) =>
    Object.keys(type.fields).map((key) => property(world, `${type.name}.${key}`, entity)),
  );

/** The present value on the left, and one that differs from it on the right. */
function defaultComparison(target: Property) {
  const { path, field } = target;
  const left = target.read();
  const [low, high] = field.range ?? [field.min ?? 0, field.max ?? 1];
  let right = left;
  if (field.kind === "toggle") right = !left;
  if (field.kind === "color") right = (left as number[]).map((channel) => 1 - channel / 2);
  if (field.kind === "number") right = withinLimits(field, left === high ? (low + high) / 2 : high);
  if (field.options) right = field.options.find((option) => option !== left && option !== "auto");
  return { path, left, right };
}

export function addComparison(ui: LevelUi, group: Group, camera: Entity): void {
  const { world, change } = ui;
  const prefix = `${world.nameOf(camera)}.Split`;
  const compared = () => world.get(camera, Split).compare;
  const target = () => (compared() ? property(world, compared()!.path, camera) : undefined);
  const compare = (value: unknown) => change({ [`${prefix}.compare`]: value, [`${prefix}.enabled`]: true });
  const firstOf = (entity: Entity) => comparable(world, entity)[0];

  /** Choosing one of the properties starts a comparison of it. `now` is the one to show as chosen. */
  function addPicker(into: Group, label: string, names: string[], properties: Property[], now: typeof target) {
    const chosen = () => (properties.includes(now()!) ? properties.indexOf(now()!) : (target()?.path ?? "Choose"));
    addList(into, { label, names, chosen, choose: (i) => compare(defaultComparison(properties[i])) });
  }

  function addSides(into: Group): void {
    const { field } = target()!;
    for (const side of ["left", "right"] as const) {
      const read = () => checked(field.schema, compared()?.[side]);
      addWidget(into, { label: humanize(side), field, read, write: (to) => compare({ ...compared(), [side]: to }) });
    }
  }

  function addProperties(into: Group): void {
    if (!target()) return;
    const properties = comparable(world, target()!.entity);
    const names = properties.map(({ key }) => humanize(key));
    addPicker(into, "Property", names, properties, target);
    addDynamicRows(into, target, addSides);
  }

  const entities = [...new Set(DRAW_TIME.flatMap((type) => world.query(type).slice(0, MAX_LISTED)))];
  const names = entities.map((entity) => world.nameOf(entity));
  addPicker(group, "Entity", names, entities.map(firstOf), () => target() && firstOf(target()!.entity));
  addDynamicRows(group, () => target()?.entity, addProperties);
}
