// The user's edits: the layer between the level file and animation. An edit mutes its path's tracks until reset.

import type { Settings } from "./fields.ts";
import { assignment, property, type Property } from "./property.ts";
import { perWorld, type World } from "./world.ts";

interface Edit {
  target: Property;
  value: unknown;
  /** Made by moving a camera by hand. Looking around should not cancel the reel's own camera. */
  steered: boolean;
}

const editsOf = perWorld(() => new Map<string, Edit>());
const reelState = perWorld(() => ({ baseEdits: {} as Settings }));

/** While an edit has the value that it has here, it does not mute the reel. */
export function setBaseEdits(world: World, baseEdits: Settings = {}): void {
  reelState(world).baseEdits = baseEdits;
}

const yieldsToReel = (world: World, { target, value, steered }: Edit) =>
  steered || JSON.stringify(value) === JSON.stringify(reelState(world).baseEdits[target.path]);

/** Writes a value that is already checked, and records it as the user's. */
export function edit(world: World, target: Property, value: unknown, steered = false): void {
  target.write(value);
  world.journal?.edited(target.entity, target.type);
  const edits = editsOf(world);
  // Kept in the order made, so that replaying them gives the same result where they overlap.
  edits.delete(target.path);
  edits.set(target.path, { target, value: target.read(), steered });
}

/** Checks every setting, then makes them all. */
export function editAll(world: World, settings: Settings): void {
  const assignments = Object.entries(settings).map(([path, value]) => assignment(world, path, value));
  for (const [target, value] of assignments) edit(world, target, value);
}

export function isMuted(world: World, target: Property, inReel: boolean): boolean {
  const edits = editsOf(world);
  if (edits.size === 0) return false;
  for (const path of target.overlaps) {
    const found = edits.get(path);
    if (found?.target.alive() && !(inReel && yieldsToReel(world, found))) return true;
  }
  return false;
}

/** Returns a path, or with none every edited path, to the level file's value. */
export function resetEdits(world: World, path?: string): void {
  const edits = editsOf(world);
  for (const overlap of path === undefined ? edits.keys() : property(world, path).overlaps) {
    const target = edits.get(overlap)?.target;
    target?.write(target.original);
    if (target) world.journal?.edited(target.entity, target.type);
    edits.delete(overlap);
  }
  // Tracks may have been unmuted, even if no value changed.
  world.wake();
}

export const editedProperties = (world: World): Property[] => [...editsOf(world).values()].map(({ target }) => target);

/** The edits as a level file or a link stores them. */
export function editedSettings(world: World): Record<string, unknown> {
  const living = [...editsOf(world)].filter(([, { target }]) => target.alive());
  return Object.fromEntries(living.map(([path, { value }]) => [path, value]));
}

/** Writes again the edits that a reel's tracks may have written over. A game's steps may have changed the rest. */
export function reapplyEditsUnderReel(world: World, tracked: readonly Property[]): void {
  for (const each of editsOf(world).values())
    if (yieldsToReel(world, each) || tracked.some(({ path }) => each.target.overlaps.includes(path)))
      each.target.write(each.value);
}

/** Writes the edits again, after a higher layer has let go. */
export function reapplyEdits(world: World): void {
  for (const { target, value } of editsOf(world).values()) target.write(value);
}
