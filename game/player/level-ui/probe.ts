// The probe: a click pins a marker to the surface, with a card of what is drawn there.

import { mat4, vec3 } from "gl-matrix";
import { Mesh, type Entity, type Probe, type Vec3, type World } from "ridgeline";
import {
  activeCameras,
  formatPlace,
  projectPoint,
  toVec3,
  unitSuffix,
  viewOf,
  viewportOf,
  worldMatrix,
} from "ridgeline/tools";
import { definitions, html, type Child } from "../ui/dom.ts";
import { closeButton } from "../ui/icons.ts";
import { formatNumber, humanize } from "../ui/format.ts";
import { labelEditor, labelForm } from "./label-form.ts";
import { subjectButtons } from "./subject-buttons.ts";
import type { LevelUi } from "./level-ui.ts";

/** A point in an entity's own space, so that it follows the entity, seen through one camera. */
interface Pin {
  entity: Entity;
  point: Vec3;
  camera: Entity;
}

/** Pixels between the marker and its card, and the least between the card and the picture's edge. */
const [OFFSET, MARGIN] = [18, 64];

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
  const { entity, position, local, height, metresPerUnit, place, normal, localNormal, uv, color } = probe;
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
  rows.push(["Texture s, t", numbers(uv, fixed)], [html("span", {}, "Colour", swatch), numbers(bytes, String)]);
  return definitions(rows);
}

export function probeCard(ui: LevelUi): void {
  const { engine, world, regions, escapeHandlers, on, explorable } = ui;
  if (!explorable) return;
  const { canvas } = engine;
  const marker = html("i", { class: "marker" });
  const card = html("section", { class: "probe plate", role: "status" });
  const shown = html("div", { hidden: true }, marker, card);
  regions.scene.append(shown);
  let pin: Pin | undefined;
  let stale = false;

  const viewport = (camera: Entity) => viewportOf(world, camera, canvas.clientWidth, canvas.clientHeight);
  function contains(camera: Entity, across: number, down: number): boolean {
    const { x, y, width, height } = viewport(camera);
    const up = canvas.clientHeight - down;
    return across >= x && across <= x + width && up >= y && up <= y + height;
  }

  /** Where the pin is now, in pixels from the top left. */
  function locate({ entity, point, camera }: Pin): [number, number] | undefined {
    if (!world.exists(entity)) return undefined;
    const area = viewport(camera);
    const seen = projectPoint(
      viewOf(world, camera, area),
      toVec3(vec3.transformMat4([], point, worldMatrix(world, entity))),
    );
    if (!seen?.every((share) => share >= 0 && share <= 1)) return undefined;
    return [area.x + seen[0] * area.width, canvas.clientHeight - area.y - (1 - seen[1]) * area.height];
  }

  function follow() {
    // The card holds still under someone who is typing in it.
    if (pin && card.querySelector("input:focus")) return;
    const at = pin && locate(pin);
    shown.hidden = !at;
    if (!at) return;
    const [x, y] = at;
    const { offsetWidth: width, offsetHeight: height } = card;
    const edge =
      regions.panel.hidden || regions.panel.offsetLeft < width ? canvas.clientWidth : regions.panel.offsetLeft;
    const left = Math.max(8, Math.min(x + OFFSET + width < edge ? x + OFFSET : x - OFFSET - width, edge - width - 8));
    const top = y + OFFSET + height < canvas.clientHeight - MARGIN ? y + OFFSET : y - OFFSET - height;
    marker.style.translate = `${x}px ${y}px`;
    card.style.translate = `${Math.round(left)}px ${Math.round(Math.max(0, top))}px`;
  }

  function close(): boolean {
    const open = !shown.hidden;
    pin = undefined;
    follow();
    return open;
  }

  function finish() {
    close();
    canvas.focus();
  }

  function read(x: number, y: number) {
    const found = engine.probe(x / canvas.clientWidth, y / canvas.clientHeight);
    const camera = activeCameras(world).findLast((each) => contains(each, x, y));
    const undo = found && mat4.invert([], worldMatrix(world, found.entity));
    if (!undo || camera === undefined) return void close();
    pin = { entity: found.entity, camera, point: toVec3(vec3.transformMat4([], found.position, undo)) };
    card.replaceChildren(
      html("header", {}, html("h3", {}, humanize(world.nameOf(found.entity))), closeButton(close)),
      readout(world, found),
      subjectButtons(ui, found, finish) ?? "",
      labelForm(ui, found, finish) ?? "",
    );
    follow();
  }

  const editLabel = labelEditor(ui);
  on("click", ({ x, y }) => (editLabel(x, y) ? close() : read(x * canvas.clientWidth, y * canvas.clientHeight)));
  // An edit may change what is drawn at the marker, and the card must not go on giving the old values.
  on("edit", () => (stale = true));
  on("frame", ({ drawn }) => {
    const at = stale && drawn && pin && locate(pin);
    stale = false;
    if (at) read(...at);
    else if (drawn && pin) follow();
  });
  escapeHandlers.push(close);
}
