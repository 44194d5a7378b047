// Every entity and every field. Only a page of names and one entity's widgets exist at a time, so size does not matter.

import { Transform, type Component, type Entity, type World } from "ridgeline";
import { grouped, keysByGroup } from "ridgeline/tools";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { html } from "../ui/dom.ts";
import { humanize } from "../ui/format.ts";
import { addDynamicRows, addElement, addGroup, refresh, type Group } from "./group.ts";
import { addProperty } from "./properties.ts";

const PAGE = 100;

/** The entities whose name holds the text, or that have the component that it names. An exact name comes first. */
export function matching(world: World, text: string): readonly Entity[] {
  const all = world.query(Transform);
  const wanted = text.trim().toLowerCase();
  if (!wanted) return all;
  const type = [...world.components.values()].find(({ name }) => name.toLowerCase() === wanted);
  const exact = world.find(text.trim());
  const others = all.filter(
    (entity) =>
      entity !== exact && (world.nameOf(entity).toLowerCase().includes(wanted) || (type && world.has(entity, type))),
  );
  return exact === undefined ? others : [exact, ...others];
}

/** Each group of fields is a folder, shown while it applies. */
function addFields(ui: LevelUi, parent: Group, entity: Entity, type: Component): void {
  const name = ui.world.nameOf(entity);
  const holds = ({ path, values }: { path: string; values: readonly unknown[] }) => {
    const [component, key] = path.split(".");
    return values.includes(ui.world.get(entity, ui.world.components.get(component)!)[key]);
  };
  for (const [fieldGroup, keys] of keysByGroup(type.fields)) {
    const group = fieldGroup ? addGroup(parent, fieldGroup.label, true, () => {}) : parent;
    for (const key of keys) addProperty(ui, group, `${name}.${type.name}.${key}`, { label: humanize(key) });
    if (fieldGroup) parent.rows.push(() => (group.folder.hidden = !fieldGroup.when.every(holds)));
  }
}

export function addInspector(ui: LevelUi, group: Group): void {
  const { world } = ui;
  const placeholder = "Name, #id or component";
  const search = html("input", { type: "search", placeholder, "aria-label": "Find an entity" });
  const list = html("select", { size: 6, "aria-label": "Entity" });
  const count = html("p");
  addElement(group, html("div", { class: "inspector" }, search, list, count));

  let selected: { entity: Entity; birth: number } | undefined;
  const select = (entity?: Entity) =>
    (selected = entity === undefined ? undefined : { entity, birth: world.births[entity] });
  const living = () =>
    selected && world.exists(selected.entity) && world.births[selected.entity] === selected.birth
      ? selected.entity
      : undefined;

  let listed: readonly Entity[] | undefined;
  function fill(selectFirst: boolean) {
    listed = world.query(Transform);
    const found = matching(world, search.value);
    if (selectFirst) select(found[0]);
    const option = (entity: Entity) =>
      html("option", { value: entity, selected: entity === living() }, world.nameOf(entity));
    list.replaceChildren(...found.slice(0, PAGE).map(option));
    const overflow = `The first ${PAGE} of ${grouped(found.length)}. Search to find the rest.`;
    count.textContent = found.length > PAGE ? overflow : found.length > 0 ? "" : "No entity matches.";
  }
  search.addEventListener("input", () => {
    fill(true);
    refresh(group);
  });
  list.addEventListener("change", () => select(Number(list.value)));
  // A list that is being pointed at keeps still while entities come and go.
  group.rows.push(() => listed !== world.query(Transform) && !list.matches(":hover, :focus") && fill(false));
  fill(true);

  const components = (entity: Entity) => [...world.components.values()].filter((type) => world.has(entity, type));
  const shape = (entity = living()) =>
    entity !== undefined && [entity, selected?.birth, ...components(entity).map(({ name }) => name)].join();
  addDynamicRows(group, shape, (widgets) => {
    const entity = living();
    if (entity === undefined) return;
    for (const type of components(entity))
      addGroup(widgets, type.name, type === Transform, (folder) => addFields(ui, folder, entity, type));
  });
}
