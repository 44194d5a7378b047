// The page that `ridgeline shot` and `ridgeline record` drive: the engine, paused, with no interface.

import type { Chunk, Frame, RecordingProgress, RecordingSettings, StillOptions } from "../../engine/capture/index.ts";
import { checkRecording, record, recordStill } from "../../engine/capture/recorder.ts";
import { Mesh } from "../../engine/components/mesh.ts";
import { fileNameOf } from "../../engine/core/assets.ts";
import { createEngine } from "../../engine/engine.ts";
import { describe, reportLines } from "../../engine/formats/report.ts";
import { rendererName } from "../../engine/gl/capture-target.ts";
import { filesInUse } from "../../engine/level/references.ts";
import { games } from "../games.ts";
import { launch, launchUrl } from "../import/launch.ts";
import { exaggerationLine } from "../player/files/exaggeration.ts";

const engine = createEngine({ canvas: document.querySelector("canvas")!, antialias: false, ...games });
engine.hold();

async function send(body: Blob, position: number): Promise<void> {
  const response = await fetch(launchUrl(`output/${position}`), { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
}

function loadReport(): string[] {
  const { world } = engine;
  const { assets } = world;
  const userFiles = filesInUse(world).filter(({ source }) => assets.files.has(source));
  const reports = userFiles.map((request) => {
    const reading = assets.reading(request)!;
    const name = fileNameOf(request.source) + (request.more ? ` and ${request.more.length} more` : "");
    const lines = reportLines(describe(name, reading));
    const entity = world.query(Mesh).find((each) => [world.get(each, Mesh).source].flat()[0] === request.source);
    if (reading.data.kind === "heightfield" && entity !== undefined)
      lines.push(exaggerationLine(world, entity, reading.data));
    return lines.join("\n  ");
  });
  return [...new Set(reports)];
}

const recorder = {
  /** Opens the input, and gives the load report of each data file. */
  async open() {
    await launch(engine);
    return { reports: loadReport(), renderer: rendererName(engine.gl) };
  },
  check: (settings: RecordingSettings) => checkRecording(engine, settings),
  shot: async (options: StillOptions) => send(await recordStill(engine, options), 0),
  /** Each piece is sent with a frame's number, or with its position in the file. */
  async record(settings: RecordingSettings, asFrames: boolean) {
    const eachFrame = ({ bytes, index }: Frame) => send(new Blob([bytes]), index);
    const write = ({ data, position }: Chunk) => send(new Blob([data]), position);
    const onProgress = (progress: RecordingProgress) => window.showProgress?.({ ...progress, frame: undefined });
    await record(engine, asFrames ? eachFrame : new WritableStream({ write }), { ...settings, onProgress });
  },
};
window.recorder = recorder;

declare global {
  interface Window {
    recorder: typeof recorder;
    /** Provided by the command line when it has a terminal. */
    showProgress?: (progress: RecordingProgress) => void;
  }
}
