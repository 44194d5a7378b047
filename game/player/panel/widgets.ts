// A widget for any field. Tweakpane is given copies and no limits, so nothing that it rounds or clamps is written back.

import type { BladeApi, BindingParams, ListBladeApi } from "tweakpane";
import type { Field, Vec2, Vec3 } from "ridgeline";
import { withinLimits } from "ridgeline/tools";
import { html } from "../ui/dom.ts";
import { showError } from "../ui/messages.ts";
import { formatNumber, hex } from "../ui/format.ts";
import type { Group } from "./group.ts";

export interface Control {
  label: string;
  field: Field<unknown, unknown>;
  read(this: void): unknown;
  /** `element` names the one part of a vector that was changed, if it was only one. */
  write(this: void, value: unknown, element?: string): unknown;
  /** What the slider covers, in place of the field's own range. */
  range?: Vec2;
  /** The slider starts over at the end of its range. */
  cyclic?: boolean;
}

/** How a value goes to tweakpane and comes back. */
interface Adapter {
  params?: BindingParams;
  toWidget?(this: void, value: unknown): unknown;
  fromWidget?(this: void, shown: unknown): unknown;
}

const DRAG_PIXELS = 12;

const identity = (value: unknown) => value;
const elementsOf = ({ initial }: Control["field"]) => ["x", "y", "z", "w"].slice(0, (initial as number[]).length);

function adapterFor({ field, range = field.range }: Control): Adapter {
  const step = field.integer ? 1 : range ? 10 ** Math.round(Math.log10((range[1] - range[0]) / 100)) : 0.1;
  const numeric = { format: (value: number) => formatNumber(value), keyScale: step, pointerScale: step / 4 };
  const params = { view: "text" };
  if (field.kind === "toggle") return {};
  if (field.kind === "number") return { params: numeric, fromWidget: (shown) => withinLimits(field, shown as number) };
  if (field.kind === "color") return { params: { picker: "inline" }, toWidget: (value) => hex(value as Vec3) };
  if (field.kind === "data")
    return { params, toWidget: JSON.stringify, fromWidget: (text) => JSON.parse(text as string) };
  if (field.kind === "file")
    return {
      params,
      toWidget: (value) => (Array.isArray(value) ? JSON.stringify(value) : value),
      fromWidget: (shown) => ((shown as string).startsWith('["') ? JSON.parse(shown as string) : shown),
    };
  if (field.kind !== "vector") return { params };
  const names = elementsOf(field);
  return {
    params: { ...numeric, format: (value: number) => formatNumber(value, 4), picker: "inline" },
    toWidget: (value) => Object.fromEntries(names.map((name, i) => [name, (value as number[])[i]])),
    fromWidget: (shown) => names.map((name) => withinLimits(field, (shown as Record<string, number>)[name])),
  };
}

function describe({ element }: BladeApi, label: string, help = ""): void {
  element.title = help;
  const inputs = [...element.querySelectorAll("input, select")].filter((input) => !input.closest(".tp-colpv"));
  inputs.forEach((input, i) => (input.ariaLabel = inputs.length > 1 ? `${label} ${"xyzw"[i]}` : label));
  for (const button of element.querySelectorAll("button")) button.ariaLabel = `Pick ${label}`;
}

/** The browser's own slider, which shows a value beyond its ends without changing it. */
function addSlider(group: Group, { element }: BladeApi, control: Control): void {
  const { label, field, read, write, range: given, cyclic } = control;
  const limited = field.min !== undefined && field.max !== undefined && field.max - field.min <= 360;
  const range = given ?? field.range ?? (limited ? [field.min!, field.max!] : undefined);
  if (!range) return;
  const [min, max] = range;
  const step = field.integer ? 1 : "any";
  const slider = html("input", { type: "range", min, max, step, "aria-label": `${label} slider` });
  let shown: unknown;
  // A finger that lands on it may be about to scroll the panel, so its value waits for a sideways move or a tap.
  let touchedAt: number | undefined;
  function commit(): void {
    touchedAt = undefined;
    write(withinLimits(field, Number(slider.valueAsNumber.toPrecision(3))));
  }
  slider.onpointerdown = ({ pointerType, clientX }) => (touchedAt = pointerType === "touch" ? clientX : undefined);
  const isDrag = ({ clientX }: PointerEvent) => Math.abs(clientX - (touchedAt ?? clientX)) > DRAG_PIXELS;
  slider.addEventListener("pointermove", (event) => isDrag(event) && commit());
  slider.addEventListener("pointerup", () => touchedAt !== undefined && commit());
  slider.addEventListener("pointercancel", () => (shown = undefined));
  slider.addEventListener("keydown", () => (touchedAt = undefined));
  slider.addEventListener("input", () => touchedAt === undefined && commit());
  element.querySelector(".tp-lblv_v")!.prepend(slider);
  element.classList.add("sliding");
  group.rows.push(() => {
    const value = read() as number;
    if (value === shown) return;
    shown = value;
    slider.valueAsNumber = cyclic && value > max ? value % max : value;
    slider.style.setProperty("--filled", `${(100 * (slider.valueAsNumber - min)) / (max - min)}%`);
  });
}

interface List {
  label: string;
  help?: string;
  /** It is read at each refresh, so a getter may change it. */
  readonly names: readonly string[];
  /** The index of the current choice, or a label for a value that is not listed. */
  chosen(this: void): number | string;
  choose(this: void, index: number): unknown;
}

export function addList(group: Group, source: List): void {
  const { label, help, chosen, choose } = source;
  const optionsNow = () => source.names.map((text, value) => ({ text, value }));
  const list = group.folder.addBlade({ view: "list", label, options: optionsNow(), value: 0 }) as ListBladeApi<number>;
  describe(list, label, help);
  let shown: string | undefined;
  let refreshing = false;
  list.on("change", ({ value }) => {
    if (refreshing || value < 0) return;
    shown = undefined;
    choose(value);
  });
  group.rows.push(() => {
    const now = chosen();
    const [options, state] = [optionsNow(), JSON.stringify([now, source.names])];
    if (state === shown) return;
    refreshing = true;
    list.options = typeof now === "string" ? [...options, { text: now, value: -1 }] : options;
    list.value = typeof now === "string" ? -1 : now;
    shown = state;
    refreshing = false;
  });
}

export function addWidget(group: Group, control: Control): void {
  const { field, read, write } = control;
  const label = field.unit ? `${control.label} (${field.unit})` : control.label;
  const { options: names, help } = field;
  if (names) {
    const chosen = () => names.indexOf(read() as string);
    return addList(group, { label, help, names, chosen, choose: (i) => write(names[i]) });
  }
  const { params, toWidget = identity, fromWidget = identity } = adapterFor(control);
  let shown = read();
  const copy = { value: toWidget(shown) };
  const binding = group.folder.addBinding(copy, "value", { label, ...params });
  describe(binding, label, help);
  const checkbox = binding.element.querySelector<HTMLElement>("[type=checkbox]");
  if (checkbox) binding.element.querySelector(".tp-lblv_l")!.addEventListener("click", () => checkbox.click());
  if (field.kind === "number") addSlider(group, binding, control);

  let [refreshing, changed] = [false, false];
  binding.on("change", ({ value: entered }) => {
    if (refreshing) return;
    changed = true;
    try {
      const value = fromWidget(entered);
      const differs = (_: string, i: number) => (value as number[])[i] !== (shown as number[])[i];
      const parts = field.kind === "vector" ? elementsOf(field).filter(differs) : [];
      write(value, parts.length === 1 ? parts[0] : undefined);
    } catch (error) {
      showError(`${label}: ${(error as Error).message}`);
    }
  });
  group.rows.push(() => {
    const value = read();
    const unchanged = value === shown || (field.kind !== "data" && String(value) === String(shown));
    // A moving value would overwrite what is being typed, or the selection that is about to be typed over.
    const editing = !changed && binding.element.querySelector("[type=text]:focus");
    if (editing || (unchanged && !changed)) return;
    [refreshing, changed, shown] = [true, false, value];
    copy.value = toWidget(value);
    binding.refresh();
    refreshing = false;
  });
}
