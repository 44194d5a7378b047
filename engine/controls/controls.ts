// Orbit, fly and object controls. They run on real time, before animation, and hold the camera by editing its pose.

import { vec3 } from "gl-matrix";
import { Camera } from "../components/camera.ts";
import { Controls } from "../components/controls.ts";
import { RADIANS } from "../core/angles.ts";
import { edit, isMuted, resetEdits } from "../core/edits.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import { flyInput, inputOf, isBoosting, isZeroGesture, zeroGesture, type Gesture } from "../input/input.ts";
import { groundOf } from "../terrain/ground.ts";
import { sceneRadius } from "../scene/batching.ts";
import { applyTrackball } from "./trackball.ts";
import { playingReel } from "../animation/reel.ts";
import { accelerate, closeIn, fly, orbit, type Pose } from "./camera-motion.ts";

/** Seconds for a drag to take most of its effect. */
const DAMPING = 0.06;
const GLIDE_SECONDS = 1.2;
/** Scene radii for each second of flying, and kept above the ground. */
const FLY_SPEED = 0.2;
const CLEARANCE = 0.002;
const BOOST = 4;

const helm = perWorld(() => ({
  /** Dragged but not yet applied. */
  slack: zeroGesture(),
  velocity: [0, 0, 0],
  steering: false,
  /** An easing from a pose to whatever lies beneath it now. */
  glide: undefined as { from: Pose; beneath?: Pose; shown?: Pose; progress: number } | undefined,
}));

/** The camera that the user steers, if there is one. */
export const controlledCamera = (world: World): Entity | undefined => world.query(Camera, Controls)[0];

export const poseProperties = (world: World, camera: Entity) =>
  [property(world, "Transform.position", camera), property(world, "Camera.target", camera)] as const;

export function poseOf(world: World, camera: Entity): Pose {
  const [position, target] = poseProperties(world, camera);
  return { position: position.read() as Vec3, target: target.read() as Vec3 };
}

function writePose(world: World, camera: Entity, pose: Pose): void {
  const [position, target] = poseProperties(world, camera);
  position.write(pose.position);
  target.write(pose.target);
}

/** Lifts a pose that has sunk into the ground, unless it came from below. */
function aboveGround(world: World, camera: Entity, pose: Pose, before: Pose): Pose {
  const terrain = world.find(world.get(camera, Controls).ground);
  const ground = terrain === undefined ? undefined : groundOf(world, terrain);
  const [x, y, z] = pose.position;
  if (!ground?.covers(x, z) || !ground.isUpright) return pose;
  if (before.position[1] < ground.heightAt(before.position[0], before.position[2])) return pose;
  return { ...pose, position: [x, Math.max(y, ground.heightAt(x, z) + CLEARANCE * sceneRadius(world)), z] };
}

/** Moves `from` into `slack`, and returns the share of the slack that is due. */
function damp(slack: Gesture, from: Gesture, seconds: number): Gesture {
  const due = zeroGesture();
  for (const key of Object.keys(due) as (keyof Gesture)[]) {
    slack[key] += from[key];
    due[key] = Math.abs(slack[key]) < 1e-5 ? slack[key] : slack[key] * (1 - Math.exp(-seconds / DAMPING));
    slack[key] -= due[key];
  }
  return due;
}

function letGo(world: World, camera: Entity): void {
  const from = poseOf(world, camera);
  Object.assign(helm(world), {
    slack: zeroGesture(),
    velocity: [0, 0, 0],
    steering: false,
    glide: { from, progress: 0 },
  });
  for (const { path } of poseProperties(world, camera)) resetEdits(world, path);
}

/** Whether the camera is back on its own flight, but a pose from steering still mutes that. */
function isHeldBack(world: World, camera: Entity): boolean {
  if (playingReel(world) || world.get(camera, Controls).mode !== "auto") return false;
  const [position] = poseProperties(world, camera);
  return helm(world).steering || (isMuted(world, position, false) && !isMuted(world, position, true));
}

/** Glides back to the level's own view. */
export function resetCamera(world: World, camera: Entity): void {
  letGo(world, camera);
  resetEdits(world, property(world, "Controls.mode", camera).path);
}

/** Resets the camera, and puts the object back. */
export function resetView(world: World): void {
  const camera = controlledCamera(world);
  if (camera === undefined) return;
  resetCamera(world, camera);
  const object = world.find(world.get(camera, Controls).object);
  if (object === undefined) return;
  for (const key of ["position", "rotation", "scale"])
    resetEdits(world, property(world, `Transform.${key}`, object).path);
}

export function controlsSystem(world: World, seconds: number): void {
  const input = inputOf(world);
  const { gesture, objectGesture } = input;
  input.gesture = zeroGesture();
  input.objectGesture = zeroGesture();
  const camera = controlledCamera(world);
  if (camera === undefined || playingReel(world)) return;

  const state = helm(world);
  const controls = world.get(camera, Controls);
  const wish = flyInput(input);
  const flying = wish.some((amount) => amount !== 0);
  const handled = flying || !isZeroGesture(gesture) || !isZeroGesture(objectGesture);
  const mode = flying ? "fly" : handled && controls.mode === "auto" ? "orbit" : controls.mode;
  if (mode !== controls.mode) edit(world, property(world, "Controls.mode", camera), mode);
  if (isHeldBack(world, camera)) letGo(world, camera);
  if (state.glide?.beneath) {
    // Something else may have placed the camera meanwhile, such as the inspector or the timeline.
    const placed = JSON.stringify(poseOf(world, camera)) !== JSON.stringify(state.glide.shown);
    const takenOver = handled || placed || (mode !== "auto" && !state.steering);
    if (takenOver) state.glide = undefined;
    else writePose(world, camera, state.glide.beneath);
    // Either way the pose is recorded afresh below, so that the edits never hold a moment of the glide.
    state.steering = false;
  }
  if (mode === "auto") return;

  const before = poseOf(world, camera);
  const { fov, projection } = world.get(camera, Camera);
  const viewSize = 2 * Math.tan((fov * RADIANS) / 2);
  const object = world.find(controls.object);
  const dragsObject = object !== undefined && controls.drag === "object";
  if (object !== undefined) {
    for (const each of dragsObject ? [objectGesture, gesture] : [objectGesture]) {
      if (!isZeroGesture(each)) applyTrackball(world, object, each, before, viewSize);
    }
  }

  const due = damp(state.slack, dragsObject ? zeroGesture() : gesture, seconds);
  const [position, target] = poseProperties(world, camera);
  let pose = before;
  if (flying || !isZeroGesture(due) || state.velocity.some(Boolean)) {
    const radius = sceneRadius(world);
    const speed = radius * FLY_SPEED * controls.speed * (isBoosting(input) ? BOOST : 1);
    const travel = accelerate(
      state.velocity,
      wish.map((amount) => amount * speed),
      seconds,
      speed * 1e-4,
    );
    pose = mode === "fly" ? fly(before, due, travel, speed) : orbit(before, due, viewSize, radius);
    if (mode === "fly" && projection === "orthographic") pose = closeIn(pose, before, radius);
    pose = aboveGround(world, camera, pose, before);
  } else if (state.steering && isMuted(world, position, false) && isMuted(world, target, false)) return;
  edit(world, position, pose.position, true);
  edit(world, target, pose.target, true);
  state.steering = true;
}

/** Eases the camera into the pose that animation or a reset gave it. Runs after animation. */
export function cameraBlendSystem(world: World, seconds: number): void {
  const state = helm(world);
  const camera = controlledCamera(world);
  if (!state.glide || camera === undefined || playingReel(world)) return;
  const { from } = state.glide;
  const to = (state.glide.beneath = poseOf(world, camera));
  const t = (state.glide.progress += seconds / GLIDE_SECONDS);
  if (t >= 1) return void (state.glide = undefined);
  const mix = (a: Vec3, b: Vec3) => toVec3(vec3.lerp([], a, b, t * t * (3 - 2 * t)));
  writePose(
    world,
    camera,
    aboveGround(world, camera, { position: mix(from.position, to.position), target: mix(from.target, to.target) }, to),
  );
  state.glide.shown = poseOf(world, camera);
}

/** Ends any easing at once, so that the next frame depends on scene time alone. */
export function settleControls(world: World): void {
  const camera = controlledCamera(world);
  if (camera !== undefined && isHeldBack(world, camera)) letGo(world, camera);
  const { glide } = helm(world);
  if (glide) glide.progress = 1;
}
