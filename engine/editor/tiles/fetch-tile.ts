// Fetches one tile, with retries. It is the only code that makes a request to a site that the page was not served from.

import { readStream } from "../../level/fetch.ts";

export interface FetchOptions {
  signal: AbortSignal;
  /** Stands in for the global one. */
  fetch?: typeof fetch;
  /** How long one attempt may take. The waits between attempts are in proportion. */
  timeoutMs?: number;
}

const ATTEMPTS = 3;
const TIMEOUT_MS = 15_000;
const MAX_BYTES = 8_000_000;

/** Its message follows the server's name. */
export class TileError extends Error {
  /** Whether trying again may help. */
  transient = false;
  retryAfterMs = 0;
}

const transient = (message: string, retryAfterMs = 0) =>
  Object.assign(new TileError(message), { transient: true, retryAfterMs });

function checkSize(size: number): void {
  if (size > MAX_BYTES) throw new TileError(`sent over ${MAX_BYTES / 1e6} MB`);
}

async function attempt(url: string, { signal, fetch = globalThis.fetch, timeoutMs = TIMEOUT_MS }: FetchOptions) {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, {
      signal: AbortSignal.any([signal, timeout]),
      credentials: "omit",
      referrerPolicy: "no-referrer",
      // The user agreed to tell this server, and no other.
      redirect: "manual",
    });
    const { status, type, headers } = response;
    if (status === 200) return await readStream(response.body, checkSize);
    await response.body?.cancel();
    if (status === 404 || status === 204) return undefined;
    if (status === 429 || status >= 500)
      throw transient(`answered ${status}`, 1000 * Number(headers.get("retry-after")) || 0);
    const redirects = type === "opaqueredirect" || (status >= 300 && status < 400);
    throw new TileError(redirects ? "answered with a redirect, which is not followed," : `refused, with ${status},`);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof TileError) throw error;
    throw transient(timeout.aborted ? "did not answer in time" : "could not be reached");
  }
}

function wait(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => (clearTimeout(timer), signal.removeEventListener("abort", end), resolve());
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
  });
}

/** Undefined if the server has no such tile. */
export async function fetchTile(url: string, options: FetchOptions): Promise<Uint8Array | undefined> {
  const { signal, timeoutMs = TIMEOUT_MS } = options;
  for (let tries = 1; ; tries++) {
    signal.throwIfAborted();
    try {
      return await attempt(url, options);
    } catch (error) {
      if (!(error instanceof TileError && error.transient) || tries === ATTEMPTS) throw error;
      await wait(Math.min(timeoutMs, Math.max(error.retryAfterMs, (timeoutMs / 100) * 3 ** tries)), signal);
    }
  }
}
