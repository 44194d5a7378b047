// The ray through the pointer. The camera and the window are not part of a run, so the log holds the ray itself, in
// world space, and only for the steps that ask for it.

import { vec3 } from "gl-matrix";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { perWorld, type World } from "../core/world.ts";
import { gameInputOf, type PointerPlace } from "../input/game-input.ts";
import { inputOf } from "../input/input.ts";
import { activeCameras, viewOf, viewportOf } from "../scene/camera.ts";
import { stepStateOf } from "./state.ts";

export interface Ray {
  origin: Vec3;
  /** Of length 1. */
  direction: Vec3;
}

const CHANNELS = ["x", "y", "z", "dx", "dy", "dz"].map((part) => `@ray.${part}`);
const MIDDLE = { x: 0.5, y: 0.5, width: 1000, height: 1000 };

/** Where the pointer was for the step that is running live, and whether its ray is in the log yet. */
const sampleOf = perWorld(() => ({ place: undefined as PointerPlace | undefined, logged: false }));

const livePlace = (world: World) => (inputOf(world).device === "gamepad" ? undefined : gameInputOf(world).pointer);

export function takeLivePointer(world: World): void {
  Object.assign(sampleOf(world), { place: gameInputOf(world).pressedAt ?? livePlace(world), logged: false });
}

/** The origin and then the direction, through the main camera as it was last drawn. */
function castThrough(world: World, place: PointerPlace | undefined): number[] {
  const [camera] = activeCameras(world);
  if (camera === undefined) return [0, 0, 0, 0, 0, -1];
  const onCanvas = place && "x" in place ? place : undefined;
  const { x, y, width, height } = onCanvas ?? MIDDLE;
  const view = viewOf(world, camera, viewportOf(world, camera, width, height));
  const { viewport, eye, right, up, back, spread } = view;
  const forward = vec3.negate([], back);
  const offset = [0, 0, 0];
  if (onCanvas) {
    vec3.scaleAndAdd(offset, offset, right, spread[0] * ((2 * (x * width - viewport.x)) / viewport.width - 1));
    vec3.scaleAndAdd(offset, offset, up, spread[1] * ((2 * ((1 - y) * height - viewport.y)) / viewport.height - 1));
  }
  const toTarget = place && "target" in place ? vec3.subtract([], place.target, eye) : undefined;
  if (view.perspective) return [...eye, ...vec3.normalize([], toTarget ?? vec3.add([], forward, offset))];
  const across = toTarget
    ? vec3.scaleAndAdd([], toTarget, back, -vec3.dot(toTarget, back))
    : vec3.scale([], offset, view.focus);
  return [...vec3.add([], eye, across), ...forward];
}

function rayFrom(parts: number[]): Ray {
  const direction = parts.slice(3);
  // Steps that a seek skipped have no ray in the log.
  return {
    origin: toVec3(parts),
    direction: direction.some(Boolean) ? toVec3(vec3.normalize([], direction)) : [0, 0, -1],
  };
}

/**
 * The ray from the camera through the pointer, or through the middle of the view under mouse look or with a gamepad.
 * In a step it is logged, and replays exactly. In a `frame` it follows the live pointer.
 */
export function pointerRay(world: World): Ray {
  const { log, steps, stepping, replaying } = stepStateOf(world);
  if (!stepping) return rayFrom(castThrough(world, livePlace(world)));
  const sample = sampleOf(world);
  if (!replaying && !sample.logged) {
    // Rounding keeps the log short.
    castThrough(world, sample.place).forEach((value, i) =>
      log.record(CHANNELS[i], steps - 1, Number(i < 3 ? value.toPrecision(7) : value.toFixed(5)) + 0),
    );
    sample.logged = true;
  }
  return rayFrom(CHANNELS.map((channel) => log.read(channel, steps - 1)));
}
