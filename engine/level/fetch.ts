// Fetches a level's files. Levels are untrusted, so only the page's origin and that of `root` are allowed.

import { fileNameOf, type LoadOptions, type ReadBytes } from "../core/assets.ts";
import type { LevelText } from "./text.ts";

/** The address prefix of files that ship with Ridgeline, so that a level works wherever it is saved. */
export const SHIPPED = "ridgeline:";

/** Reads a stream to its end. `onSize` gets the number of bytes so far, and may throw to stop it. */
export async function readStream(stream: ReadableStream<Uint8Array> | null, onSize: (size: number) => void) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  await stream?.pipeTo(new WritableStream({ write: (chunk) => (chunks.push(chunk), onSize((size += chunk.length))) }));
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.reverse()) bytes.set(chunk, (size -= chunk.length));
  return bytes;
}

export async function fetchBytes(url: URL, name: string, { signal, onProgress }: LoadOptions): Promise<Uint8Array> {
  // This mode also refuses a redirect to another site.
  const mode = url.origin === origin ? "same-origin" : "cors";
  function fail(cause: unknown): never {
    signal?.throwIfAborted();
    throw new Error(`${name}: it could not be fetched. Check the connection.`, { cause });
  }
  const response = await fetch(url, { signal, mode }).catch(fail);
  if (!response.ok)
    throw new Error(
      `${name}: ${response.status === 404 ? "there is no such file" : `the server answered ${response.status}`}.`,
    );
  const total = Number(response.headers.get("content-length"));
  return readStream(response.body, (size) => total > 0 && onProgress?.(Math.min(1, size / total))).catch(fail);
}

/** `base` is the level's own address; `root` is the folder that holds the shipped `assets/`. */
export function addressOf(source: string, base: string | URL, root: string | URL): URL {
  // A file's name may hold characters that mean something else in a URL.
  const path = /^[a-z]+:/i.test(source) ? source : source.replaceAll(/[#?]|%(?![0-9a-f]{2})/gi, encodeURIComponent);
  return source.startsWith(SHIPPED) ? new URL(`assets/${source.slice(SHIPPED.length)}`, root) : new URL(path, base);
}

function checkOrigin(url: URL, root: string | URL): URL {
  const isAllowed = ({ protocol, host }: URL) => protocol === url.protocol && host === url.host;
  if (!url.host || [new URL(document.baseURI), new URL(root)].some(isAllowed)) return url;
  throw new Error(`${url.href.slice(0, 200)}: it is on another site. Download it, and open the file instead.`);
}

export function fetchFrom(base: string | URL, root: string | URL): ReadBytes {
  return async (source, options) =>
    fetchBytes(checkOrigin(addressOf(source, base, root), root), fileNameOf(source), options);
}

export const isLevelId = (name: string): boolean => /^[\w-]+$/.test(name);

/** A level by its id, such as "oregon", or its URL. `base` is what its own addresses are relative to. */
export async function fetchLevel(
  idOrUrl: string,
  root: URL,
  { signal }: LoadOptions,
): Promise<{ level: LevelText; base: URL }> {
  const base = isLevelId(idOrUrl) ? new URL(`levels/${idOrUrl}.json`, root) : new URL(idOrUrl, document.baseURI);
  const name = fileNameOf(base.pathname);
  const bytes = await fetchBytes(checkOrigin(base, root), name, { signal });
  return { level: { name, text: new TextDecoder().decode(bytes) }, base };
}
