// `ridgeline play`: serves the game until Ctrl-C.

import { spawn } from "node:child_process";
import { type Input, type InputFlags } from "./input.ts";
import { serve, type Server } from "./server.ts";
import { gatherWithTiles } from "./tiles.ts";

export interface PlayFlags extends InputFlags {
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

/** Whether it is the level select, or an unchanged shipped level. */
function isPlain({ launch: { level, files, keys, settings, corrections }, game }: Input): boolean {
  return (
    !game &&
    files.length + keys.length + Object.keys(settings).length === 0 &&
    !corrections &&
    (!level || "id" in level)
  );
}

function queryFor(input: Input, server: Server): string {
  const { level } = input.launch;
  if (!isPlain(input)) return server.query;
  return level && "id" in level ? `?level=${level.id}` : "";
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
  if (!isPlain(input)) await (await import("./dry-run.ts")).dryRun(input, flags.allow);
  const server = await listen(input, flags.port);
  const address = server.url + queryFor(input, server);
  console.log(`Ridgeline is at ${address}\nPress Ctrl-C to stop.`);
  if (flags.open) openBrowser(address);
}
