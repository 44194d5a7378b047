// The page that `ridgeline shot` and `ridgeline record` drive: the engine, held still, with no interface.

import type { Chunk } from "../engine/capture/outputs.ts";
import type { RecordingSettings } from "../engine/capture/plan.ts";
import { checkRecording, record, recordStill } from "../engine/capture/recorder.ts";
import type { RecordingProgress, StillOptions } from "../engine/capture/recorder.ts";
import type { Frame } from "../engine/capture/shooting.ts";
import { fileNameOf } from "../engine/core/assets.ts";
import { createEngine } from "../engine/engine.ts";
import { describe, reportLines } from "../engine/formats/report.ts";
import { rendererName } from "../engine/gl/film.ts";
import { filesInUse } from "../engine/level/references.ts";
import { games } from "./games.ts";
import { launch, launchUrl } from "./launch.ts";

const engine = createEngine({ canvas: document.querySelector("canvas")!, antialias: false, ...games });
engine.hold();

async function send(body: Blob, position: number): Promise<void> {
  const answer = await fetch(launchUrl(`output/${position}`), { method: "POST", body });
  if (!answer.ok) throw new Error(await answer.text());
}

function loadReport(): string[] {
  const { assets } = engine.world;
  const brought = filesInUse(engine.world).filter(({ source }) => assets.files.has(source));
  const reports = brought.map((request) => describe(fileNameOf(request.source), assets.reading(request)!));
  return [...new Set(reports.map((report) => reportLines(report).join("\n  ")))];
}

const studio = {
  /** Opens the input, and gives the load report of each data file. */
  async open() {
    await launch(engine);
    return { reports: loadReport(), renderer: rendererName(engine.gl) };
  },
  check: (settings: RecordingSettings) => checkRecording(engine, settings),
  shot: async (options: StillOptions) => send(await recordStill(engine, options), 0),
  /** Each piece is sent with its place: a frame's number, or a position in the one file. */
  async record(settings: RecordingSettings, asFrames: boolean) {
    const eachFrame = ({ bytes, index }: Frame) => send(new Blob([bytes]), index);
    const write = ({ data, position }: Chunk) => send(new Blob([data]), position);
    const onProgress = (progress: RecordingProgress) => window.showProgress?.({ ...progress, frame: undefined });
    await record(engine, asFrames ? eachFrame : new WritableStream({ write }), { ...settings, onProgress });
  },
};
window.studio = studio;

declare global {
  interface Window {
    studio: typeof studio;
    /** The command line's, when it has a terminal. */
    showProgress?: (progress: RecordingProgress) => void;
  }
}
