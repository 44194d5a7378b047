// Adds a label at a probed point, and renames or removes one that is clicked.

import { Labels, type Probe, type ValuesOf } from "ridgeline";
import { labelAt, withLabel } from "ridgeline/tools";
import { button } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import type { LevelUi } from "./level-ui.ts";

type Entry = ValuesOf<typeof Labels>["places"][number];

/** The label that is drawn at a point of the window. */
function labelUnder(x: number, y: number): Entry | undefined {
  const sprites = [...document.querySelectorAll<HTMLElement>(".ridgeline-hud [data-sprite^='label ']")];
  const hit = sprites.find((sprite) => {
    const { left, right, top, bottom } = sprite.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  });
  return hit && { name: hit.textContent, at: JSON.parse(hit.dataset.sprite!.slice("label ".length)) };
}

/** Undefined if the level has no Labels, or the probe is not on their terrain. */
export function labelForm({ world, change }: LevelUi, subject: Entry | Probe, done: () => void) {
  const [entity] = world.query(Labels);
  if (entity === undefined) return undefined;
  const isNew = !("at" in subject);
  const at = isNew ? labelAt(world, world.get(entity, Labels).terrain, subject) : subject.at;
  if (!at) return undefined;

  const save = (name: string) => {
    const path = `${world.nameOf(entity)}.Labels`;
    void change({
      [`${path}.places`]: withLabel(world, world.get(entity, Labels).places, { name, at }),
      [`${path}.enabled`]: true,
    });
    done();
  };
  const input = html("input", {
    type: "text",
    value: isNew ? "" : subject.name,
    placeholder: "Name this place",
    "aria-label": "Label",
    dir: "auto",
    required: true,
  });
  const onsubmit = (event: Event) => {
    event.preventDefault();
    save(input.value.trim());
  };
  const submit = html("button", {}, isNew ? "Add label" : "Rename");
  return html("form", { class: "label-form", onsubmit }, input, submit, !isNew && button("Remove", () => save(""), ""));
}

/** Returns the function that opens a form on the label at those fractions of the canvas, and says if there is one. */
export function labelEditor(ui: LevelUi): (across: number, down: number) => boolean {
  const { canvas } = ui.engine;
  const card = html("section", { class: "label-card surface", hidden: true });
  ui.regions.cards.prepend(card);
  const close = () => ui.hide(card);
  ui.escapeHandlers.push(close);
  card.addEventListener("keydown", ({ key }) => key === "Escape" && close());

  return (across, down) => {
    close();
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const label = labelUnder(left + across * width, top + down * height);
    const form = label && labelForm(ui, label, close);
    if (!form) return false;
    card.replaceChildren(form);
    card.hidden = false;
    form.querySelector("input")!.focus();
    form.querySelector("input")!.select();
    return true;
  };
}
