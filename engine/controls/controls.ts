// Orbit, fly and object controls. They run on real time, before animation, and move the camera by editing its pose.

import { Camera } from "../components/camera.ts";
import { Controls } from "../components/controls.ts";
import { edit, isMuted, resetEdits } from "../core/edits.ts";
import type { Vec3 } from "../core/fields.ts";
import { mix, smoothstep } from "../core/interpolate.ts";
import { property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { clearGestures, flyInput, inputOf, isZeroGesture, zeroGesture } from "../input/input.ts";
import { heightSurfaceOf } from "../terrain/height-surface.ts";
import { sceneRadius } from "../scene/batching.ts";
import { playingReel } from "../animation/reel.ts";
import type { Pose } from "./camera-motion.ts";

const BLEND_SECONDS = 1.2;
/** The least height above the ground, in scene radii. */
const CLEARANCE = 0.002;

/** The first frame has no input to respond to, so this loads after it. */
export const loadNavigation = () => import("./navigation.ts");

const controllerOf = perWorld(() => ({
  pending: zeroGesture(),
  velocity: [0, 0, 0],
  userControlled: false,
  /** A transition from a pose to the one that animation or a reset gives the camera. */
  blend: undefined as { from: Pose; goal?: Pose; shown?: Pose; progress: number } | undefined,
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
function clampToGround(world: World, camera: Entity, pose: Pose, before: Pose): Pose {
  const ground = heightSurfaceOf(world, world.find(world.get(camera, Controls).ground) ?? NO_ENTITY);
  const [x, y, z] = pose.position;
  if (!ground?.covers(x, z) || !ground.isUpright) return pose;
  if (before.position[1] < ground.heightAt(before.position[0], before.position[2])) return pose;
  return { ...pose, position: [x, Math.max(y, ground.heightAt(x, z) + CLEARANCE * sceneRadius(world)), z] };
}

function releaseCamera(world: World, camera: Entity): void {
  const from = poseOf(world, camera);
  Object.assign(controllerOf(world), {
    pending: zeroGesture(),
    velocity: [0, 0, 0],
    userControlled: false,
    blend: { from, progress: 0 },
  });
  for (const { path } of poseProperties(world, camera)) resetEdits(world, path);
}

/** Whether the camera is back in auto mode, but the user's pose still mutes its tracks. */
function hasStaleUserPose(world: World, camera: Entity): boolean {
  if (playingReel(world) || world.get(camera, Controls).mode !== "auto") return false;
  const [position] = poseProperties(world, camera);
  return controllerOf(world).userControlled || (isMuted(world, position, false) && !isMuted(world, position, true));
}

/** Blends back to the level's own view. */
export function resetCamera(world: World, camera: Entity): void {
  releaseCamera(world, camera);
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
  const camera = controlledCamera(world);
  if (camera === undefined) return clearGestures(world);
  const input = { ...inputOf(world) };
  const flying = flyInput(input).some(Boolean);
  const hasInput = flying || !isZeroGesture(input.gesture) || !isZeroGesture(input.objectGesture);
  const navigation = seconds > 0 || hasInput ? world.assets.module(loadNavigation) : undefined;
  // Gestures add up until the code arrives.
  if (hasInput && !navigation) return;
  clearGestures(world);
  if (playingReel(world)) return;

  const state = controllerOf(world);
  const controls = world.get(camera, Controls);
  const mode = flying ? "fly" : hasInput && controls.mode === "auto" ? "orbit" : controls.mode;
  if (mode !== controls.mode) edit(world, property(world, "Controls.mode", camera), mode);
  if (hasStaleUserPose(world, camera)) releaseCamera(world, camera);
  if (state.blend?.goal) {
    // Something else may have placed the camera meanwhile, such as the inspector or the timeline.
    const placed = JSON.stringify(poseOf(world, camera)) !== JSON.stringify(state.blend.shown);
    const takenOver = hasInput || placed || (mode !== "auto" && !state.userControlled);
    if (takenOver) state.blend = undefined;
    else writePose(world, camera, state.blend.goal);
    // Either way the pose is recorded again below, so that a mid-blend pose is never left in the edits.
    state.userControlled = false;
  }
  if (mode === "auto") return;

  const before = poseOf(world, camera);
  const moved = navigation?.navigate(world, camera, before, input, state, seconds);
  const [position, target] = poseProperties(world, camera);
  if (!moved && state.userControlled && isMuted(world, position, false) && isMuted(world, target, false)) return;
  const pose = moved ? clampToGround(world, camera, moved, before) : before;
  edit(world, position, pose.position, true);
  edit(world, target, pose.target, true);
  state.userControlled = true;
}

/** Eases the camera into the pose that animation or a reset gave it. Runs after animation. */
export function cameraBlendSystem(world: World, seconds: number): void {
  const state = controllerOf(world);
  const camera = controlledCamera(world);
  if (!state.blend || camera === undefined || playingReel(world)) return;
  const { from } = state.blend;
  const to = (state.blend.goal = poseOf(world, camera));
  const t = (state.blend.progress += seconds / BLEND_SECONDS);
  if (t >= 1) return void (state.blend = undefined);
  const eased = smoothstep(0, 1, t);
  const pose = { position: mix(from.position, to.position, eased), target: mix(from.target, to.target, eased) };
  writePose(world, camera, clampToGround(world, camera, pose, to));
  state.blend.shown = poseOf(world, camera);
}

/** Ends any blend at once, so that the next frame depends on scene time alone. */
export function settleControls(world: World): void {
  const camera = controlledCamera(world);
  if (camera !== undefined && hasStaleUserPose(world, camera)) releaseCamera(world, camera);
  const { blend } = controllerOf(world);
  if (blend) blend.progress = 1;
}
