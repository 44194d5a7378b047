// Aims cameras, and computes each one's view and projection.

import { mat4, vec3 } from "gl-matrix";
import { Camera } from "../components/camera.ts";
import { Transform } from "../components/transform.ts";
import { facing, RADIANS } from "../core/angles.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Rect } from "../gl/render-target.ts";
import { batchesOf } from "./batching.ts";
import { worldMatrix } from "./transform.ts";

export interface View {
  viewport: Rect;
  perspective: boolean;
  eye: Vec3;
  right: Vec3;
  up: Vec3;
  back: Vec3;
  /** Half the width and height of the view at a distance of 1. */
  spread: [number, number];
  /** How far away the target is. An orthographic view has the size of a perspective one there. */
  focus: number;
  viewProjection: mat4;
  /** Left, right, bottom and top frustum planes as (a, b, c, d), with unit normals facing in. Near and far cull nothing. */
  planes: Float64Array;
}

/** Beyond this ratio of far to near, a 24-bit depth buffer flickers. */
const DEPTH_RATIO = 30_000;

/** Turns each camera toward its target. */
export function cameraSystem(world: World): void {
  for (const entity of world.query(Camera)) {
    const { aim, target } = world.get(entity, Camera);
    if (aim !== "target") continue;
    const { position, rotation } = world.get(entity, Transform);
    const [x, y, z] = vec3.subtract([], target, position);
    world.set(entity, Transform, { rotation: [...facing(x, y, z), rotation[2]] });
  }
}

/** The cameras that draw, largest viewport first. */
export function activeCameras(world: World): Entity[] {
  const area = (entity: Entity) => world.get(entity, Camera).viewport[2] * world.get(entity, Camera).viewport[3];
  const enabled = world.query(Camera).filter((entity) => world.get(entity, Camera).enabled);
  return enabled.sort((a, b) => area(b) - area(a) || a - b);
}

export function viewportOf(world: World, camera: Entity, width: number, height: number): Rect {
  const [left, bottom, across, tall] = world.get(camera, Camera).viewport;
  const [x, y] = [Math.round(left * width), Math.round(bottom * height)];
  return {
    x,
    y,
    width: Math.max(1, Math.round((left + across) * width) - x),
    height: Math.max(1, Math.round((bottom + tall) * height) - y),
  };
}

function depthRange(world: World, eye: Vec3, back: Vec3): [number, number] {
  let [near, far] = [Infinity, -Infinity];
  for (const { box } of batchesOf(world)) {
    const depth = (eye[0] - box[0]) * back[0] + (eye[1] - box[1]) * back[1] + (eye[2] - box[2]) * back[2];
    // With a margin for guides and for vertices that a custom shader displaces.
    const extent =
      Math.abs(box[3] * back[0]) +
      Math.abs(box[4] * back[1]) +
      Math.abs(box[5] * back[2]) +
      0.15 * Math.hypot(box[3], box[4], box[5]);
    [near, far] = [Math.min(near, depth - extent), Math.max(far, depth + extent)];
  }
  return near < far ? [near, far] : [0, 1];
}

export function viewOf(world: World, camera: Entity, viewport: Rect): View {
  const { projection, fov, target } = world.get(camera, Camera);
  const matrix = worldMatrix(world, camera);
  const column = (at: number) => [matrix[at], matrix[at + 1], matrix[at + 2]] as const;
  // Orthonormalised, so that a scaled parent does not distort the view.
  const eye = column(12);
  const back = toVec3(vec3.normalize([], column(8)));
  const right = toVec3(vec3.normalize([], vec3.cross([], column(4), back)));
  const up = toVec3(vec3.cross([], back, right));

  const slope = Math.tan((fov * RADIANS) / 2) / Math.min(viewport.width, viewport.height);
  const [x, y] = [slope * viewport.width, slope * viewport.height];
  const focus = vec3.distance(eye, vec3.transformMat4([], target, worldMatrix(world, world.parents[camera]))) || 1;
  const [nearest, farthest] = depthRange(world, eye, back);
  const far = Math.max(farthest, focus / 10);
  const near = Math.max(nearest, Math.min(far / DEPTH_RATIO, focus / 20));
  const perspective = projection === "perspective";
  const projectionMatrix = perspective
    ? mat4.frustum([], -x * near, x * near, -y * near, y * near, near, far)
    : mat4.ortho([], -x * focus, x * focus, -y * focus, y * focus, nearest, farthest);
  const viewProjection = mat4.multiply(
    [],
    projectionMatrix,
    mat4.invert([], [...right, 0, ...up, 0, ...back, 0, ...eye, 1]) ?? mat4.create(),
  );

  const planes = new Float64Array(16);
  for (let side = 0; side < 4; side++) {
    const at = 4 * side;
    for (let i = 0; i < 4; i++)
      planes[at + i] = viewProjection[4 * i + 3] + (side & 1 ? -1 : 1) * viewProjection[4 * i + (side >> 1)];
    const length = Math.hypot(planes[at], planes[at + 1], planes[at + 2]);
    for (let i = 0; i < 4; i++) planes[at + i] /= length;
  }
  return { viewport, perspective, eye, right, up, back, spread: [x, y], focus, viewProjection, planes };
}

/** Projects a world point to fractions of the view from its top left, or undefined if it is behind the camera. */
export function projectPoint({ viewProjection: m }: View, [x, y, z]: Vec3): [number, number] | undefined {
  const [across, up, , w] = [0, 1, 2, 3].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
  return w > 0 ? [(1 + across / w) / 2, (1 - up / w) / 2] : undefined;
}
