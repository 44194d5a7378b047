// The probe: a click pins a marker to the surface, with a card of what is drawn there.

import { vec3 } from "gl-matrix";
import { Mesh, type Entity, type Probe, type Vec2, type World } from "ridgeline";
import { formatPlace, pinAt, unitSuffix } from "ridgeline/tools";
import { closeButton } from "../ui/controls.ts";
import { definitions, html, onResize, type Child } from "../ui/dom.ts";
import { formatNumber, humanize } from "../ui/format.ts";
import { cardPlacement } from "./card-placement.ts";
import { labelEditor, labelForm } from "./label-form.ts";
import { subjectButtons } from "./subject-buttons.ts";
import type { LevelUi } from "./level-ui.ts";

/** While the picture keeps changing, the card is read again this often. Each reading draws the entity again. */
const READ_INTERVAL_MS = 150;

const LOCAL_UNITS: Record<string, string | undefined> = {
  grid: "Column, y, row",
  bezier: "Patch units",
  model: "In the file",
};

const numbers = (values: readonly number[], format: (value: number) => string) =>
  html("span", { class: "numbers" }, ...values.map((value) => html("span", {}, `${format(value)} `)));
// Adding zero turns -0 into 0.
const fixed = (value: number) => (Number(value.toFixed(4)) + 0).toFixed(4);
const measured = (value: number) => (Math.abs(value) < 10 ? fixed(value) : formatNumber(value));

function readout(world: World, probe: Probe) {
  const { entity, position, local, height, metresPerUnit, place, normal, localNormal, exact, uv, color } = probe;
  const bytes = color.map((channel) => Math.round(255 * Math.max(0, Math.min(1, channel))));
  const swatch = html("i", { class: "swatch", style: `background: rgb(${bytes.join()})` });
  const rows: [Child, Child][] = [
    ["Position", numbers(position, measured)],
    [LOCAL_UNITS[world.get(entity, Mesh).shape] ?? "Local", numbers(local, measured)],
    ["Height", numbers([height], (value) => measured(value) + unitSuffix(metresPerUnit))],
    ["Normal", numbers(normal, fixed)],
  ];
  if (place) rows.unshift(["Place", formatPlace(place)]);
  if (vec3.distance(normal, localNormal) > 1e-4) rows.push(["Local normal", numbers(localNormal, fixed)]);
  if (exact)
    rows.push(["Exact height", numbers([exact.height], measured)], ["Exact normal", numbers(exact.normal, fixed)]);
  rows.push(["Texture s, t", numbers(uv, fixed)], [html("span", {}, "Colour", swatch), numbers(bytes, String)]);
  return definitions(rows);
}

export function probeCard(ui: LevelUi): void {
  const { engine, world, regions, escapeHandlers, on, explorable } = ui;
  if (!explorable) return;
  const { canvas } = engine;
  const marker = html("i", { class: "marker", hidden: true });
  const [title, values, form] = [html("h3"), html("div", { role: "status" }), html("div")];
  const header = html("header", {}, title, closeButton(close));
  const subject = subjectButtons(ui, close);
  const card: HTMLElement = html("section", { class: "probe surface", hidden: true });
  card.append(header, values, subject.element, form);
  regions.scene.append(marker);
  regions.cards.prepend(card);
  const placement = cardPlacement(ui);
  const closeOthers = ui.exclusiveCard(close);
  let pin: ReturnType<typeof pinAt>;
  let [stale, readAt] = [false, 0];
  const meshOf = (entity: Entity) =>
    world.exists(entity) && world.has(entity, Mesh) && String(world.get(entity, Mesh).source);
  /** The pin's point means nothing on another file. */
  let pinnedMesh: ReturnType<typeof meshOf> = false;

  /** Where the pin is, as fractions of the canvas, while it is in view. */
  let at: Vec2 | undefined;

  function moveMarker(): void {
    at = pin?.locate();
    marker.hidden = !at;
    if (at) marker.style.translate = `${at[0] * canvas.clientWidth}px ${at[1] * canvas.clientHeight}px`;
  }

  function close(): boolean {
    pin = undefined;
    subject.setProbe(undefined);
    moveMarker();
    placement.reset();
    return ui.hide(card);
  }

  function read(): Probe | undefined {
    const found = pin?.read();
    [stale, readAt] = [false, performance.now()];
    const missing = () => (pin?.locate() ? "Nothing is drawn at this point now." : "This point is out of view.");
    const shown = found ? readout(world, found) : html("p", {}, missing());
    if (shown.textContent !== values.textContent) values.replaceChildren(shown);
    subject.setProbe(found);
    return found;
  }

  function keepClear(): void {
    if (!pin) return;
    if (!at) placement.release();
    else if (!placement.isInUse()) placement.avoid(at);
  }

  const editLabel = labelEditor(ui);
  on("click", ({ x, y }) => {
    pin = editLabel(x, y) ? undefined : pinAt(engine, x, y);
    if (!pin) return close();
    pinnedMesh = meshOf(pin.entity);
    const found = read();
    title.textContent = humanize(world.nameOf(pin.entity));
    form.replaceChildren((found && labelForm(ui, found, close)) ?? "");
    closeOthers();
    card.hidden = false;
    moveMarker();
    placement.reset();
    placement.avoid(at ?? [x, y]);
    return card.scrollIntoView({ block: "nearest" });
  });
  on("frame", ({ drawn }) => {
    if (!pin) return;
    if (meshOf(pin.entity) !== pinnedMesh) return void close();
    stale ||= drawn;
    if (stale) {
      if (!drawn || performance.now() > readAt + READ_INTERVAL_MS) read();
      moveMarker();
    }
    keepClear();
  });
  onResize([regions.cardArea, regions.cards], ui.signal, keepClear);
  escapeHandlers.push(close);
}
