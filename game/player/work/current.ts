// The piece of work that a running level is, and opening a stored one.

import { perWorld, type Engine } from "ridgeline";
import { loadSnapshot, type LoadOptions } from "ridgeline/tools";
import { readWork, type EarlierReel } from "./store.ts";

export const currentWork = perWorld(() => ({
  /** Undefined until there is something to keep. */
  id: undefined as string | undefined,
  /** It came back from storage, not from a file or a link. */
  reopened: false,
  changedAt: 0,
  picture: undefined as Blob | undefined,
  /** Reels that a take, a new flight or another reel replaced, newest first. */
  earlierReels: [] as readonly EarlierReel[],
  /** Stores it now, and resolves to whether that worked. */
  save: (): Promise<boolean> => Promise.resolve(false),
}));

/** `newer` replaces stored files of the same address. Resolves to false if there is no such work. */
export async function openWork(engine: Engine, id: string, options: LoadOptions, newer?: Map<string, Uint8Array>) {
  const stored = await readWork(id).catch(() => undefined);
  if (!stored) return false;
  const { work } = stored;
  const files = new Map([...stored.files].map(([address, bytes]) => [address, newer?.get(address) ?? bytes]));
  options.signal?.throwIfAborted();
  await loadSnapshot(engine, work, { ...options, files });
  const { changedAt, picture, earlierReels } = work;
  Object.assign(currentWork(engine.world), { id, reopened: true, changedAt, picture, earlierReels });
  return true;
}
