// The progress bar, for one task at a time.

import type { LoadOptions } from "ridgeline/tools";
import { uiRoot } from "./ui/root.ts";

const box = uiRoot.querySelector<HTMLElement>("#progress")!;
const [label, cancel, bar] = box.children as unknown as [HTMLElement, HTMLElement, HTMLProgressElement];
let current: AbortController | undefined;
let ended: Promise<void> | undefined;

export const cancelTask = (): void => current?.abort();
export const isBusy = (): boolean => !box.hidden;

/** Resolves when no task is running. A cancelled one is not waited for, since a read under way cannot be stopped. */
export async function whenIdle(): Promise<void> {
  while (ended) await ended;
}

cancel.onclick = cancelTask;

/** A new task cancels the last. Resolves to whether the work ran to its end; cancelling is not a failure. */
export async function withProgress(text: string, work: (options: LoadOptions) => Promise<unknown>): Promise<boolean> {
  cancelTask();
  const task = (current = new AbortController());
  const { signal } = task;
  // The last task's error is out of date, even if this one is a retry of it.
  uiRoot.querySelector<HTMLElement>(".error .close")?.click();
  label.textContent = text;
  bar.value = 0;
  box.hidden = false;
  let resolve: () => void;
  ended = new Promise((each) => (resolve = each));
  const end = () => {
    if (current === task) [box.hidden, ended] = [true, undefined];
    resolve();
  };
  signal.onabort = end;
  try {
    await work({ signal, onProgress: (fraction) => signal.aborted || (bar.value = fraction) });
    return true;
  } catch (error) {
    if (signal.aborted || (error as Error).name === "AbortError") return false;
    throw error;
  } finally {
    end();
  }
}
