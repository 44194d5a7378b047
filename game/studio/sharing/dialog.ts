// The ways to keep the level as it stands: a file, a link, or a picture.

import { makeLink, savedFile } from "ridgeline/tools";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { addressedGame, levelQuery, LINK_PREFIX } from "../../player/address.ts";
import { showDialog } from "../../player/ui/dialog.ts";
import { html, type Child } from "../../player/ui/dom.ts";
import { showError, showNote } from "../../player/ui/messages.ts";
import { closeBeforeOpening } from "../../player/files/file-input.ts";
import { currentWork } from "../../player/work/current.ts";
import { markExported } from "../../player/work/store.ts";
import { button } from "../../player/ui/controls.ts";
import { baseName, download } from "../download.ts";
import { saveStill } from "../recording/job.ts";

const way = (action: HTMLElement, text: string, ...more: Child[]) =>
  html("section", { class: "way" }, html("p", {}, text), action, ...more);

export function showShareDialog(ui: LevelUi): void {
  const { engine, signal } = ui;
  const closingButton = (label: string, action: () => Promise<void>, kind?: string) =>
    button(label, () => (dialog.close(), action().catch(showError)), kind);

  async function save(): Promise<void> {
    const file = await savedFile(engine, baseName(engine));
    download(file.name, file);
    markExported(currentWork(ui.world).id);
    showNote(`Saved ${file.name}`);
  }

  const address = html("input", { readonly: true, "aria-label": "Link" });
  address.onfocus = () => address.select();
  const caveat = html("p", { class: "caveat", role: "status" });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(address.value);
      copyButton.textContent = "Copied";
    } catch {
      address.focus();
      caveat.append(" The browser keeps its clipboard closed, so copy the selected text.");
    }
  }
  const copyButton = Object.assign(button("Copy link", copy), { disabled: true });
  const saveButton = Object.assign(closingButton("Save level", save, "primary"), { autofocus: true });
  const stillButton = closingButton("Save still", () => saveStill(ui));
  const link = [html("div", { class: "field" }, address), caveat];

  const dialog = showDialog(
    "Save or share",
    signal,
    way(saveButton, "A file with your settings, view, reel and data files. Drop it on the page to open it again."),
    way(copyButton, "A link to this level with your settings, view and reel.", ...link),
    way(stillButton, "A PNG of this view, with no interface in it."),
  );
  dialog.classList.add("studio");
  // What is saved is the moment at which the sheet opened.
  dialog.addEventListener("close", engine.hold());
  closeBeforeOpening(ui, dialog);

  // The command line serves a level file only while it runs.
  const { source } = engine;
  const id = typeof source === "string" && !/\/launch\/[^/]+\/disk\//.test(source) ? source : undefined;
  const ownGame = new Error("A link cannot hold the code that --game runs. Save the level instead.");
  (addressedGame() && !id ? Promise.reject(ownGame) : makeLink(engine, id)).then(
    ({ text, leftOut }) => {
      const url = new URL(`${id ? levelQuery(id) : "?opened"}${LINK_PREFIX}${text}`, location.href).href;
      [address.value, copyButton.disabled] = [url, false];
      if (leftOut.length > 0)
        caveat.textContent = `Your own files cannot travel in a link, so it opens without ${leftOut.join(", ")}. Save level keeps them.`;
    },
    ({ message }: Error) => {
      address.parentElement!.hidden = true;
      caveat.textContent = message;
    },
  );
}
