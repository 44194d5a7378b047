// The page that `ridgeline shot` and `ridgeline record` drive: the engine, paused, with no interface.

import {
  checkRecording,
  createEngine,
  record,
  recordStill,
  type Chunk,
  type Frame,
  type RecordingProgress,
  type RecordingSettings,
  type StillOptions,
} from "ridgeline";
import { loadReport, rendererName } from "ridgeline/tools";
import { games } from "../games.ts";
import { launch, launchUrl } from "./launch.ts";

// Nobody sees this canvas. It is multisampled like the recording, so that its first frame compiles the same shaders.
const engine = createEngine({ canvas: document.querySelector("canvas")!, ...games });
engine.hold();

async function send(body: Blob, position: number): Promise<void> {
  const response = await fetch(launchUrl(`output/${position}`), { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
}

const recorder = {
  /** Opens the input, and gives the load report of each data file. */
  async open() {
    const game = new URLSearchParams(location.search).get("game");
    if (game) await (await import("./own-game.ts")).useOwnGame(engine, game);
    await launch(engine);
    return { reports: loadReport(engine.world), renderer: rendererName(engine.gl) };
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
    /** Resolves once this module has run. */
    started?: Promise<unknown>;
    recorder: typeof recorder;
    /** Provided by the command line when it has a terminal. */
    showProgress?: (progress: RecordingProgress) => void;
  }
}
