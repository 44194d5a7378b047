// Everything that one pass draws from. The render system gathers it; nothing in gl/ reads the world.

import type { SkyValues } from "../components/sky.ts";
import type { Assets } from "../core/assets.ts";
import type { Vec3 } from "../core/fields.ts";
import type { CustomShader } from "../core/game.ts";
import type { Batch } from "../scene/batch.ts";
import type { View } from "../scene/camera.ts";
import type { Lighting } from "../systems/lighting.ts";
import type { PlacedTerrain } from "../terrain/placed-terrain.ts";

export interface Scene {
  view: View;
  time: number;
  batches: readonly Batch[];
  lighting: Lighting;
  sky?: { values: SkyValues; centre: Vec3 };
  /** The terrain that haze, the floor and shadows on other meshes go by: the largest. */
  stage?: PlacedTerrain;
  assets: Assets;
  shaders: Readonly<Record<string, CustomShader>>;
}
