// A folder of the panel, and the rows in it that keep themselves up to date while they can be seen.

import type { FolderApi } from "tweakpane";

export interface Group {
  folder: FolderApi;
  /** Run in order at each refresh, while the folder is open. */
  rows: (() => void)[];
}

export const refresh = ({ rows }: Group): void => rows.forEach((row) => row());

/** `build` runs when the folder first opens, so a closed one costs nothing. */
export function addGroup(parent: Group, title: string, expanded: boolean, build: (group: Group) => void): Group {
  const group: Group = { folder: parent.folder.addFolder({ title, expanded }), rows: [] };
  const { folder } = group;
  let built = false;
  function update() {
    if (!folder.expanded) return;
    if (!built) build(group);
    built = true;
    refresh(group);
  }
  const describe = () => (folder.element.querySelector("button")!.ariaExpanded = String(folder.expanded));
  folder.on("fold", describe).on("fold", update);
  parent.rows.push(update);
  describe();
  return group;
}

/** Rows that are rebuilt whenever `key` changes. It must be the last in its folder. */
export function addDynamicRows(parent: Group, key: () => unknown, build: (group: Group) => void): void {
  const { folder } = parent;
  const fixed = folder.children.length;
  let [group, builtFor]: [Group | undefined, unknown] = [undefined, undefined];
  parent.rows.push(() => {
    if (!group || key() !== builtFor) {
      builtFor = key();
      for (const blade of folder.children.slice(fixed)) blade.dispose();
      build((group = { folder, rows: [] }));
    }
    refresh(group);
  });
}

/** Puts an element of our own in a folder. */
export function addElement({ folder }: Group, element: HTMLElement): void {
  const { element: holder } = folder.addBlade({ view: "separator" });
  holder.replaceChildren(element);
  holder.classList.add("custom");
}
