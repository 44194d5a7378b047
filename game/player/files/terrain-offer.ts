// Offers to download the terrain for a route that came without any. Only a press of its button makes a request.
// Meanwhile the route waits, in case the user brings the terrain next.

import type { Engine } from "ridgeline";
import {
  downloadTerrain,
  hostOf,
  mainFile,
  PUBLIC_TERRAIN,
  routeFile,
  RouteOffTerrain,
  setAttribution,
  surveyFiles,
  terrainTileCount,
  type InputFile,
  type LoadOptions,
} from "ridgeline/tools";
import { openFiles } from "../../open-files.ts";
import { withProgress } from "../progress.ts";
import { button } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import { showError } from "../ui/messages.ts";
import { prepareToOpen } from "./file-input.ts";

/** The route with any music that came with it, and the files that were open then. */
let waiting: { files: InputFile[]; main?: string; route?: string } | undefined;

/** Call it after other files have opened. If they brought the route's terrain and no other route, it opens there. */
export async function openWaitingRoute(engine: Engine, options: LoadOptions): Promise<void> {
  if (!waiting || mainFile(engine) === waiting.main) return;
  const [{ files, route: before }, route] = [waiting, routeFile(engine)];
  waiting = undefined;
  if (!engine.level.slots.route || (route && route !== before)) return;
  await openFiles(engine, files, options).catch((error: unknown) => {
    if (!(error instanceof RouteOffTerrain)) throw error;
  });
}

export async function offerTerrain(engine: Engine, misfit: RouteOffTerrain, files: readonly InputFile[]) {
  const { heights, anywhere } = await surveyFiles(files);
  waiting = { files: anywhere, main: mainFile(engine), route: routeFile(engine) };
  const [{ extent }, host] = [misfit.route, hostOf(PUBLIC_TERRAIN)];
  // A second press asks only for the tiles that the first did not get.
  const store = new Map<string, Uint8Array>();

  async function accept(): Promise<void> {
    let warning: string | undefined;
    try {
      const opened = await withProgress(`Downloading terrain from ${host}`, async (options) => {
        const download = await downloadTerrain(PUBLIC_TERRAIN, extent, { ...options, store });
        await prepareToOpen(engine);
        await openFiles(engine, [...download.files, ...anywhere], { ...options, corrections: download.corrections });
        [waiting, warning] = [undefined, download.warning];
        await setAttribution(engine, { sources: download.credit });
      });
      if (opened && warning) showError(warning);
    } catch (error) {
      show(error);
    }
  }

  function show(error: unknown): void {
    const privacy = `Downloading asks Amazon's server for ${terrainTileCount(extent)} map tiles, so it learns your IP address and the area of this route. The route itself is not sent.`;
    const offer = button(`Download terrain from ${host}`, accept, "primary");
    showError(error, html("form", {}, html("p", { class: "muted" }, privacy), offer));
  }

  try {
    const advice = "This route needs its terrain. Open an elevation file of the area next, or download one.";
    // A terrain that the user did not choose is not worth describing.
    show(heights || mainFile(engine) ? misfit : advice);
  } catch {
    // No tiles cover the poles.
    showError(misfit);
  }
}
