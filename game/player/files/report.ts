// The load report: what each of the level's files held and what was assumed, with a field to correct each assumption.

import type { Settings } from "ridgeline";
import { correctionOf, slotReport, type Corrections } from "ridgeline/tools";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { withProgress } from "../progress.ts";
import { closeButton, labelled } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import { showError } from "../ui/messages.ts";
import { currentWork } from "../work/current.ts";
import { correctionField, withCorrection } from "./corrections.ts";

/** In a window of fewer pixels than this, the assumptions and the panel together would cover most of the terrain. */
const UNFOLDED_FROM = 1700;

type Report = NonNullable<ReturnType<typeof slotReport>>;

/** `value` is the slot's correction: a set of them, whether a sky is upside down, or nothing that the report edits. */
function entry({ name, lines, assumptions }: Report, value: unknown, correct: (value: unknown) => void): HTMLElement {
  const line = (text: string) => html("p", {}, text);
  const article = html("article", {}, html("h2", {}, name), ...lines.map(line));
  if (typeof value !== "object") article.append(...assumptions.map(({ text }) => line(text)));
  else if (assumptions.length > 0) article.append(assumptionList(assumptions, value as Corrections, correct));
  if (typeof value === "boolean") {
    const box = html("input", {
      type: "checkbox",
      name: "upsideDown",
      checked: value,
      onchange: () => correct(!value),
    });
    article.append(labelled(box, "Stored upside down"));
  }
  return article;
}

function assumptionList(assumptions: Report["assumptions"], corrections: Corrections, correct: (all: unknown) => void) {
  const field = ([key, value]: [string, Corrections[keyof Corrections]]) =>
    correctionField(key as keyof Corrections, value, (name, given) =>
      correct(withCorrection(corrections, name, given)),
    );
  const rows = assumptions.map(({ text, used }) =>
    html("li", {}, html("p", {}, text), ...Object.entries(used).map(field)),
  );
  const summary = html("summary", { class: "caption", onclick: toggle }, `What was assumed (${rows.length})`);
  const details = html("details", { open: innerWidth >= UNFOLDED_FROM }, summary, html("ul", {}, ...rows));
  /** On a small screen, the list would otherwise unfold out of sight. */
  function toggle(event: Event): void {
    event.preventDefault();
    details.open = !details.open;
    if (details.open) details.scrollIntoView({ block: "nearest" });
  }
  return details;
}

export function loadReport(ui: LevelUi): void {
  const { engine, world, level, regions, actions, escapeHandlers, watch } = ui;
  const slots = Object.values(level.slots);
  if (slots.every((slot) => slot === level.slots.music)) return;
  const body = html("div");
  const close = () => ui.hide(card);
  const card: HTMLElement = html("section", { class: "report surface", "aria-label": "Load report", hidden: true });
  card.append(closeButton(close), body);
  regions.cards.append(card);

  const held = (some = slots) => some.flatMap(({ path }) => engine.get(path)) as string[];
  let newest: string[] = [];
  // The user's own files come first, and the newest of those, since a small screen shows only the top.
  const rank = (slot: (typeof slots)[number]) =>
    Math.max(
      0,
      ...held([slot]).map((source) => (newest.includes(source) ? 2 : Number(world.assets.files.has(source)))),
    );
  const reports = () =>
    slots
      .toSorted((a, b) => rank(b) - rank(a))
      .flatMap((slot) => {
        const [report, path] = [slotReport(world, slot), correctionOf(slot.path)?.[0]];
        return report ? { report, path, value: path && engine.get(path) } : [];
      });
  const correct = (settings: Settings) =>
    withProgress("Reading it again", (options) => engine.apply(settings, options))
      .catch(showError)
      .finally(fill);

  function fill() {
    if (card.hidden) return;
    const focused = body.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    const unfolded = [...body.querySelectorAll("details")].map(({ open }) => open);
    const entries = reports().map(({ report, path, value }) => entry(report, value, (to) => correct({ [path!]: to })));
    body.replaceChildren(...entries);
    body.querySelectorAll("details").forEach((details, i) => (details.open = unfolded[i] ?? details.open));
    if (focused) body.querySelector<HTMLElement>(`[name=${focused}]`)?.focus();
  }

  const closeOthers = ui.exclusiveCard(close);
  function show(): void {
    closeOthers();
    card.hidden = false;
    fill();
  }

  // It opens by itself for each file that the user brings, but not again when the work is reopened.
  let seen: string[] | undefined;
  function showIfNew(): void {
    const known = seen ?? (currentWork(world).reopened ? held() : []);
    seen = held();
    const brought = seen.filter((source) => world.assets.files.has(source) && !known.includes(source));
    if (brought.length === 0) return;
    newest = brought;
    // What was unfolded or scrolled to belongs to the earlier files.
    body.replaceChildren();
    show();
    body.scrollTop = regions.cards.scrollTop = 0;
  }
  // Reopened work is known as such by the next task.
  setTimeout(() => ui.signal.aborted || watch(() => held().join(), showIfNew));
  watch(() => card.hidden || JSON.stringify(reports()), fill);
  actions.push({ label: "Load report", icon: "report", pressed: () => !card.hidden, run: () => close() || show() });
  escapeHandlers.push(close);
}
