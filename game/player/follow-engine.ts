// Keeps an interface in step with an engine.

import type { Engine } from "ridgeline";
import { clearMessages, showError, showNote } from "./ui/messages.ts";

/** Shows its messages, and calls `show` for each level, with a signal that aborts as that level goes. Returns what stops it. */
export function followEngine(engine: Engine, show: (signal: AbortSignal) => void): () => void {
  let level: AbortController | undefined;
  function next(): void {
    level?.abort();
    show((level = new AbortController()).signal);
  }
  next();
  const subscriptions = [engine.on("level", next), engine.on("note", showNote), engine.on("error", showError)];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    level?.abort();
    clearMessages();
  };
}
