// Where a model's joints are, and the entities that ride on them.

import { vec3 } from "gl-matrix";
import { Animator } from "../components/animator.ts";
import { Attachment } from "../components/attachment.ts";
import { Transform } from "../components/transform.ts";
import { trackChanges } from "../core/changes.ts";
import type { Component } from "../core/component.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { mix } from "../core/interpolate.ts";
import type { Entity } from "../core/store.ts";
import { unknownName, ValidationError } from "../core/validation.ts";
import type { World } from "../core/world.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { geometryOf } from "../scene/geometry.ts";
import { currentWorldMatrix, MATRIX_FLOATS, worldMatrices } from "../scene/transform.ts";
import { evaluate } from "./playback.ts";

const MAX_LISTED_JOINTS = 100;

const inEntity = ({ scale, offset }: Geometry, point: ArrayLike<number>) =>
  toVec3(scale.map((factor, axis) => point[axis] * factor + offset[axis]));

/** The joint's matrix in its entity's space. Its scale is left out, since rigs are often in other units than the mesh. */
function jointMatrix(world: World, entity: Entity, geometry: Geometry | undefined, joint: string): Float32Array {
  const model = geometry?.kind === "mesh" ? geometry.mesh.model : undefined;
  const node = model?.nodes.findIndex(({ name }) => name === joint) ?? -1;
  if (!geometry || !model) throw new ValidationError(`"${world.nameOf(entity)}" has no model with joints.`);
  if (node < 0) {
    const names = model.nodes.map(({ name }) => name).filter(Boolean);
    const listed = names.slice(0, MAX_LISTED_JOINTS).join(", ") + (names.length > MAX_LISTED_JOINTS ? ", ..." : ".");
    throw new ValidationError(
      unknownName("joint", joint, names) + (names.length > 0 ? ` The model has: ${listed}` : ""),
    );
  }
  const { matrices } = evaluate(model, world.get(entity, Animator), world.clock.time);
  const m = matrices.slice((node + 1) * MATRIX_FLOATS, (node + 2) * MATRIX_FLOATS);
  const position = inEntity(geometry, [m[3], m[7], m[11]]);
  for (let axis = 0; axis < 3; axis++) {
    const length = Math.hypot(m[axis], m[4 + axis], m[8 + axis]) || 1;
    for (let row = 0; row < MATRIX_FLOATS; row += 4) m[row + axis] /= length;
    m[4 * axis + 3] = position[axis];
  }
  return m;
}

/** Where a joint or node of an entity's model is in the world, now. */
export function jointPosition(world: World, entity: Entity, joint: string): Vec3 {
  const m = jointMatrix(world, entity, geometryOf(world, entity), joint);
  return toVec3(vec3.transformMat4([], [m[3], m[7], m[11]], currentWorldMatrix(world, entity)));
}

function socketOf(world: World, entity: Entity): Float32Array | undefined {
  const { joint, anchor } = world.get(entity, Attachment);
  const parent = world.parents[entity];
  const geometry = geometryOf(world, parent);
  if (!geometry || (!joint && anchor === "origin")) return undefined;
  if (joint) return jointMatrix(world, parent, geometry, joint);
  const { min, max } = geometry;
  const middle = mix(min, max, 0.5);
  const [x, y, z] = inEntity(geometry, middle.with(1, (anchor === "top" ? max : min)[1]));
  return Float32Array.of(1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z);
}

/** The message that each component's values last got. */
const reported = new WeakMap<object, string>();

/** A name that the model lacks fails the load or the edit that brought it. From a rule or a track, it is reported once. */
export function reportOnce(world: World, entity: Entity, type: Component, cause: unknown): void {
  const [values, { message }] = [world.get(entity, type), cause as Error];
  if (reported.get(values) !== message)
    world.assets.onError(new Error(`${world.nameOf(entity)}: ${message}`, { cause }));
  reported.set(values, message);
}

const changedAttachments = trackChanges(Attachment);

export function attachmentSystem(world: World): void {
  const { sockets } = worldMatrices(world);
  for (const entity of changedAttachments(world).take())
    if (sockets.delete(entity) && world.exists(entity)) world.touch(entity, Transform);
  for (const entity of world.query(Attachment)) {
    const before = sockets.get(entity);
    let socket;
    try {
      socket = socketOf(world, entity);
    } catch (error) {
      reportOnce(world, entity, Attachment, error);
    }
    if (socket ? socket.every((value, i) => value === before?.[i]) : !before) continue;
    if (socket) sockets.set(entity, socket);
    else sockets.delete(entity);
    world.touch(entity, Transform);
  }
}
