// The recording's settings. Every change is checked at once, so that errors show before recording starts.

import { checkRecording, type RecordingPlan, type RecordingSettings } from "ridgeline";
import {
  isVideo,
  latestRun,
  needsOverlay,
  planRecording,
  playedSeconds,
  reelOf,
  storedReel,
  type Format,
  type ReelHistory,
} from "ridgeline/tools";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { hasSound } from "../../player/level-ui/mute.ts";
import { showDialog } from "../../player/ui/dialog.ts";
import { closeBeforeOpening } from "../../player/files/file-input.ts";
import { html, type Child } from "../../player/ui/dom.ts";
import { formatBytes, formatNumber } from "../../player/ui/format.ts";
import { button, labelled, numberInput } from "../../player/ui/controls.ts";
import { canPickFolder, likelyBytes, streamsToDisk } from "./destinations.ts";
import { startRecording } from "./job.ts";

const FORMATS: Record<Format, [name: string, use: string]> = {
  jpeg: ["JPEG", "Hand-in frames"],
  png: ["PNG", "Exact frames"],
  mp4: ["MP4", "Plays anywhere"],
  webm: ["WebM", "For the web"],
};

const SIZES = {
  "1280x720": "720p",
  "1920x1080": "1080p",
  "2560x1440": "1440p",
  "3840x2160": "4K",
  "1080x1920": "Portrait",
  "2160x3840": "Portrait 4K",
  "1080x1080": "Square",
  custom: "Custom",
};

function select(label: string, options: Record<string, string>): HTMLSelectElement {
  const choices = Object.entries(options).map(([value, text]) => new Option(text, value));
  return html("select", { "aria-label": label }, ...choices);
}

const row = (label: string, ...content: Child[]) => [
  html("span", { "aria-hidden": "true" }, label),
  html("div", { class: "field" }, ...content),
];

const formatChoice = ([value, [name, use]]: [string, string[]]) =>
  html("label", {}, html("input", { type: "radio", name: "format", value }), name, html("small", {}, use));

/** What the user has set during this visit. A change of format leaves it alone. */
const chosen: RecordingSettings = {};

/** In a game that has been played, chooses between the user's run and the reel's own inputs. */
function filmChoice({ world, level }: LevelUi, history: ReelHistory): HTMLSelectElement | undefined {
  const { inputs, tracks } = storedReel(world);
  if (!inputs || !latestRun(world)) return undefined;
  const isDemo = tracks === level.reel.tracks && !level.reel.chosenAt;
  const choice = select("Film", { run: "Your run", reel: isDemo ? "The demo" : "Your reel" });
  choice.value = reelOf(world) === storedReel(world) ? "reel" : "run";
  choice.oninput = () =>
    history.commit({ ...storedReel(world), chosenAt: choice.value === "reel" ? playedSeconds(world) : 0 });
  return choice;
}

export function showRecordDialog(ui: LevelUi, history: ReelHistory, studio: Record<"edit" | "take", () => void>): void {
  const { engine, world, signal } = ui;
  const film = filmChoice(ui, history);
  const reelLength = html("span");
  const [width, height, fps, seconds] = ["Width", "Height", "Frame rate", "Length"].map((name) => numberInput(name));
  const size = select("Size", SIZES);
  const supersample = select("Supersampling", { 1: "Off", 2: "2 × 2", 4: "4 × 4" });
  const place = select("Save as", { zip: "A zip", folder: "A folder" });
  const placeRow = row("Save as", place);
  const statusLine = html("p", { class: "verdict", role: "status" });
  const sound = select("Sound", { on: "On", off: "Off" });
  const soundRow = row("Sound", sound);
  const overlay = select("Text", { on: "On", off: "Off" });
  const start = html("button", { class: "primary", autofocus: true }, "Record");
  const leaveFor = (label: string, action: () => void) => button(label, () => (dialog.close(), action()));
  const formats = Object.entries(FORMATS).map(formatChoice);
  const form = html(
    "form",
    { novalidate: true, oninput: changed, onsubmit: submit },
    html("div", { class: "formats", role: "radiogroup", "aria-label": "Format" }, ...formats),
    html(
      "div",
      { class: "rows" },
      ...(film ? row("Film", film) : []),
      ...row("Size", size, html("span", { class: "field" }, width, "×", height)),
      ...row("Rate", labelled(fps, "frames a second")),
      ...row("Length", labelled(seconds, reelLength)),
      ...row("Supersampling", supersample),
      ...(needsOverlay(world) ? row("Text", overlay) : []),
      ...soundRow,
      ...placeRow,
    ),
    statusLine,
    html("footer", {}, leaveFor("Edit the reel", studio.edit), leaveFor("Live take", studio.take), start),
  );
  const format = form.elements.namedItem("format") as RadioNodeList;

  function fill(): void {
    const plan = { ...planRecording({ format: chosen.format }, 1), ...chosen };
    format.value = plan.format;
    [width.valueAsNumber, height.valueAsNumber, fps.valueAsNumber] = [plan.width, plan.height, plan.fps];
    supersample.value = String(plan.supersample);
    sound.value = plan.sound ? "on" : "off";
    overlay.value = plan.overlay || !needsOverlay(world) ? "on" : "off";
  }

  function fillLength(): void {
    seconds.value = formatNumber(reelOf(world).seconds, 6);
    reelLength.textContent = `seconds, of a reel of ${formatNumber(reelOf(world).seconds, 4)}`;
  }

  const settings = (): RecordingSettings => ({
    format: format.value as Format,
    width: Number(width.value),
    height: Number(height.value),
    fps: Number(fps.value),
    supersample: Number(supersample.value),
    sound: sound.value === "on",
    overlay: overlay.value === "on",
  });
  const intoFolder = ({ format }: RecordingPlan) => !isVideo(format) && place.value === "folder";

  function describe(plan: RecordingPlan): string {
    const where = !intoFolder(plan) && streamsToDisk(plan) ? " It is written to disk as it goes." : "";
    return `${plan.frames} ${plan.frames === 1 ? "frame" : "frames"}, roughly ${formatBytes(likelyBytes(plan))}.${where}`;
  }

  let checking: Promise<RecordingPlan | Error>;
  async function check(): Promise<void> {
    for (const part of placeRow) part.hidden = isVideo(format.value as Format) || !canPickFolder();
    for (const part of soundRow) part.hidden = !isVideo(format.value as Format) || !hasSound(ui);
    // Enter may follow the last digit at once. Submitting waits for this check.
    start.disabled = false;
    const own = checkRecording(engine, { ...settings(), seconds: Number(seconds.value) }).catch(
      (error: Error) => error,
    );
    const result = await (checking = own);
    if (checking !== own) return;
    const refused = result instanceof Error;
    statusLine.textContent = refused ? result.message : describe(result);
    statusLine.classList.toggle("refused", refused);
    start.disabled = refused;
  }

  function changed({ target }: Pick<Event, "target">): void {
    if (target === film) fillLength();
    if ((target as HTMLInputElement | null)?.name === "format") {
      chosen.format = format.value as Format;
      fill();
    }
    const typed = `${width.value}x${height.value}`;
    if (target !== size) size.value = typed in SIZES ? typed : "custom";
    else if (size.value !== "custom") [width.value, height.value] = size.value.split("x");
    const now = settings();
    if ([size, width, height].some((each) => each === target)) [chosen.width, chosen.height] = [now.width, now.height];
    if (target === fps) chosen.fps = now.fps;
    [chosen.supersample, chosen.sound, chosen.overlay] = [now.supersample, now.sound, now.overlay];
    void check();
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const plan = await checking;
    if (plan instanceof Error || !dialog.open) return;
    dialog.close();
    await startRecording(ui, plan, intoFolder(plan));
  }

  fill();
  fillLength();
  changed({ target: null });
  const dialog = showDialog("Record", signal, form);
  dialog.classList.add("studio");
  // A game must not run on behind it.
  dialog.addEventListener("close", engine.hold());
  closeBeforeOpening(ui, dialog);
}
