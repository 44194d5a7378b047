// Runs the renderer's passes once for each camera. An inset is one more camera, and a split view is one camera twice.

import { Camera } from "../components/camera.ts";
import { Sky } from "../components/sky.ts";
import { Split } from "../components/split.ts";
import type { Settings } from "../core/fields.ts";
import { assignment } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Device } from "../gl/device.ts";
import { beginRenderPass, type Rect, type RenderTarget } from "../gl/render-target.ts";
import type { Frame } from "../render/frame.ts";
import { PASSES } from "../render/passes/index.ts";
import { batchesOf } from "../scene/batching.ts";
import { activeCameras, viewOf, viewportOf } from "../scene/camera.ts";
import { worldPosition } from "../scene/transform.ts";
import { lightingOf } from "./lighting.ts";

/** Derives the scene again, after a camera's overrides have been written or undone. */
type Prepare = (world: World) => void;

/** A rectangle of a target, and the camera that fills it. */
export interface CameraRegion {
  target: RenderTarget;
  camera: Entity;
  viewport: Rect;
  scissor: Rect;
  overrides: Settings;
}

export function cameraRegions(world: World, target: RenderTarget): CameraRegion[] {
  return activeCameras(world).flatMap((camera) => {
    const viewport = viewportOf(world, camera, target.width, target.height);
    const whole = { target, camera, viewport, scissor: viewport, overrides: world.get(camera, Camera).overrides };
    const { enabled, divider, compare } = world.get(camera, Split);
    if (!enabled || !compare) return [whole];
    const cut = Math.round(viewport.width * divider);
    const side = (from: number, to: number, value: unknown) => {
      const scissor = { ...viewport, x: viewport.x + from, width: to - from };
      return { ...whole, scissor, overrides: { ...whole.overrides, [compare.path]: value } };
    };
    return [side(0, cut, compare.left), side(cut, viewport.width, compare.right)];
  });
}

/** What systems that load late add to every frame. */
export const frameExtrasOf = perWorld(
  (): Pick<
    Frame,
    "routes" | "colliderPass" | "particlePass" | "softwarePass" | "subdividedDraws" | "models" | "linearLighting"
  > => ({}),
);

function frameOf(world: World, device: Device, { target, camera, viewport, scissor }: CameraRegion): Frame {
  const [sky] = world.query(Sky);
  const { lighting, landscape, shadowPass } = lightingOf(world);
  const batches = batchesOf(world);
  // prettier-ignore
  const frame: Frame = {
    device, target, scissor, batches, lighting, landscape, shadowPass,
    view: viewOf(world, camera, viewport),
    showColliders: world.get(camera, Camera).showColliders,
    background: world.get(camera, Camera).background,
    time: world.clock.time,
    sky: sky === undefined ? undefined : { values: world.get(sky, Sky), centre: worldPosition(world, sky) },
    terrain: landscape?.largestTerrain(batches),
    assets: world.assets,
    customShaders: world.game.shaders,
    bindings: [],
    ...frameExtrasOf(world),
  };
  if (landscape) frame.bindings.push(landscape.atmosphereBindings(frame));
  return frame;
}

/** Runs `use` on the frame that a region shows. Its overrides are really written, then undone, so any property works. */
export function withFrame<T>(
  world: World,
  device: Device,
  region: CameraRegion,
  prepare: Prepare,
  use: (frame: Frame) => T,
): T {
  const overrides = Object.entries(region.overrides).map(([path, to]) => assignment(world, path, to, region.camera));
  const before = overrides.map(([property]) => property.read());
  try {
    for (const [property, value] of overrides) property.write(value);
    if (overrides.length > 0) prepare(world);
    return use(frameOf(world, device, region));
  } finally {
    overrides.forEach(([property], i) => property.write(before[i]));
    if (overrides.length > 0) prepare(world);
  }
}

/** Returns whether a shader read the clock. */
export function renderSystem(world: World, device: Device, target: RenderTarget, prepare: Prepare): boolean {
  const regions = cameraRegions(world, target);
  const covered = regions[0]?.viewport.width === target.width && regions[0].viewport.height === target.height;
  let animated = false;
  device.beginFrame();
  if (!covered) beginRenderPass(device, target, {}, [0, 0, 0]);
  for (const region of regions) {
    withFrame(world, device, region, prepare, (frame) => {
      for (const pass of PASSES) pass(frame);
      animated ||= !!frame.animated;
    });
  }
  device.endFrame();
  return animated;
}
