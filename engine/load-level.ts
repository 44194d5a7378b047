// Builds a new world from a level, with every file loaded. It needs no browser, and touches no running level.

import { basic } from "./components/basic.ts";
import { Assets, type LoadOptions, type ReadBytes } from "./core/assets.ts";
import { editAll } from "./core/edits.ts";
import { settingsReferences, textSchema, type Settings } from "./core/fields.ts";
import { combine, type Game, type GameOptions } from "./core/game.ts";
import { checked, ValidationError, unknownName, withPath } from "./core/validation.ts";
import { checkEntityCount, World } from "./core/world.ts";
import type { DataByRole, Role } from "./formats/types.ts";
import { inputOf } from "./input/input.ts";
import { loadMeshBuilder } from "./scene/geometry.ts";
import { setReel } from "./animation/reel.ts";
import { isStepped, requestAssets } from "./systems/schedule.ts";
import { checkBudget, loadFiles } from "./scene/budget.ts";
import { checkSubtree, checkReferences, filesInUse, levelReferences } from "./level/references.ts";
import { LEVEL_VERSION, looseLevelSchema, type Level } from "./level/schema.ts";
import { addTemplates, hasUnknownComponent, instantiate, prefabOf, type EntityDescription } from "./level/prefab.ts";
import { locate, parseJson, type LevelText } from "./level/text.ts";

/** A level written in code: the same as a level file, with everything but the entities optional. */
export interface LevelDescription extends Partial<Omit<Level, "entities" | "templates">> {
  entities: readonly EntityDescription[];
  templates?: Readonly<Record<string, EntityDescription>>;
}

export interface BuildOptions extends LoadOptions, GameOptions {
  readBytes: ReadBytes;
  /** Edits to apply before any file is loaded, after the level's own. */
  edits?: Settings;
  /** The user's own files, by the address that the level or the edits use. */
  files?: ReadonlyMap<string, Uint8Array>;
  /** Heights, meshes and pictures that are already in memory, by address. */
  data?: Readonly<Record<string, DataByRole[Role]>>;
  /** What was played, in place of the level's own `played`. */
  played?: Level["played"];
  /** The largest texture that the device takes. */
  maxSide?: number;
  /** @internal Runs once the files are read, with the settings still to be made. If it throws, nothing changes. */
  verify?(this: void, world: World, settings?: Settings): void;
}

const loadFastForward = () => import("./systems/fast-forward.ts");

function populate(world: World, level: Level): void {
  world.seed = level.seed ?? world.seed;
  inputOf(world).actions = level.actions ?? {};
  addTemplates(world, level.templates);
  checkEntityCount(level.entities.length, ["entities"]);
  const eachEntity = <Result>(work: (index: number) => Result) =>
    level.entities.map((_, index) => withPath(["entities", index], () => work(index)));

  const prefabs = eachEntity((index) => prefabOf(world, level.entities[index]));
  const total = prefabs.reduce((sum, { size }) => sum + size, 0);
  checkEntityCount(total, ["entities"]);
  const entities = eachEntity((index) => instantiate(world, prefabs[index], prefabs[index].name));

  eachEntity((index) => checkSubtree(world, entities[index]));
  eachEntity((index) => {
    const { parent } = level.entities[index] as EntityDescription;
    if (parent !== undefined)
      withPath(["parent"], () => world.setParent(entities[index], world.entity(checked(textSchema, parent))));
  });
  checkReferences(world, levelReferences(level));
  setReel(world, level.reel);
  editAll(world, level.edits);
}

export function emptyWorld(options: BuildOptions, modules: readonly Game[] = []): World {
  // A game may have its own component of a name that the engine took up after version 0.1.
  const { Music, Title, Credit, ...reserved } = basic;
  const world = new World(Object.values(reserved), new Assets(options.readBytes), combine([options, ...modules]));
  world.declare([Music, Title, Credit]);
  return world;
}

/** Runs `work`, turning a ValidationError into an error that says where in the level it is. */
async function withLocation<T>(source: LevelText | LevelDescription, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    if ("text" in source) throw await locate(source, error);
    throw new Error(`${error.at.join(".")}: ${error.message}`);
  }
}

async function checkLevel(content: unknown): Promise<Level> {
  const level = checked(looseLevelSchema, content);
  if (!(level.actions ?? level.played ?? level.reel.inputs)) return level;
  return checked((await import("./level/play-schema.ts")).playableLevelSchema, content);
}

function loadModules({ uses = [] }: Level, { modules = {} }: GameOptions): Promise<Game[]> {
  const unknown = uses.findIndex((name) => !Object.hasOwn(modules, name));
  if (unknown >= 0)
    throw new ValidationError(unknownName("module", uses[unknown], Object.keys(modules)), ["uses", unknown]);
  return Promise.all([...new Set(uses)].map((name) => modules[name]()));
}

export async function buildWorld(
  source: LevelText | LevelDescription,
  options: BuildOptions,
): Promise<{ world: World; level: Level }> {
  const content = "text" in source ? await parseJson(source) : { version: LEVEL_VERSION, ...source };
  const level = await withLocation(source, () => checkLevel(content));
  const world = emptyWorld(options, await withLocation(source, () => loadModules(level, options)));
  const { assets } = world;
  assets.maxSide = options.maxSide ?? assets.maxSide;
  for (const [address, bytes] of options.files ?? []) assets.files.set(address, bytes);
  for (const [address, data] of Object.entries(options.data ?? {})) assets.provide(address, data);

  const descriptions = [...Object.values(level.templates), ...level.entities];
  if (world.game.systems.length > 0 || hasUnknownComponent(world, descriptions))
    world.declare(Object.values((await import("./components/built-in.ts")).builtIn));
  await withLocation(source, () => populate(world, level));
  checkReferences(world, settingsReferences(options.edits));
  editAll(world, options.edits ?? {});
  const failures: unknown[] = [];
  assets.onError = (error) => failures.push(error);
  const replays = !!(level.actions ?? level.reel.inputs) || isStepped(world);
  if (replays) assets.module(loadFastForward);
  // A game may spawn any shape at any moment, and must see it at once.
  if (world.game.systems.length > 0) assets.module(loadMeshBuilder);
  await withLocation(source, async () => {
    checkBudget(world);
    // Code downloads alongside the files.
    await Promise.all([loadFiles(world, filesInUse(world), options), Promise.resolve(world).then(requestAssets)]);
    await assets.requestAll(() => requestAssets(world));
  });
  if (failures.length > 0) throw failures[0];
  options.verify?.(world);
  assets.onError = console.error;
  if (replays) {
    const { checkInputs, fastForward } = assets.module(loadFastForward)!;
    const played = options.played ?? level.played ?? {};
    await withLocation(source, () => [checkInputs(world, level.reel.inputs, true), checkInputs(world, played)]);
    await fastForward(world, played, options);
  }
  return { world, level };
}
