// Gives a level that version 0.1 saved the entities that take a route, music and text. They show nothing until used.

import { applyEdits, modify, type JSONPath } from "jsonc-parser";
import * as v from "valibot";
import type { EntityDescription } from "../../level/prefab.ts";
import { looseLevelSchema, type Level } from "../../level/schema.ts";
import { parseJson, type LevelText } from "../../level/text.ts";

type Insertion = [at: JSONPath, value: unknown];

const RELEASED_FLIGHT_SECONDS = 20;
const TEXT_PANEL = {
  label: "Text",
  items: [
    { label: "Title", path: "overlay.Title.text" },
    { label: "Subtitle", path: "overlay.Title.subtitle" },
    { label: "Credit", path: "overlay.Credit.text" },
  ],
};

/** 0.1 always saved the clock, and had no `saveVersion` and none of these components. */
function needsUpgrade(level: Level): boolean {
  const isNewer = (entity: EntityDescription) =>
    ["Route", "Music", "Title", "Credit", "Labels"].some((type) => type in entity) ||
    ["route", "music", "overlay"].includes(entity.name ?? "");
  const { edits, entities, slots } = level;
  const isSaved = !level.saveVersion && "clock.time" in edits && "clock.paused" in edits;
  return isSaved && !slots.route && !slots.music && !(entities as EntityDescription[]).some(isNewer);
}

function insertionsFor(level: Level): Insertion[] {
  const entities = level.entities as EntityDescription[];
  const camera = entities.findIndex((entity) => "Flight" in entity);
  const { name, Flight: flight } = (entities[camera] ?? {}) as { name?: string; Flight?: Record<string, unknown> };
  const terrain = flight?.terrain;
  const routeText = terrain ? { Labels: { terrain }, Profile: {}, Units: {} } : {};
  const always: Insertion[] = [
    [["entities", -1], { name: "music", Music: {} }],
    [["entities", -1], { name: "overlay", Title: {}, Credit: {}, ...routeText }],
    [["slots", "music"], { label: "Music", path: "music.Music.source" }],
    [["panel", -1], TEXT_PANEL],
  ];
  if (!terrain) return always;
  const seconds = (level.edits[`${name}.Flight.seconds`] ?? flight.seconds) || RELEASED_FLIGHT_SECONDS;
  return [
    ...always,
    [["entities", -1], { name: "route", Route: { terrain } }],
    [["entities", camera, "Flight", "route"], "route"],
    [["slots", "route"], { label: "Route", path: "route.Route.source" }],
    // Without it, a route's longer flight would be cut short.
    [["reel", "flightSeconds"], level.reel.flightSeconds ?? seconds],
  ];
}

/** The same file if it needs nothing. Lines stay where they are, since errors cite them. */
export async function upgradeLevel(file: LevelText): Promise<LevelText> {
  const { success, output: level } = v.safeParse(looseLevelSchema, await parseJson(file));
  if (!success || !needsUpgrade(level)) return file;
  const insert = (text: string, [at, value]: Insertion) => applyEdits(text, modify(text, at, value, {}));
  return { ...file, text: insertionsFor(level).reduce(insert, file.text) };
}
