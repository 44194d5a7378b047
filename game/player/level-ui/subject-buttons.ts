// Makes a probed point the subject of the film.

import type { Probe } from "ridgeline";
import { flightOf, labelAt, reframe, subjectSettings, takesSubject } from "ridgeline/tools";
import { button } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import { showError } from "../ui/messages.ts";
import { keepingKeyframes } from "../work/keep-reel.ts";
import type { LevelUi } from "./level-ui.ts";

/** The buttons are hidden while the film follows a route, or the probe is not on its terrain. */
export function subjectButtons(ui: LevelUi, done: () => void) {
  const { world, change, watch } = ui;
  let at: ReturnType<typeof labelAt>;

  function choose(subject: NonNullable<typeof at> | null): void {
    done();
    keepingKeyframes(ui.engine, async () => {
      if (await change(subjectSettings(world, subject))) reframe(ui);
    }).catch(showError);
  }
  const here = button("Film this place", () => at && choose(at), "");
  const automatic = button("Choose for me", () => choose(null), "");
  const element = html("div", { class: "label-form" }, here, automatic);

  const isOffered = () => !!at && takesSubject(world);
  const show = () => (element.hidden = !isOffered());
  watch(isOffered, show);
  watch(
    () => !!flightOf(world)?.subject,
    (chosen) => (automatic.hidden = !chosen),
  );

  function setProbe(probe: Probe | undefined): void {
    const flight = flightOf(world);
    at = flight && probe && labelAt(world, flight.terrain, probe);
    show();
  }
  return { element, setProbe };
}
