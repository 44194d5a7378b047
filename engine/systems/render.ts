// Turns cameras into passes. An inset is one more camera, and a split view is one camera twice.

import { Camera } from "../components/camera.ts";
import { Sky } from "../components/sky.ts";
import { Split } from "../components/split.ts";
import type { Settings } from "../core/fields.ts";
import { assignment } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Device } from "../gl/device.ts";
import { drawPass } from "../render/passes/index.ts";
import type { Scene } from "../render/frame.ts";
import { beginTarget, type RenderTarget } from "../gl/render-target.ts";
import { parts } from "../parts.ts";
import { batchesOf } from "../scene/batching.ts";
import { activeCameras, viewOf, viewportOf, type Rect } from "../scene/camera.ts";
import { prepareWorld } from "./schedule.ts";
import { lightingSystem } from "./lighting.ts";
import { worldPosition } from "../scene/transform.ts";

export interface Pass {
  camera: Entity;
  viewport: Rect;
  /** The part of the viewport that it draws. */
  clip: Rect;
  overrides: Settings;
}

export function passesOf(world: World, { width, height }: RenderTarget): Pass[] {
  return activeCameras(world).flatMap((camera) => {
    const viewport = viewportOf(world, camera, width, height);
    const { overrides } = world.get(camera, Camera);
    const { enabled, divider, compare } = world.get(camera, Split);
    if (!enabled || !compare) return [{ camera, viewport, clip: viewport, overrides }];
    const cut = Math.round(viewport.width * divider);
    const half = (from: number, to: number, value: unknown) => {
      const clip = { ...viewport, x: viewport.x + from, width: to - from };
      return { camera, viewport, clip, overrides: { ...overrides, [compare.path]: value } };
    };
    return [half(0, cut, compare.left), half(cut, viewport.width, compare.right)];
  });
}

/** Runs `use` on the scene as a pass sees it. Its overrides are really written, then undone, so any property works. */
export function withScene<Result>(
  world: World,
  pass: Pass,
  shaders: Scene["shaders"],
  use: (scene: Scene) => Result,
): Result {
  const overrides = Object.entries(pass.overrides).map(([path, value]) => assignment(world, path, value, pass.camera));
  const before = overrides.map(([target]) => target.read());
  try {
    for (const [target, value] of overrides) target.write(value);
    if (overrides.length > 0) prepareWorld(world);
    const [sky] = world.query(Sky);
    return use({
      view: viewOf(world, pass.camera, pass.viewport),
      time: world.clock.time,
      batches: batchesOf(world),
      lighting: lightingSystem(world),
      sky: sky === undefined ? undefined : { values: world.get(sky, Sky), centre: worldPosition(world, sky) },
      stage: parts.landscape?.largestTerrain(batchesOf(world)),
      assets: world.assets,
      shaders,
    });
  } finally {
    overrides.forEach(([target], i) => target.write(before[i]));
    if (overrides.length > 0) prepareWorld(world);
  }
}

export function renderSystem(world: World, device: Device, target: RenderTarget, shaders: Scene["shaders"]): void {
  const passes = passesOf(world, target);
  device.beginFrame();
  beginTarget(
    device.gl,
    target,
    passes[0]?.viewport.width === target.width && passes[0].viewport.height === target.height,
  );
  for (const pass of passes) {
    withScene(world, pass, shaders, (scene) =>
      drawPass(device, scene, pass.clip, world.get(pass.camera, Camera).background),
    );
  }
  device.endFrame();
}
