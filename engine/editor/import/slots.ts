// The settings that put planned files into a level's slots, and that clear what belonged to the files before them.

import { fileNameOf } from "../../core/assets.ts";
import type { Settings } from "../../core/fields.ts";
import type { Corrections } from "../../formats/types.ts";
import type { Level, Slot } from "../../level/schema.ts";
import type { SlotPlan } from "./plan.ts";

/** The level that takes the files. */
export interface TargetLevel extends Pick<Level, "title" | "slots"> {
  /** The value at a path in the level's file, and as it stands. */
  own(this: void, path: string): unknown;
  now(this: void, path: string): unknown;
}

/** Each slot has a folder of its own, so that its file and companions are freed together. */
export const slotAddress = (folder: string, slot: string, file: string): string => `${folder}${slot}/${file}`;

/** How a level gets a slot that it lacks. */
const REMEDIES: Record<string, string | undefined> = {
  music: 'Add { "name": "music", "Music": {} } to its entities, and a slot "music" whose path is music.Music.source.',
  route: 'Open the route with an elevation file alone, or give the level a Route and a slot "route" for its source.',
};

const DRAPE_SLOTS = ["texture", "colours"];

/** For a field that names a file: the field that corrects that file, and the value that it is reset to for a new one. */
const CORRECTION_FIELDS: Record<string, [field: string, neutral: unknown] | undefined> = {
  "Mesh.source": ["Mesh.assume", {}],
  "Material.texture": ["Material.assume", {}],
  "Music.source": ["Music.start", 0],
  "Sky.pictures": ["Sky.upsideDown", false],
};

/** The path that holds corrections to the file at `path`, with its value for none. */
export function correctionOf(path: string): [path: string, neutral: unknown] | undefined {
  const entity = path.split(".", 1)[0];
  const found = CORRECTION_FIELDS[path.slice(entity.length + 1)];
  return found && [`${entity}.${found[0]}`, found[1]];
}

const DRAPE_CORRECTIONS = ["bands", "stretch", "fit"];

/** Corrections by the slot that they are for. A coordinate system is the drape's only when no heights come with it. */
export function correctionsBySlot(
  corrections: Corrections = {},
  withHeights = true,
): Record<string, Corrections | undefined> {
  const bySlot: Record<string, Corrections> = {};
  for (const [key, value] of Object.entries(corrections)) {
    const slot = DRAPE_CORRECTIONS.includes(key) || (key === "crs" && !withHeights) ? "texture" : "heights";
    bySlot[slot] = { ...bySlot[slot], [key]: value };
  }
  return bySlot;
}

/** Adds corrections to those of the files that are in the slots already. */
export function correctSlots({ slots, now }: TargetLevel, corrections?: Corrections, withHeights = true): Settings {
  const settings = Object.entries(correctionsBySlot(corrections, withHeights)).flatMap(([slot, given]) => {
    const [path] = correctionOf(slots[slot]?.path ?? "") ?? [];
    return path ? [[path, { ...(now(path) as Corrections), ...given }]] : [];
  });
  return Object.fromEntries(settings);
}

function withoutDrape({ path, set = {} }: Slot, { own, now }: TargetLevel): Settings {
  const shows = (read: TargetLevel["now"]) =>
    !!read(path) && Object.entries(set).every(([key, value]) => JSON.stringify(read(key)) === JSON.stringify(value));
  const restored = Object.fromEntries(Object.keys(shows(now) ? set : {}).map((key) => [key, own(key)]));
  // A drape that the level shows by default belongs to the level's own terrain, so it is cleared.
  return { ...restored, [path]: shows(own) ? "" : own(path) };
}

/** `folder` begins the address of each file. */
export function fillSlots(plan: SlotPlan, target: TargetLevel, folder: string, corrections?: Corrections): Settings {
  const settings: Record<string, unknown> = {};
  for (const [name, files] of Object.entries(plan.slots)) {
    if (Object.hasOwn(target.slots, name)) continue;
    const names = Object.keys(target.slots);
    const advice = names.length > 0 ? `Its slots are ${names.join(", ")}.` : "It takes no files.";
    const remedy = REMEDIES[name] ? ` ${REMEDIES[name]}` : "";
    throw new Error(`${fileNameOf(files[0])}: ${target.title} has no "${name}" slot. ${advice}${remedy}`);
  }

  const [heights] = plan.slots.heights ?? [];
  const withHeights = !!heights || !plan.slots.texture;
  Object.assign(settings, correctSlots(target, corrections, withHeights));
  const namesOf = (files: unknown) => String(([files].flat() as string[]).map(fileNameOf));
  const isSameFile = heights && namesOf(plan.slots.heights) === namesOf(target.now(target.slots.heights.path));
  if (heights && !isSameFile && !plan.sameGround) {
    for (const name of DRAPE_SLOTS)
      if (target.slots[name]) Object.assign(settings, withoutDrape(target.slots[name], target));
  }

  for (const [name, files] of Object.entries(plan.slots)) {
    const { path, set = {} } = target.slots[name];
    const addresses = files.map((file) => slotAddress(folder, name, file));
    const correction = correctionOf(path);
    if (correction) settings[correction[0]] = correctionsBySlot(corrections, withHeights)[name] ?? correction[1];
    // A value that is already set is skipped, since an edit would mute the reel's track for it.
    const needed = Object.entries(set).filter(([key, value]) => key in settings || target.now(key) !== value);
    Object.assign(settings, Object.fromEntries(needed), {
      [path]: name === "sky" || addresses.length > 1 ? addresses : addresses[0],
    });
  }
  return settings;
}
