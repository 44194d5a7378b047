// The load report: what each of the level's files held and what was assumed, with a field to correct each assumption.

import { Material, Mesh, Music, Route } from "ridgeline";
import {
  correctionOf,
  describe,
  exaggerationLine,
  factLines,
  fileNameOf,
  pictureRequest,
  property,
  sourceRequest,
  textureRequest,
  verticalScale,
  type AssetRequest,
  type Corrections,
  type Reading,
  type Slot,
} from "ridgeline/tools";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { withProgress } from "../progress.ts";
import { html, type Child } from "../ui/dom.ts";
import { closeButton } from "../ui/icons.ts";
import { showError, dismissError } from "../ui/messages.ts";
import { currentWork } from "../work/current.ts";
import { correctionField, withCorrection } from "./corrections.ts";

type Correct = (path: string, value: unknown) => void;

/** In a window of fewer pixels than this, the assumptions and the panel together would cover most of the terrain. */
const UNFOLDED_FROM = 1700;

/** Measuring a large mesh takes a while. */
const measured = new WeakMap<Reading, string[]>();

function facts({ source, more }: Pick<AssetRequest, "source" | "more">, reading: Reading): Child[] {
  const name = fileNameOf(source) + (more ? ` and ${more.length} more` : "");
  if (!measured.has(reading)) measured.set(reading, factLines(describe(name, reading)));
  const [heading, ...lines] = measured.get(reading)!;
  return [html("h2", {}, name), ...[heading.slice(`${name}: `.length), ...lines].map((line) => html("p", {}, line))];
}

function meshEntry({ world }: LevelUi, { path }: Slot, correct: Correct): Child[] {
  const { entity } = property(world, path);
  const mesh = world.get(entity, Mesh);
  const request = sourceRequest(mesh);
  const reading = request && world.assets.reading(request);
  if (!reading) return [];

  return [
    ...facts(request, reading),
    reading.data.kind === "heightfield" && html("p", {}, exaggerationLine(world, entity, reading.data)),
    assumptionList(reading, mesh.assume, (corrected) => correct(path, corrected)),
  ];
}

function assumptionList(
  { assumptions }: Reading,
  corrections: Corrections,
  correct: (all: Corrections) => void,
): Child {
  const field = ([key, value]: [string, Corrections[keyof Corrections]]) =>
    correctionField(key as keyof Corrections, value, (name, given) =>
      correct(withCorrection(corrections, name, given)),
    );
  const rows = assumptions.map(({ text, used }) =>
    html("li", {}, html("p", {}, text), ...Object.entries(used).map(field)),
  );
  return (
    rows.length > 0 &&
    html(
      "details",
      { open: innerWidth >= UNFOLDED_FROM },
      html("summary", { class: "caption" }, `What was assumed (${rows.length})`),
      html("ul", {}, ...rows),
    )
  );
}

function textureEntry({ world }: LevelUi, { path, label }: Slot, correct: Correct): Child[] {
  const { entity } = property(world, path);
  const material = world.get(entity, Material);
  const request = textureRequest(material, world.get(entity, Mesh));
  const reading = request && world.assets.files.has(request.source) && world.assets.reading(request);
  if (!reading) return [];
  return [
    ...facts(request, reading),
    html("p", {}, `In use as ${label.toLowerCase()}.`),
    assumptionList(reading, material.assume, (corrected) => correct(path, corrected)),
  ];
}

function routeEntry({ engine, world }: LevelUi, { path }: Slot): Child[] {
  const source = engine.get(path) as string;
  const reading = world.assets.reading({ source, as: "route" });
  return reading ? [...facts({ source }, reading), ...reading.assumptions.map(({ text }) => html("p", {}, text))] : [];
}

function pictureEntry({ engine, world }: LevelUi, { path, label }: Slot, correct: Correct): Child[] {
  const sources = [engine.get(path)].flat() as string[];
  const reading = world.assets.files.has(sources[0]) && world.assets.reading(pictureRequest(sources[0]));
  if (!reading) return [];
  const [flip] = correctionOf(path) ?? [];
  const onchange = ({ target }: Event) => correct(path, (target as HTMLInputElement).checked);
  return [
    ...facts({ source: sources[0] }, reading),
    html(
      "p",
      {},
      `In use as ${label.toLowerCase()}${sources.length > 1 ? `, with ${sources.length - 1} more faces` : ""}.`,
    ),
    ...reading.assumptions.map(({ text }) => html("p", {}, text)),
    flip &&
      html(
        "label",
        { class: "field" },
        html("input", { type: "checkbox", name: "upsideDown", checked: !!engine.get(flip), onchange }),
        "Stored upside down",
      ),
  ];
}

function musicEntry({ engine }: LevelUi, { path }: Slot): Child[] {
  const source = engine.get(path) as string;
  if (!source) return [];
  return [
    html("h2", {}, fileNameOf(source)),
    html("p", {}, "In use as music. A video trims or repeats it, and fades it out."),
  ];
}

export function loadReport(ui: LevelUi): void {
  const { engine, world, level, regions, actions, escapeHandlers, watch } = ui;
  const slots = Object.values(level.slots);
  if (slots.every((slot) => slot === level.slots.music)) return;
  const body = html("div");
  const card = html(
    "section",
    { class: "report plate", "aria-label": "Load report", hidden: true },
    closeButton(close),
    body,
  );
  regions.cards.append(card);

  const correct: Correct = (path, value) => {
    dismissError();
    withProgress("Reading it again", (options) => engine.apply({ [correctionOf(path)![0]]: value }, options))
      .catch(showError)
      .finally(fill);
  };

  function fill() {
    if (card.hidden) return;
    const focused = body.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    const unfolded = [...body.querySelectorAll("details")].map(({ open }) => open);
    const entries = slots.map((slot) => {
      const { type, key } = property(world, slot.path);
      if (type === Route) return routeEntry(ui, slot);
      if (type === Music) return musicEntry(ui, slot);
      return (type === Mesh ? meshEntry : type === Material && key === "texture" ? textureEntry : pictureEntry)(
        ui,
        slot,
        correct,
      );
    });
    body.replaceChildren(...entries.filter(({ length }) => length > 0).map((entry) => html("article", {}, ...entry)));
    body.querySelectorAll("details").forEach((details, i) => (details.open = unfolded[i] ?? details.open));
    if (focused) body.querySelector<HTMLElement>(`[name=${focused}]`)?.focus();
  }

  function show(open: boolean): void {
    if (!open && card.contains(document.activeElement)) engine.canvas.focus();
    card.hidden = !open;
    fill();
  }

  function close(): boolean {
    const open = !card.hidden;
    show(false);
    return open;
  }

  // It opens by itself for each file that the user brings, but not again when the work is reopened.
  let seen: string[] | undefined;
  const held = () => slots.flatMap(({ path }) => engine.get(path)) as string[];
  watch(
    () => held().join(),
    () => {
      const known = seen ?? (currentWork(world).reopened ? held() : []);
      show(!card.hidden || held().some((source) => world.assets.files.has(source) && !known.includes(source)));
      seen = held();
    },
  );
  const described = ({ path }: Slot) => {
    const { entity, type } = property(world, path);
    return type === Mesh
      ? [world.get(entity, Mesh), verticalScale(world, entity)]
      : engine.get(correctionOf(path)?.[0] ?? path);
  };
  watch(() => card.hidden || JSON.stringify([world.assets.revision, slots.map(described)]), fill);
  actions.push({
    label: "Load report",
    icon: "report",
    pressed: () => !card.hidden,
    run: () => show(Boolean(card.hidden)),
  });
  escapeHandlers.push(close);
}
