// Opens files from a drop or the file picker, with progress and errors.

import { perWorld, type Engine } from "ridgeline";
import { checkLimit, type Corrections, type InputFile, type RouteOffTerrain } from "ridgeline/tools";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { withProgress } from "../progress.ts";
import { html } from "../ui/dom.ts";
import { showError, dismissError } from "../ui/messages.ts";
import { keepingKeyframes } from "../work/keep-reel.ts";
import { correctionForm } from "./corrections.ts";

/** A file, or a dropped folder. */
export type FileInput = File | FileSystemEntry;

interface Named {
  name: string;
  file: File;
}

const MAX_FILES = 1000;

/** Appends the files in it to `found`. */
async function collectFiles(item: FileInput, found: Named[], signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  if (found.length >= MAX_FILES) throw new Error(`At most ${MAX_FILES} files can be opened together.`);
  if (item instanceof File) return void found.push({ name: item.name, file: item });
  if (item.isFile) {
    const file = await new Promise<File>((resolve, reject) => (item as FileSystemFileEntry).file(resolve, reject));
    return void found.push({ name: item.fullPath.slice(1), file });
  }
  const reader = (item as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const entry of batch) if (!entry.name.startsWith(".")) await collectFiles(entry, found, signal);
  }
}

async function readAll(items: FileInput[], slot?: string, signal?: AbortSignal): Promise<InputFile[]> {
  const found: Named[] = [];
  for (const item of items) await collectFiles(item, found, signal);
  const files: InputFile[] = [];
  let total = 0;
  for (const { name, file } of found) {
    try {
      checkLimit("bytes", (total += file.size));
      files.push({ name, slot, bytes: new Uint8Array(await file.arrayBuffer()) });
    } catch (cause) {
      throw new Error(`${name}: ${(cause as Error).message}`, { cause });
    }
  }
  return files;
}

/** What must end before a file may change the level. Opening waits for any promise that one returns. */
export const beforeOpening = perWorld(() => new Set<() => unknown>());

export const prepareToOpen = ({ world }: Engine) => Promise.all([...beforeOpening(world)].map(async (end) => end()));

/** Makes a new file wait for `ready`, and then close the dialog. */
export function closeBeforeOpening({ world }: LevelUi, dialog: HTMLDialogElement, ready?: () => Promise<void>): void {
  const close = async () => (await ready?.(), dialog.close());
  beforeOpening(world).add(close);
  dialog.addEventListener("close", () => beforeOpening(world).delete(close));
}

let routeCameAlone = false;
const loadOffer = () => import("./terrain-offer.ts");

export async function openInputs(engine: Engine, items: FileInput[], slot?: string, corrections?: Corrections) {
  if (items.length === 0) return;
  await prepareToOpen(engine);
  const label = `Opening ${items.length === 1 ? items[0].name : `${items.length} files`}`;
  let files: InputFile[] = [];
  try {
    const opened = await withProgress(label, async (options) => {
      const [{ openFiles }, read] = await Promise.all([
        import("../../open-files.ts"),
        readAll(items, slot, options.signal),
      ]);
      await keepingKeyframes(engine, () => openFiles(engine, (files = read), { ...options, corrections }));
      if (routeCameAlone) await (await loadOffer()).openWaitingRoute(engine, options);
    });
    if (opened) dismissError();
  } catch (error) {
    if ((error as Error).name === "RouteOffTerrain") {
      routeCameAlone = true;
      return (await loadOffer()).offerTerrain(engine, error as RouteOffTerrain, files);
    }
    const retry = (given: Corrections) => void openInputs(engine, items, slot, given);
    showError(error, correctionForm(String(error), corrections ?? {}, retry));
  }
}

/** Held, because some browsers drop an input that nothing refers to while its picker is open. */
let picker: HTMLInputElement | undefined;

export function pickFiles(open: (files: File[]) => unknown): void {
  // Once it has closed, its listeners must not keep a past level alive.
  const closed = () => (picker = undefined);
  const chosen = () => (open([...picker!.files!]), closed());
  picker = html("input", { type: "file", multiple: true, onchange: chosen, oncancel: closed });
  picker.click();
}

export function openFileButton({ actions, open }: LevelUi): void {
  actions.push({ label: "Open a file", key: "o", icon: "open", run: () => pickFiles(open) });
}
