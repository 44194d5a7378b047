// Swept tests of each Body against each Trigger after every step, so that fast bodies cannot tunnel through.

import { mat4, vec3 } from "gl-matrix";
import { Body } from "../components/body.ts";
import { Trigger } from "../components/trigger.ts";
import type { Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { MATRIX_FLOATS, worldMatrices, worldMatrix, worldPosition } from "../scene/transform.ts";
import { wasTeleported } from "../timestep/interpolation.ts";
import { perRun } from "../timestep/state.ts";

export interface Contact {
  trigger: Entity;
  body: Entity;
  /** When it happened within its step, from 0 to 1. */
  share: number;
}

interface BodyState {
  position: Vec3;
  /** The triggers that it is inside, by birth number, since ids are reused. */
  inside: Set<number>;
}

const stateOf = perRun(() => ({
  /** Keyed by birth number, as of the last step. */
  bodies: new Map<number, BodyState>(),
  centres: new Map<number, Vec3>(),
  entered: [] as Contact[],
  exited: [] as Contact[],
}));

/** The Bodies that entered a Trigger in the last step, earliest first. */
export const entered = (world: World): readonly Contact[] => stateOf(world).entered;
/** The Bodies that left a Trigger in the last step, earliest first. */
export const exited = (world: World): readonly Contact[] => stateOf(world).exited;

/** A point is inside a unit shape if its distance from the centre is at most 1 within each group of axes. */
const AXES = { sphere: [[0, 1, 2]], box: [[0], [1], [2]], cylinder: [[0, 2], [1]] };

/** The interval of the segment from `from` to `to`, within 0 to 1, that lies in the unit shape. */
function overlap(groups: number[][], from: number[], to: number[]): [number, number] | undefined {
  let [first, last] = [0, 1];
  for (const axes of groups) {
    let [a, b, c] = [0, 0, -1];
    for (const axis of axes) {
      const along = to[axis] - from[axis];
      [a, b, c] = [a + along * along, b + along * from[axis], c + from[axis] * from[axis]];
    }
    if (a === 0 ? c > 0 : b * b < a * c) return undefined;
    if (a === 0) continue;
    const root = Math.sqrt(b * b - a * c);
    [first, last] = [Math.max(first, (-b - root) / a), Math.min(last, (-b + root) / a)];
  }
  return first <= last ? [first, last] : undefined;
}

function sweep(world: World, trigger: Entity, from: vec3, to: vec3, radius: number): [number, number] | undefined {
  const { shape, size } = world.get(trigger, Trigger);
  const matrix = worldMatrix(world, trigger);
  const inverse = mat4.invert([], matrix);
  if (!inverse) return undefined;
  const scale = mat4.getScaling([], matrix);
  const toUnit = (point: vec3) =>
    Array.from(vec3.transformMat4([], point, inverse), (at, axis) => at / (size[axis] / 2 + radius / scale[axis]));
  return overlap(AXES[shape], toUnit(from), toUnit(to));
}

/** The radius of a bounding sphere around the trigger. */
function boundingRadius(world: World, trigger: Entity): number {
  const { matrices: m } = worldMatrices(world);
  const { size } = world.get(trigger, Trigger);
  let range = 0;
  for (let axis = 0, at = trigger * MATRIX_FLOATS; axis < 3; axis++, at++)
    range += (size[axis] / 2) * Math.sqrt(m[at] ** 2 + m[at + 4] ** 2 + m[at + 8] ** 2);
  return range;
}

export function triggerSystem(world: World): void {
  const state = stateOf(world);
  const { births } = world;
  const bodies = world.query(Body).map((body) => {
    const position = worldPosition(world, body);
    const { position: last = position, inside = new Set<number>() } = state.bodies.get(births[body]) ?? {};
    const from = wasTeleported(world, body) ? position : last;
    const { radius } = world.get(body, Body);
    return { body, position, from, inside, radius, range: vec3.distance(from, position) + 2 * radius };
  });
  const centres = new Map<number, Vec3>();
  const [entries, exits]: Contact[][] = [[], []];

  for (const trigger of bodies.length > 0 ? world.query(Trigger) : []) {
    const centre = worldPosition(world, trigger);
    const last = wasTeleported(world, trigger) ? centre : (state.centres.get(births[trigger]) ?? centre);
    const triggerRange = boundingRadius(world, trigger) + vec3.distance(last, centre);
    centres.set(births[trigger], centre);
    for (const { body, position, from, inside, radius, range } of bodies) {
      const near = body !== trigger && vec3.distance(position, centre) <= triggerRange + range;
      // Work in the trigger's frame, by shifting the body's start by the trigger's own movement.
      const span = near && sweep(world, trigger, vec3.add([], from, vec3.sub([], centre, last)), [...position], radius);
      const wasInside = inside.delete(births[trigger]);
      if (span && !wasInside) entries.push({ trigger, body, share: span[0] });
      if (span && span[1] === 1) inside.add(births[trigger]);
      else if (span || wasInside) exits.push({ trigger, body, share: span ? span[1] : 0 });
    }
  }
  state.bodies = new Map(bodies.map((each) => [births[each.body], each]));
  state.centres = centres;
  [state.entered, state.exited] = [entries, exits].map((contacts) => contacts.sort((a, b) => a.share - b.share));
}
