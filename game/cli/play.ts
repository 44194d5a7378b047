// `ridgeline play`: serves the game until Ctrl-C.

import { spawn } from "node:child_process";
import { editingFlag, type Input, type InputFlags } from "./input.ts";
import { serve, type Server } from "./server.ts";
import { gatherWithTiles } from "./tiles.ts";

interface PlayFlags extends InputFlags {
  port?: number;
  open: boolean;
}

/** A browser keeps best times and settings by port, so the same one is used when it is free. */
const USUAL_PORT = 7433;

async function listen(input: Input, port?: number): Promise<Server> {
  try {
    return await serve(input, port ?? USUAL_PORT);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw cause;
    if (port === undefined) return serve(input);
    throw new Error(`Port ${port} is ${code === "EACCES" ? "reserved" : "in use"}. Choose another with --port.`, {
      cause,
    });
  }
}

/** The address's query for the level select or an unchanged shipped level, which need nothing from the command. */
export function plainQuery({ launch: { level, files }, game }: Input, flags: InputFlags): string | undefined {
  if (game || files.length > 0 || editingFlag(flags)) return undefined;
  return !level ? "" : "id" in level ? `?level=${level.id}` : undefined;
}

function openBrowser(url: string): void {
  const openers: Record<string, string> = { darwin: "open", win32: "explorer" };
  // Explorer splits an unquoted argument at "=".
  const argument = process.platform === "win32" ? `"${url}"` : url;
  spawn(openers[process.platform] ?? "xdg-open", [argument], {
    stdio: "ignore",
    detached: true,
    windowsVerbatimArguments: true,
  })
    .on("error", () => console.error("No browser could be opened. Open that address yourself."))
    .unref();
}

export async function play(inputs: string[], flags: PlayFlags): Promise<void> {
  const input = await gatherWithTiles(inputs, { ...flags, live: true }, ".");
  const query = plainQuery(input, flags);
  if (query === undefined) await (await import("./dry-run.ts")).dryRun(input, flags.allow);
  const server = await listen(input, flags.port);
  const address = server.url + (query ?? server.query);
  console.log(`Ridgeline is at ${address}\nPress Ctrl-C to stop.`);
  if (flags.open) openBrowser(address);
}
