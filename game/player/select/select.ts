// The level select: a card for each level that ships, and an invitation to bring a file.

import { button, iconButton } from "../ui/controls.ts";
import "./select.css";
import "./recent.css";
import type { Level } from "ridgeline";
import { isGameKey, parseJson } from "ridgeline/tools";
import { pickFiles } from "../files/file-input.ts";
import { LEVEL_GROUPS, LEVELS } from "../../levels.ts";
import { levelQuery } from "../address.ts";
import { cancelTask } from "../progress.ts";
import type { Shell } from "../shell.ts";
import { html } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { dismissError } from "../ui/messages.ts";
import { recentWork } from "./recent.ts";

/** Focus returns to the card that was last opened. */
let lastOpened: string | undefined;

const SOUNDS = { move: "ridgeline:sounds/menu-move.wav", open: "ridgeline:sounds/menu-select.wav" };

function card({ engine, go }: Shell, id: string): HTMLAnchorElement {
  const [title, summary] = [html("h3"), html("p")];
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    lastOpened = id;
    engine.sound.play(SOUNDS.open);
    void go(id, title.textContent);
  };
  // A level that cannot be read goes by its id, and says what is wrong when it is opened.
  void engine
    .readLevel(id)
    .then((level) => parseJson(level) as Promise<Partial<Level>>)
    .catch((): Partial<Level> => ({}))
    .then((level) => {
      title.textContent = level.title ?? id;
      summary.textContent = level.summary ?? "";
    });
  return html(
    "a",
    { class: "card", href: levelQuery(id), "data-level": id, onclick: open },
    html("div", { class: "picture" }, html("img", { src: `assets/cards/${id}.jpg`, alt: "" })),
    title,
    summary,
  );
}

/** The card that a key leads to. */
function cardAfter(key: string, cards: readonly HTMLElement[]): HTMLElement | undefined {
  const columns = cards.filter(({ offsetTop }) => offsetTop === cards[0].offsetTop).length;
  const at = cards.indexOf(document.activeElement as HTMLElement);
  const steps: Record<string, number | undefined> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: at < columns ? 0 : -columns,
    ArrowDown: columns,
    Home: -Infinity,
    End: Infinity,
  };
  const step = steps[key];
  if (step === undefined) return undefined;
  return cards[Math.max(0, Math.min(cards.length - 1, at < 0 && key !== "End" ? 0 : at + step))];
}

export function showSelect(shell: Shell, signal: AbortSignal): void {
  const cards = LEVELS.map((id) => card(shell, id));
  const groups = Object.entries(LEVEL_GROUPS).map(([name, ids]) =>
    html(
      "section",
      { "aria-label": name, style: `--cards: ${ids.length}` },
      html("h2", { class: "caption" }, name),
      ...ids.map((id) => cards[LEVELS.indexOf(id)]),
    ),
  );
  const pick = () => pickFiles(shell.open);
  const { sound } = shell.engine;
  const mute = iconButton("Mute", "sound", () => setMuted(!sound.muted));
  function setMuted(muted: boolean): void {
    if (muted !== sound.muted) sound.muted = muted;
    mute.ariaPressed = String(muted);
    mute.replaceChildren(icon(muted ? "silent" : "sound"));
  }
  setMuted(sound.muted);
  const screen = html(
    "main",
    { class: "select" },
    html(
      "header",
      {},
      html("img", { class: "ridges", src: "assets/cards/ridges.svg", alt: "" }),
      html("h1", {}, "Ridgeline"),
      html("p", {}, "Real mountains, exact shading, and room to fly."),
    ),
    recentWork(shell),
    html("nav", { "aria-label": "Levels" }, ...groups),
    html(
      "footer",
      {},
      icon("ridge"),
      html(
        "p",
        {},
        html("strong", {}, "Bring your own. "),
        "Drop an elevation file, a GPS track, a model or a sky anywhere. It stays on this device.",
      ),
      button("Open a file", pick, "primary"),
    ),
    mute,
  );

  function keyDown(event: KeyboardEvent) {
    if (!isGameKey(event)) return;
    if (event.key === "Escape" && !dismissError()) cancelTask();
    if (event.key.toLowerCase() === "o") pick();
    if (event.key.toLowerCase() === "m") setMuted(!sound.muted);
    const next = cardAfter(event.key, cards);
    if (!next) return;
    event.preventDefault();
    if (next !== document.activeElement) sound.play(SOUNDS.move);
    next.focus();
  }

  shell.engine.canvas.after(screen);
  cards.find(({ dataset }) => dataset.level === lastOpened)?.focus();
  addEventListener("keydown", keyDown, { signal });
  // Render once more, to stop the last level's sounds.
  shell.engine.render();
  signal.addEventListener("abort", shell.engine.hold());
  signal.addEventListener("abort", () => screen.remove());
}
