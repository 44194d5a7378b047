// Plays Animators, then the reel above them. Both are functions of time alone, so any frame can be drawn in any order.

import { Animator } from "../components/animator.ts";
import { trackChanges } from "../core/changes.ts";
import { isMuted } from "../core/edits.ts";
import { isOrphan, type Property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { bindTrack, type Channel } from "../animation/channel.ts";
import { playingReel } from "../animation/reel.ts";

interface Player {
  channels: Channel[];
  offset: number;
}

const changedAnimators = trackChanges(Animator);
const playersOf = perWorld(() => new Map<Entity, Player>());

function rebindChanged(world: World): void {
  const players = playersOf(world);
  for (const entity of changedAnimators(world).take()) {
    const { tracks, period, offset, enabled } = world.get(entity, Animator);
    players.delete(entity);
    if (!enabled || tracks.length === 0) continue;
    // A track may be for another entity, which may be gone by now.
    const living = tracks.filter(({ path }) => !isOrphan(world, path));
    players.set(entity, { channels: living.map((track) => bindTrack(world, track, period, entity)), offset });
  }
}

function play(world: World, channels: readonly Channel[], time: number, relative: boolean, inReel: boolean): void {
  for (const channel of channels) {
    if (channel.relative !== relative || isMuted(world, channel.target, inReel)) continue;
    const value = channel.valueAt(time);
    if (value !== undefined) channel.target.write(value);
  }
}

/** The scene's time at a moment of the showing reel: the same, unless the reel has a track for it. */
export function sceneTimeAt(world: World, time: number): number {
  const track = playingReel(world)?.channels.find(({ target }) => target.entity === NO_ENTITY && target.key === "time");
  return (track?.valueAt(time) as number | undefined) ?? time;
}

/** Runs before game rules. */
export function reelClockSystem(world: World): void {
  const reel = playingReel(world);
  if (reel) world.clock.time = sceneTimeAt(world, reel.time);
}

function playAll(world: World, withReel: boolean): void {
  if (changedAnimators(world).count > 0) rebindChanged(world);
  const reel = playingReel(world);
  for (const relative of [false, true]) {
    for (const { channels, offset } of playersOf(world).values())
      play(world, channels, world.clock.time + offset, relative, !!reel);
    // In both rounds: it may move a terrain, and it must then overrule an Animator's track that is relative to one.
    if (reel && withReel) play(world, reel.channels, reel.time, false, true);
  }
  if (reel && withReel) play(world, reel.channels, reel.time, true, true);
}

export const animationSystem = (world: World): void => playAll(world, true);

/** Without the reel, whose time moves by frames: what the rules see at each step. */
export const animatorSystem = (world: World): void => playAll(world, false);

/** Whether some Animator has a change to come. */
export function isAnimating(world: World): boolean {
  for (const { channels, offset } of playersOf(world).values())
    if (channels.some(({ target, ends }) => world.clock.time + offset < ends && !isMuted(world, target, false)))
      return true;
  return false;
}

/** What a property would be at another scene time, if only its own Animator track played, with or without edits. */
export function animatedValue(world: World, target: Property, time: number, unedited = false): unknown {
  for (const { channels, offset } of playersOf(world).values()) {
    const channel = channels.find((other) => target.overlaps.includes(other.target.path));
    if (!channel || (!unedited && isMuted(world, channel.target, false))) continue;
    const value = channel.valueAt(time + offset);
    const element = channel.target.overlaps.indexOf(target.path) - 1;
    return element >= 0 && Array.isArray(value) ? value[element] : value;
  }
  return unedited ? target.original : target.read();
}
