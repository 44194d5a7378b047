// Makes a probed point the subject of the film.

import type { Probe } from "ridgeline";
import { flightOf, labelAt, reframe, subjectSettings, takesSubject } from "ridgeline/tools";
import { button } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import { keepingKeyframes } from "../work/keep-reel.ts";
import type { LevelUi } from "./level-ui.ts";

/** Undefined if the film follows a route, or the probe is not on its terrain. */
export function subjectButtons(ui: LevelUi, probe: Probe, done: () => void): HTMLElement | undefined {
  const { world, change } = ui;
  const flight = flightOf(world);
  if (!flight || !takesSubject(world)) return undefined;
  const at = labelAt(world, flight.terrain, probe) ?? null;
  if (!at) return undefined;
  async function choose(subject: typeof at | null): Promise<void> {
    done();
    await keepingKeyframes(ui.engine, async () => {
      if (await change(subjectSettings(world, subject))) reframe(ui);
    });
  }
  const option = (label: string, subject: typeof at | null) => button(label, () => choose(subject), "");
  const automatic = !!flight.subject && option("Choose for me", null);
  return html("div", { class: "label-form" }, option("Film this place", at), automatic);
}
