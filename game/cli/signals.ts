// Ctrl-C and its like during a recording.

import { constants } from "node:os";
import { showProgress } from "./progress.ts";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Exiting runs the handlers that close the browser and remove partial output. */
export function stopOnSignals(): void {
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      showProgress();
      console.error("Stopped. Nothing was saved.");
      process.exit(128 + constants.signals[signal]);
    });
  }
}
