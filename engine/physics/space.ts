// The Rapier world of a run, with the records that tie it to entities. A checkpoint saves and restores both.

import * as rapier from "@dimforge/rapier3d-deterministic-compat";
import type { vec3 } from "gl-matrix";
import type { Entity } from "../core/store.ts";
import type { Ground } from "../terrain/ground.ts";
import { perRun } from "../timestep/state.ts";
import type { Pose } from "./pose.ts";

/** One rigid group of Colliders. Records are replaced, never changed, except for `synced`. */
export interface BodyRecord {
  readonly entity: Entity;
  readonly kind: "fixed" | "kinematic" | "dynamic" | "character";
  /** Rapier's handle. Fixed colliders need no body. */
  readonly handle?: number;
  readonly colliders: readonly number[];
  /** The entities whose Colliders it is made of. */
  readonly parts: readonly Entity[];
  /** Everything that its shape and mass were made from. */
  readonly inputs: readonly unknown[];
  /** How far it extends from its origin. */
  readonly reach: number;
  /** Where a fixed or kinematic body was last put. */
  readonly pose: Pose;
  /** The position, rotation, scale and two velocities that Rapier agrees with. */
  readonly synced: number[];
}

export interface TerrainRecord {
  readonly ground: Ground;
  readonly friction: number;
  readonly bounce: number;
  /** The collider of each tile that has been made, by the tile's number. */
  readonly tiles: Map<number, number>;
}

export interface CharacterRecord {
  /** What it stands on, and the point under its feet in that entity's space and in the world's. */
  support?: { entity: Entity; local: vec3; position: vec3 };
  /** The velocity of what it last stood on, which it keeps in the air. */
  drift: vec3;
  touching: Entity[];
}

/** Two entities that began to touch. */
export interface Impact {
  entities: [Entity, Entity];
  speed: number;
  /** The colliders to ask for the point and the normal, unless those are known. */
  contact: { colliders: [number, number] } | { position: vec3; normal: vec3 };
}

export interface Space {
  simulation: rapier.World;
  bodies: Map<Entity, BodyRecord>;
  terrains: Map<Entity, TerrainRecord>;
  characters: Map<Entity, CharacterRecord>;
  /** The entity of each collider and of each moving body, by handle, and the body that each part belongs to. */
  byCollider: Map<number, Entity>;
  byBody: Map<number, BodyRecord>;
  owners: Map<Entity, Entity>;
  /** Those of the last step. */
  impacts: Impact[];
  /** For each entity on a terrain, the tiles that it touches. */
  tilesTouched: Map<Entity, number[]>;
  /** Set until the records have been compared with every entity. */
  unchecked: boolean;
}

export function createSpace(): Space {
  return {
    simulation: new rapier.World({ x: 0, y: 0, z: 0 }),
    bodies: new Map(),
    terrains: new Map(),
    characters: new Map(),
    byCollider: new Map(),
    byBody: new Map(),
    owners: new Map(),
    impacts: [],
    tilesTouched: new Map(),
    unchecked: true,
  };
}

type Records = Omit<Space, "simulation">;

function copyRecords({ bodies, terrains, characters, byCollider, owners, impacts, tilesTouched }: Records): Records {
  const copies = [...bodies.values()].map((body) =>
    body.kind === "fixed" ? body : { ...body, synced: [...body.synced] },
  );
  return {
    bodies: new Map(copies.map((body) => [body.entity, body])),
    byBody: new Map(copies.flatMap((body) => (body.handle === undefined ? [] : [[body.handle, body]]))),
    terrains: new Map([...terrains].map(([entity, each]) => [entity, { ...each, tiles: new Map(each.tiles) }])),
    ...structuredClone({ characters, byCollider, owners, impacts, tilesTouched }),
    unchecked: true,
  };
}

/** A rough size of the records of one body. */
const RECORD_BYTES = 400;

export const runOf = perRun<{ space?: Space }>(() => ({}), {
  save({ space }) {
    if (!space) return { bytes: 0, restore: () => ({}) };
    const [snapshot, records] = [space.simulation.takeSnapshot(), copyRecords(space)];
    return {
      bytes: snapshot.length + RECORD_BYTES * records.bodies.size,
      restore: () => ({ space: { simulation: rapier.World.restoreSnapshot(snapshot), ...copyRecords(records) } }),
    };
  },
  dispose: ({ space }) => space?.simulation.free(),
});

/** Rapier's own `step` then walks every collider in JavaScript, to find those of soft bodies. We have none. */
export function stepSimulation(simulation: rapier.World, seconds: number, events: rapier.EventQueue): void {
  const { gravity, integrationParameters, islands, broadPhase, narrowPhase, bodies, colliders } = simulation;
  const { softBodies, impulseJoints, multibodyJoints, ccdSolver } = simulation;
  simulation.timestep = seconds;
  // prettier-ignore
  simulation.physicsPipeline.step(gravity, integrationParameters, islands, broadPhase, narrowPhase, bodies, colliders,
    softBodies, impulseJoints, multibodyJoints, ccdSolver, events);
}

/** Rapier's interaction groups: what a collider is, and in the low half what it meets. */
const [SCENERY, DYNAMIC, CHARACTER, ALL] = [1, 2, 4, 0xffff];
export const GROUPS = {
  fixed: (SCENERY << 16) | ALL,
  kinematic: (SCENERY << 16) | ALL,
  dynamic: (DYNAMIC << 16) | ALL,
  // The controller keeps a character out of everything. Its body is only there for loose things to bounce off.
  character: (CHARACTER << 16) | DYNAMIC,
};

export function withSurface(description: rapier.ColliderDesc, surface: { friction: number; bounce: number }) {
  // Ice is slippery and a ball bounces, whatever they meet.
  return description
    .setFriction(surface.friction)
    .setFrictionCombineRule(rapier.CoefficientCombineRule.Min)
    .setRestitution(surface.bounce)
    .setRestitutionCombineRule(rapier.CoefficientCombineRule.Max);
}
