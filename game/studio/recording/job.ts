// Runs a recording behind a sheet that shows its progress, and then its result.

import { checkRecording, record, recordStill, type RecordingPlan, type RecordingProgress } from "ridgeline";
import { isVideo, MAX_SIDE } from "ridgeline/tools";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { showDialog } from "../../player/ui/dialog.ts";
import { closeBeforeOpening } from "../../player/files/file-input.ts";
import { html, prefersReducedMotion } from "../../player/ui/dom.ts";
import { showError, showNote } from "../../player/ui/messages.ts";
import { formatBytes, minutes } from "../../player/ui/format.ts";
import { button } from "../../player/ui/controls.ts";
import { baseName, download } from "../download.ts";
import { fileDestination, folderDestination, type Destination } from "./destinations.ts";
import { createPreview } from "./preview.ts";

function showProgress({ signal }: LevelUi, plan: RecordingPlan) {
  const preview = createPreview(plan);
  const screen = html("div", { class: "screen" }, preview.canvas);
  const bar = html("progress", { max: plan.frames, value: 0, "aria-label": "Frames recorded" });
  const [status, left] = [html("span", {}, "Starting"), html("span", { class: "muted" })];
  const leave = button("Cancel", () => dialog.close());
  const footer = html("footer", {}, html("p", {}, status, left), leave);
  const notice = html("p", { class: "muted", role: "status" });
  const dialog = showDialog("Recording", signal, screen, bar, footer, notice);
  dialog.classList.add("studio", "job");
  // A stray click beside the sheet must not throw the work away.
  dialog.setAttribute("closedby", "closerequest");

  function update({ done, frames, secondsLeft, frame }: RecordingProgress): void {
    bar.value = done;
    status.textContent = `Frame ${done} of ${frames}`;
    left.textContent = secondsLeft === undefined ? "" : `${minutes(Math.ceil(secondsLeft))} left`;
    if (frame) preview.show(frame).catch(console.error);
  }

  function finish(name: string, blob?: Blob): void {
    dialog.querySelector("h2")!.textContent = dialog.ariaLabel = "Recorded";
    status.textContent = `Saved ${name}`;
    left.textContent = blob ? formatBytes(blob.size) : "";
    const done = button("Done", () => dialog.close(), "primary");
    leave.replaceWith(...(blob ? [button("Save again", () => download(name, blob))] : []), done);
    done.focus();
    if (!blob || !isVideo(plan.format)) return;
    const src = URL.createObjectURL(blob);
    const autoplay = !prefersReducedMotion();
    screen.replaceChildren(
      Object.assign(html("video", { src, autoplay, controls: true, loop: true }), { muted: true }),
    );
    dialog.addEventListener("close", () => URL.revokeObjectURL(src));
  }
  return { dialog, notice, update, finish };
}

async function run(ui: LevelUi, plan: RecordingPlan, destination: Destination): Promise<void> {
  const { dialog, notice, update, finish } = showProgress(ui, plan);
  const job = new AbortController();
  const { signal } = job;
  // Live frames stay off behind the result too, so that the video plays smoothly.
  const release = ui.engine.hold();
  dialog.addEventListener("close", () => (job.abort(), release()));
  const warn = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  const { promise: ended, resolve: end } = Promise.withResolvers<void>();
  closeBeforeOpening(ui, dialog, () => {
    notice.textContent = "The file will open when the recording is done.";
    return ended;
  });
  try {
    await record(ui.engine, destination.output, { ...plan, signal, onProgress: update });
    finish(destination.name, destination.finish?.());
  } catch (error) {
    if (signal.aborted) showNote("Recording cancelled");
    else showError(error);
    dialog.close();
    await destination.discard?.();
  } finally {
    removeEventListener("beforeunload", warn);
    end();
  }
}

export async function startRecording(ui: LevelUi, plan: RecordingPlan, intoFolder = false): Promise<void> {
  // A double click would start it twice.
  if (document.querySelector(".job[open]")) return;
  const base = baseName(ui.engine);
  try {
    await run(ui, plan, await (intoFolder ? folderDestination(base) : fileDestination(base, plan)));
  } catch (error) {
    // Closing the browser's picker is no failure.
    if ((error as Error).name !== "AbortError") showError(error);
  }
}

/** A video with every setting at its default. */
export async function makeFilm(ui: LevelUi): Promise<void> {
  const planFor = (format: "mp4" | "webm") => checkRecording(ui.engine, { format });
  await startRecording(ui, await planFor("mp4").catch(() => planFor("webm")));
}

/** The scene as it stands, framed as on screen, at the screen's full resolution. */
export async function saveStill({ engine }: LevelUi): Promise<void> {
  const { clientWidth, clientHeight } = engine.canvas;
  const scale = Math.min(devicePixelRatio, MAX_SIDE / Math.max(clientWidth, clientHeight));
  const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * scale));
  const name = `${baseName(engine)}.png`;
  download(name, await recordStill(engine, { width, height }));
  showNote(`Saved ${name}`);
}
