// The level select's list of the work that this device holds.

import { withProgress } from "../progress.ts";
import type { Shell } from "../shell.ts";
import { button, iconButton } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import { formatBytes, formatDate } from "../ui/format.ts";
import { icon } from "../ui/icons.ts";
import { showError } from "../ui/messages.ts";
import { openWork } from "../work/current.ts";
import { deleteWork, isAtRisk, listWork, MAX_STORED_BYTES, type Work } from "../work/store.ts";

function workItem({ engine }: Shell, work: Work, onDeleted: () => void): HTMLElement {
  const { id, title, name = title, picture, changedAt } = work;
  const image = picture && html("img", { src: URL.createObjectURL(picture), alt: "" });
  image?.addEventListener("load", () => URL.revokeObjectURL(image.src));
  const open = () =>
    withProgress(`Opening ${name}`, async (options) => {
      if (!(await openWork(engine, id, options))) throw new Error(`${name} is no longer on this device.`);
    }).catch(showError);

  const opener = html(
    "button",
    { type: "button", class: "open", onclick: open },
    html("span", { class: "picture" }, image ?? icon("ridge")),
    html("strong", {}, name),
    html("small", {}, [...(name === title ? [] : [title]), formatDate(changedAt)].join(" · ")),
    isAtRisk(id) && html("small", { class: "unstored" }, "Not stored: no space"),
  );
  const keep = button("Keep", () => ask(false));
  const remove = button("Delete", () => deleteWork(id).then(onDeleted, showError), "secondary danger");
  const question = html("div", { class: "confirm", hidden: true }, remove, keep);
  const trash = iconButton(`Delete ${name}`, "trash", () => ask(true));
  function ask(asking: boolean): void {
    [question.hidden, trash.hidden] = [!asking, asking];
    (asking ? keep : trash).focus();
  }
  return html("li", {}, opener, trash, question);
}

/** It stays hidden while there is none. */
export function recentWork(shell: Shell): HTMLElement {
  const section = html("section", { class: "recent", "aria-label": "Recent work", hidden: true });
  async function fill(): Promise<void> {
    const all = await listWork();
    const used = all.reduce((sum, { id, fileBytes }) => sum + (isAtRisk(id) ? 0 : fileBytes), 0);
    const space = `${formatBytes(used)} of ${formatBytes(MAX_STORED_BYTES)} on this device`;
    section.hidden = all.length === 0;
    section.replaceChildren(
      html("header", {}, html("h2", { class: "caption" }, "Recent work"), html("p", {}, space)),
      html("ul", {}, ...all.map((work) => workItem(shell, work, () => void fill()))),
    );
  }
  void fill();
  return section;
}
