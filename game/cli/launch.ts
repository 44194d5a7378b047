// Opens, in the page, what the command line was given. `?launch=TOKEN` says where its server keeps that.

import {
  assignment,
  bindingFor,
  correctionOf,
  correctionsBySlot,
  fetchBytes,
  fileNameOf,
  flightOf,
  hostOf,
  property,
  PUBLIC_TERRAIN,
  restorePlannedFlight,
  RouteOffTerrain,
  setAttribution,
  SubjectOffTerrain,
  subjectSettings,
  type Attribution,
  type Corrections,
  type LevelHost,
  type LoadOptions,
} from "ridgeline/tools";
import { openFiles } from "../open-files.ts";
import { textSettings, type TextOptions } from "./text-options.ts";

interface ServedFile {
  name: string;
  /** Relative to the launch folder. */
  route: string;
  slot?: string;
}

export interface Launch {
  level?: { id: string } | { route: string };
  files: ServedFile[];
  /** Files that `settings` name. */
  named: ServedFile[];
  corrections?: Corrections;
  text: TextOptions;
  /** The credit for downloaded tiles. */
  attribution?: Attribution;
  subject?: { lat: number; lon: number };
  keys: string[];
  /** Values as they were typed. */
  settings: Record<string, string>;
}

export function launchUrl(route: string, token = new URLSearchParams(location.search).get("launch") ?? ""): URL {
  return new URL(`launch/${encodeURIComponent(token)}/${route}`, document.baseURI);
}

export async function fetchLaunch(token?: string): Promise<Launch> {
  const response = await fetch(launchUrl("launch.json", token));
  if (!response.ok) throw new Error("This address is from an earlier run of the ridgeline command. Run it again.");
  return response.json();
}

/** How a launch's routes are reached: from the page, or by the command line itself. */
interface Routes {
  addressOf(this: void, route: string): string;
  bytesOf(this: void, file: ServedFile): Promise<Uint8Array>;
}

/** JSON, where a list needs no brackets and a word needs no quotes, since shells make both awkward. */
function parseValue({ world }: LevelHost, path: string, text: string): unknown {
  const { kind, initial } = property(world, path).field;
  if (kind === "file" && text.startsWith('["')) return JSON.parse(text);
  if (["text", "file", "choice", "entity"].includes(kind)) return /^".*"$/.test(text) ? text.slice(1, -1) : text;
  for (const json of [text, `[${text}]`]) {
    try {
      return JSON.parse(json);
    } catch {
      continue;
    }
  }
  return kind === "data" && Array.isArray(initial) ? text.split(",") : text;
}

function applyCorrections(engine: LevelHost, corrections: Corrections): Promise<void> {
  const settings = Object.entries(correctionsBySlot(corrections)).map(([slot, given]) => {
    const [path] = correctionOf(engine.level.slots[slot]?.path ?? "") ?? [];
    if (!path) throw new Error(`--assume corrects the ${slot}, and ${engine.level.title} has no slot for that.`);
    return [path, given];
  });
  return engine.apply(Object.fromEntries(settings));
}

async function press(engine: LevelHost, name: string): Promise<void> {
  const { level } = engine;
  const key = name === "Space" ? " " : name;
  if (!bindingFor(level, key)) {
    const known = Object.keys(level.keys).map((each) => (each === " " ? "Space" : each));
    throw new Error(`--keys: Unknown key "${name}". ${level.title} has ${known.join(" ") || "none"}.`);
  }
  await engine.press(key);
}

function offerDownload(cause: unknown): never {
  if (!(cause instanceof RouteOffTerrain || cause instanceof SubjectOffTerrain)) throw cause;
  const offer = `Or give --download and no terrain file, to get heights from ${hostOf(PUBLIC_TERRAIN)}, which then learns where that is.`;
  throw new Error(`${cause.message} ${offer}`, { cause });
}

const chooseSubject = async (engine: LevelHost, subject: NonNullable<Launch["subject"]>) =>
  engine.apply(subjectSettings(engine.world, subject));

export async function launch(engine: LevelHost, options: LoadOptions = {}): Promise<void> {
  const routes: Routes = {
    addressOf: (route) => launchUrl(route).href,
    bytesOf: ({ name, route }) => fetchBytes(launchUrl(route), fileNameOf(name), {}),
  };
  await openLaunch(engine, await fetchLaunch(), routes, options);
}

export async function openLaunch(engine: LevelHost, request: Launch, routes: Routes, options: LoadOptions = {}) {
  const { level: given, corrections, keys, settings } = request;
  const read = async (file: ServedFile) => ({ name: file.name, slot: file.slot, bytes: await routes.bytesOf(file) });
  const [files, named] = await Promise.all([request.files, request.named].map((list) => Promise.all(list.map(read))));
  const level = given && ("id" in given ? given.id : routes.addressOf(given.route));

  if (files.length > 0) await openFiles(engine, files, { ...options, level, corrections }).catch(offerDownload);
  else if (level) await engine.load(level, options);
  if (files.length === 0 && corrections) await applyCorrections(engine, corrections);
  if (request.attribution) await setAttribution(engine, request.attribution);
  const style = flightOf(engine.world)?.style;
  for (const key of keys) await press(engine, key);
  for (const { name, bytes } of named) engine.world.assets.files.set(name, bytes);
  if (request.subject) await chooseSubject(engine, request.subject).catch(offerDownload);
  const text = textSettings(engine.world, request.text);
  if (Object.keys(text).length > 0) await engine.apply(text);
  const values = Object.entries(settings).map(([path, text]) => {
    try {
      const value = parseValue(engine, path, text);
      assignment(engine.world, path, value);
      return [path, value];
    } catch (cause) {
      throw new Error(`--set ${path}: ${(cause as Error).message}`, { cause });
    }
  });
  if (values.length > 0) await engine.apply(Object.fromEntries(values));
  if (flightOf(engine.world)?.style !== style || request.subject) restorePlannedFlight(engine);
}
