// Opens the user's files: into the running level's slots, into the default level for their kind, or as a level.

import { fileNameOf, type LoadOptions } from "../../core/assets.ts";
import type { Settings } from "../../core/fields.ts";
import type { Corrections } from "../../formats/types.ts";
import { companionsOf, filesOfLevel, type InputFile } from "./companions.ts";
import { correctSlots, fillSlots, slotAddress } from "./slots.ts";
import { checkRouteOnTerrain, withoutStrayRoutes } from "./route-fit.ts";
import { retainedFiles } from "./retained-files.ts";
import { slotFiles, withoutStalePlaces, withoutStaleText } from "./stale-settings.ts";
import { upgradeLevel } from "./upgrade.ts";
import { mainFile, mainFileIdentity, reframe } from "./main-file.ts";
import { planFiles, type Home, type SlotPlan } from "./plan.ts";
import { identifyAll, isLevelText, isOtherJson, unpackAll } from "./classify.ts";
import { runningTarget, unloadedTarget, type LevelHost } from "./target-level.ts";

type Files = Map<string, Uint8Array>;

interface OpenOptions extends LoadOptions {
  /** The id or URL of the level to put the files into. */
  level?: string;
  /** The levels for files that the running one has no slot for. */
  homes?: Record<Home, string>;
  /** Settings to apply along with the files. */
  edits?: Settings;
  /** For the heights and the drape. */
  corrections?: Corrections;
}

/** Each import gets a folder of its own, so that a file never gets the cached data of an earlier one with its name. */
const SLOT_FOLDER = /^(files\/\d+\/)[^/]+\//;
const importing = new Set<string>();
let importCount = 0;

function newFolder(taken: readonly string[]): string {
  const folder = `files/${++importCount}/`;
  return taken.some((address) => address.startsWith(folder)) ? newFolder(taken) : folder;
}

function filesByAddress(folder: string, files: readonly InputFile[], { slots }: SlotPlan): Files {
  const found: Files = new Map();
  for (const [slot, names] of Object.entries(slots)) {
    for (const file of files.filter((each) => names.includes(each.name) && (each.slot ?? slot) === slot)) {
      const address = slotAddress(folder, slot, file.name);
      for (const [at, { bytes }] of companionsOf(address, file, files).set(address, file)) found.set(at, bytes);
    }
  }
  return found;
}

/** Runs `change` with the files in place, then frees those that no slot, edit or undo step refers to. */
async function withFiles(engine: LevelHost, folder: string, files: Files, change: () => Promise<void>) {
  const { world } = engine;
  const { assets } = world;
  const { slots, own, now } = runningTarget(engine);
  importing.add(folder);
  for (const [address, bytes] of files) assets.files.set(address, bytes);
  try {
    await change();
  } finally {
    importing.delete(folder);
    const inUse = Object.values(slots).flatMap(({ path }) => [own(path), now(path)].flat());
    inUse.push(...retainedFiles(world));
    const kept = new Set(inUse.map((address) => SLOT_FOLDER.exec(String(address))?.[0]));
    for (const address of assets.files.keys()) {
      const owner = SLOT_FOLDER.exec(address);
      if (owner && !kept.has(owner[0]) && !importing.has(owner[1])) assets.files.delete(address);
    }
  }
}

/** If it fails or is cancelled, the running level and its files are as they were. */
export async function importFiles(engine: LevelHost, inputs: readonly InputFile[], options: OpenOptions = {}) {
  const { edits, corrections, signal, onProgress } = options;
  if (inputs.length === 0) throw new Error("There is no file to open.");
  const all = await unpackAll(inputs, signal);
  const levelFile = all.find(isLevelText) ?? (all.length === 1 && (await isOtherJson(all[0])) ? all[0] : undefined);
  const text =
    levelFile &&
    (await upgradeLevel({ name: fileNameOf(levelFile.name), text: new TextDecoder().decode(levelFile.bytes) }));
  const levelFiles = text ? filesOfLevel(text.text, all) : new Map<string, Uint8Array>();
  const named = new Set([levelFile?.bytes, ...levelFiles.values()]);
  const data = await identifyAll(all.filter(({ bytes, slot }) => slot || !named.has(bytes)));
  signal?.throwIfAborted();
  const misnamed = data.find(({ kind }) => kind === "level");
  if (misnamed && !text) throw new Error(`${misnamed.name}: a level's name ends in .json, and it lists "entities".`);

  let source = text ?? options.level;
  const targetOf = async () => (source ? unloadedTarget(engine, source, { signal }) : runningTarget(engine));
  let target = await targetOf();
  const loose = data.filter(({ kind, slot }) => slot || (kind !== "level" && kind !== "companion"));
  if (text && (loose.length === 0 || Object.keys(target.slots).length === 0)) {
    const corrected = { ...correctSlots(target, corrections), ...edits };
    return engine.load(text, { files: levelFiles, edits: corrected, signal, onProgress });
  }

  const plan = planFiles(text ? loose : data, Object.keys(target.slots));
  const { home } = plan;
  if (home && !source) {
    source = options.homes?.[home];
    target = await targetOf();
  }
  const folder = newFolder([...levelFiles.keys(), ...engine.world.assets.files.keys()]);
  const settings = { ...fillSlots(plan, target, folder, corrections), ...edits };
  const files = filesByAddress(folder, data, plan);
  signal?.throwIfAborted();
  const [identity, previous] = [source ? undefined : mainFileIdentity(engine), slotFiles(target)];
  const loading = { signal, onProgress, verify: plan.slots.route && checkRouteOnTerrain };

  async function open(): Promise<void> {
    if (source) await engine.load(source, { files: new Map([...levelFiles, ...files]), edits: settings, ...loading });
    else await engine.apply(settings, loading);
    const { world } = engine;
    const remove = (stale: Settings) => Object.keys(stale).length > 0 && engine.apply({ ...stale, ...edits });
    const hasMain = mainFile(engine)?.startsWith(folder);
    const isNew = hasMain && mainFileIdentity(engine) !== identity;
    await remove({ ...(hasMain && withoutStrayRoutes(world)), ...(isNew && withoutStalePlaces(world)) });
    await remove(withoutStaleText(world, previous, slotFiles(runningTarget(engine))));
    if (isNew || plan.slots.route) reframe(engine);
  }
  await (source ? open() : withFiles(engine, folder, files, open));
}
