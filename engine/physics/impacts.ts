// Contacts between entities: those that began in the last step, and those that hold now.

import type { EventQueue, TempContactManifold } from "@dimforge/rapier3d-deterministic-compat";
import { vec3 } from "gl-matrix";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { fromXyz, rotate } from "./pose.ts";
import type { Impact, Space } from "./space.ts";
import { velocityBefore } from "./sync.ts";

export interface Collision {
  entity: Entity;
  other: Entity;
  position: Vec3;
  /** Points from `other` toward `entity`. */
  normal: Vec3;
  /** How fast one was moving relative to the other. */
  speed: number;
}

/** A body that is made of several Colliders collides as one entity. */
export function entityOf(space: Space, collider: number): Entity | undefined {
  const part = space.byCollider.get(collider);
  return part && (space.owners.get(part) ?? part);
}

/** Follows a contact with one tile of a terrain, and returns whether it is the entity's only one. */
function isOnlyTile(space: Space, entity: Entity, tile: number, began: boolean): boolean {
  const terrain = space.byCollider.get(tile);
  const others = (space.tilesTouched.get(entity) ?? []).filter((each) => each !== tile && space.byCollider.has(each));
  space.tilesTouched.set(entity, began ? [...others, tile] : others);
  return !others.some((each) => space.byCollider.get(each) === terrain);
}

/** Call it after a step, and before the new velocities are written. */
export function collectImpacts(space: Space, events: EventQueue): void {
  space.impacts = [];
  const ended: [Entity, number][] = [];
  events.drainCollisionEvents((first, second, began) => {
    const [a, b] = [entityOf(space, first), entityOf(space, second)];
    if (a === undefined || b === undefined) return;
    if (space.terrains.has(a) || space.terrains.has(b)) {
      const [entity, tile] = space.terrains.has(a) ? [b, first] : [a, second];
      // Ends come last, so that rolling from one tile to the next is not a new contact.
      if (!began) ended.push([entity, tile]);
      else if (!isOnlyTile(space, entity, tile, true)) return;
    }
    if (!began || space.characters.get(a)?.touching.includes(b) || space.characters.get(b)?.touching.includes(a))
      return;
    const speed = vec3.distance(velocityBefore(space.bodies.get(a)), velocityBefore(space.bodies.get(b)));
    space.impacts.push({ entities: [a, b], speed, contact: { colliders: [first, second] } });
  });
  for (const [entity, tile] of ended) isOnlyTile(space, entity, tile, false);
}

/** The point of an impact, and the normal toward its first entity. Few are asked for, so they are found late. */
function locate(space: Space, { entities, contact }: Impact): Record<"position" | "normal", Readonly<vec3>> {
  if ("position" in contact) return contact;
  const { simulation, bodies } = space;
  const [first, second] = contact.colliders.map((handle) => simulation.getCollider(handle));
  const dynamic = bodies.get(entities[0])?.kind === "dynamic" ? first : second;
  const found = { position: fromXyz(dynamic.translation()), normal: toVec3([0, 1, 0]) };
  let nearest = Infinity;
  simulation.contactPair(first, second, (manifold, flipped) => {
    for (let i = 0; i < manifold.numContacts(); i++) {
      if (manifold.contactDist(i) >= nearest) continue;
      nearest = manifold.contactDist(i);
      // The point is taken on whichever is not dynamic, since a body may have bounced away within the step.
      const still = dynamic === first ? second : first;
      const local = (still === first) === flipped ? manifold.localContactPoint2(i) : manifold.localContactPoint1(i);
      const offset = rotate(local!, still.rotation());
      found.position = toVec3(vec3.add(offset, offset, fromXyz(still.translation())));
      found.normal = toVec3(vec3.scale([], fromXyz(manifold.normal()), flipped ? 1 : -1));
    }
  });
  return found;
}

export function collisionsIn(space: Space, only?: Entity): Collision[] {
  const impacts = space.impacts.filter(({ entities }) => only === undefined || entities.includes(only));
  return impacts.map((impact) => {
    const isSwapped = impact.entities[1] === only;
    const [entity, other] = isSwapped ? impact.entities.toReversed() : impact.entities;
    const { position, normal } = locate(space, impact);
    const toward = toVec3(vec3.scale([], normal, isSwapped ? -1 : 1));
    return { entity, other, speed: impact.speed, position: toVec3(position), normal: toward };
  });
}

/** Rapier lists contacts up to this far apart. */
const CONTACT_GAP = 0.005;

function isTouching(manifold: TempContactManifold): boolean {
  for (let i = 0; i < manifold.numContacts(); i++) if (manifold.contactDist(i) < CONTACT_GAP) return true;
  return false;
}

export function touchingIn(space: Space, entity: Entity): Entity[] {
  const { simulation, characters } = space;
  const found = new Set(characters.get(entity)?.touching);
  for (const [character, { touching }] of characters) if (touching.includes(entity)) found.add(character);
  for (const handle of space.bodies.get(entity)?.colliders ?? space.terrains.get(entity)?.tiles.values() ?? []) {
    const own = simulation.getCollider(handle);
    const near: (typeof own)[] = [];
    simulation.contactPairsWith(own, (other) => near.push(other));
    for (const other of near) {
      const keep = (manifold: TempContactManifold) => isTouching(manifold) && found.add(entityOf(space, other.handle)!);
      simulation.contactPair(own, other, keep);
    }
  }
  return [...found];
}
