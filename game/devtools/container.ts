// The element that holds the tools on someone else's page, with the player's styles confined to it.

import playerPage from "../../index.html?raw";
import theme from "../player/ui/theme.css?inline";

const SHEETS = import.meta.glob<string>(["../{player,studio}/**/*.css", "!**/select/*", "!**/theme.css"], {
  query: "?inline",
  import: "default",
  eager: true,
});

/** Undoes what a game's page commonly says about all of its canvases and controls. */
const RESET = "canvas, button, input, select { all: revert }";
const CONTAINER = ":scope { position: relative; z-index: 1000; background: none; text-align: start }";

let container: HTMLElement | undefined;

export function toolsContainer(): HTMLElement {
  if (container) return container;
  // The player's page has the colours and the progress bar, since it shows them before any script has loaded.
  const page = new DOMParser().parseFromString(playerPage, "text/html");
  // The theme's defaults need some specificity to win over the reset.
  const sheets = [
    page.querySelector("style")!.textContent,
    theme.replaceAll(":where(", ":is("),
    ...Object.values(SHEETS),
  ];
  const rules = sheets.join("\n").replaceAll(/:root|\bbody\b/g, ":scope");
  const style = document.createElement("style");
  style.textContent = `@scope (.ridgeline-tools) { ${RESET} ${rules} ${CONTAINER} }`;
  container = Object.assign(document.createElement("div"), { className: "ridgeline-tools" });
  container.append(style, page.querySelector("#progress")!);
  return document.body.appendChild(container);
}
