// The user's work, in IndexedDB. Work that is not written yet, or could not be, is held in memory and read from there.

import { openDB, type DBSchema } from "idb";
import type { Snapshot } from "ridgeline/tools";
import { formatBytes } from "../ui/format.ts";

const WORK_VERSION = 1;
export const MAX_STORED_BYTES = 2e9;

export interface EarlierReel {
  /** When it was set aside, in milliseconds since 1970. */
  id: number;
  reel: unknown;
}

export interface Work extends Snapshot {
  id: string;
  /** Of the user's main file, if there is one, and of the level. */
  name?: string;
  title: string;
  changedAt: number;
  fileBytes: number;
  picture?: Blob;
  earlierReels: readonly EarlierReel[];
}

interface WorkWithFiles {
  work: Work;
  /** By address. */
  files: ReadonlyMap<string, Uint8Array>;
}

interface Schema extends DBSchema {
  work: { key: string; value: Work };
  files: { key: [id: string, address: string]; value: Blob };
}

let opening: ReturnType<typeof openDB<Schema>> | undefined;
const database = async () =>
  (opening ??= openDB<Schema>("ridgeline", WORK_VERSION, {
    upgrade(db) {
      db.createObjectStore("work", { keyPath: "id" });
      db.createObjectStore("files");
    },
    // A later version, in another tab, needs to upgrade it.
    blocking: () => void opening?.then((db) => db.close()),
  }));

const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

const unwritten = new Map<string, WorkWithFiles>();
/** The ids of unwritten work that the user would miss. */
const atRisk = new Set<string>();
/** The addresses under which each file is stored, as "id address", so that it is written once. */
const storedAs = new WeakMap<Uint8Array, Set<string>>();
/** Each work's `changedAt` as this tab last read or wrote it. */
const knownChanges = new Map<string, number>();
let queue: Promise<unknown> = Promise.resolve();

const otherTabs = new BroadcastChannel("ridgeline:work");

/** A write was refused, because another tab changed the work and its message had not arrived. */
export class WriteConflict extends Error {}

/** Hears the id of work that another tab has changed or deleted. */
export function onChangedElsewhere(listener: (id: string) => void, signal: AbortSignal): void {
  otherTabs.addEventListener("message", ({ data }: MessageEvent<string>) => listener(data), { signal });
}

addEventListener("beforeunload", (event) => atRisk.size > 0 && event.preventDefault());

function markStored(id: string, files: WorkWithFiles["files"]): void {
  for (const [address, bytes] of files) storedAs.set(bytes, (storedAs.get(bytes) ?? new Set()).add(`${id} ${address}`));
}

async function write(id: string): Promise<void> {
  const pending = unwritten.get(id);
  if (!pending) return;
  const { work, files } = pending;
  const db = await database();
  const added = [...files].filter(([address, bytes]) => !storedAs.get(bytes)?.has(`${id} ${address}`));
  if (added.length > 0) {
    const others = (await db.getAll("work")).filter((each) => each.id !== id);
    if (others.reduce((sum, { fileBytes }) => sum + fileBytes, work.fileBytes) > MAX_STORED_BYTES)
      throw new Error(`Recent work holds at most ${formatBytes(MAX_STORED_BYTES)}.`);
  }
  const transaction = db.transaction(["work", "files"], "readwrite");
  // A page that is closing gets no answers, so it must ask for nothing before the commit.
  const closing = document.hidden;
  const before = closing ? undefined : await transaction.objectStore("work").get(id);
  if (before && before.changedAt !== knownChanges.get(id)) {
    forget(id);
    throw new WriteConflict();
  }
  const stored = transaction.objectStore("files");
  const freeUnused = async () => {
    const unused = (await stored.getAllKeys(filesOf(id))).filter(([, address]) => !files.has(address));
    await Promise.all(unused.map((key) => stored.delete(key)));
  };
  await Promise.all([
    transaction.done,
    transaction.objectStore("work").put(work),
    ...added.map(([address, bytes]) => stored.put(new Blob([bytes as Uint8Array<ArrayBuffer>]), [id, address])),
    closing ? transaction.commit() : freeUnused(),
  ]);
  markStored(id, files);
  knownChanges.set(id, work.changedAt);
  otherTabs.postMessage(id);
  if (unwritten.get(id) === pending) forget(id);
}

function forget(id: string): void {
  unwritten.delete(id);
  atRisk.delete(id);
}

function inTurn(task: () => Promise<void>): Promise<void> {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/** If it is `important`, leaving the page before it is written asks first. */
export function writeWork(entry: WorkWithFiles, important: boolean): Promise<void> {
  const { id } = entry.work;
  unwritten.set(id, entry);
  if (important) atRisk.add(id);
  return inTurn(() => write(id));
}

/** The user has a file of it, so leaving need not ask. */
export const markExported = (id = ""): void => void atRisk.delete(id);

export const isAtRisk = (id: string): boolean => atRisk.has(id);

export async function readWork(id: string): Promise<WorkWithFiles | undefined> {
  if (unwritten.has(id)) return unwritten.get(id);
  const transaction = (await database()).transaction(["work", "files"]);
  const stored = transaction.objectStore("files");
  const [work, keys, blobs] = await Promise.all([
    transaction.objectStore("work").get(id),
    stored.getAllKeys(filesOf(id)),
    stored.getAll(filesOf(id)),
  ]);
  const files = new Map<string, Uint8Array>();
  for (const [i, [, address]] of keys.entries()) files.set(address, new Uint8Array(await blobs[i].arrayBuffer()));
  markStored(id, files);
  if (work) knownChanges.set(id, work.changedAt);
  return work && { work, files };
}

/** Newest first. Where storage is blocked, it is the work of this visit. */
export async function listWork(): Promise<Work[]> {
  await queue;
  const stored = await database()
    .then((db) => db.getAll("work"))
    .catch(() => []);
  const all = [...stored.filter(({ id }) => !unwritten.has(id)), ...[...unwritten.values()].map(({ work }) => work)];
  return all.sort((a, b) => b.changedAt - a.changedAt);
}

/** Deleting makes room, so what could not be written is tried again. */
export async function deleteWork(id: string): Promise<void> {
  const wasUnwritten = unwritten.has(id);
  forget(id);
  await inTurn(async () => {
    const transaction = (await database()).transaction(["work", "files"], "readwrite");
    await Promise.all([
      transaction.done,
      transaction.objectStore("work").delete(id),
      transaction.objectStore("files").delete(filesOf(id)),
    ]);
    otherTabs.postMessage(id);
  }).catch((error: unknown) => (wasUnwritten ? undefined : Promise.reject(error)));
  await Promise.allSettled([...unwritten.keys()].map((other) => inTurn(() => write(other))));
}
