// What passes and materials are given. The render system gathers it; nothing in render/ reads the world.

import type { SkyValues } from "../components/sky.ts";
import type { Assets } from "../core/assets.ts";
import type { Vec3 } from "../core/fields.ts";
import type { CustomShader } from "../core/game.ts";
import type { Device } from "../gl/device.ts";
import type { Uniforms } from "../gl/program.ts";
import type { Rect, RenderTarget } from "../gl/render-target.ts";
import type { Instances, VertexArray } from "../gl/vertex-array.ts";
import type { AlphaMode } from "../scene/alpha.ts";
import type { Batch } from "../scene/batch.ts";
import type { View } from "../scene/camera.ts";
import type { PlacedTerrain } from "../terrain/placed-terrain.ts";
import type * as landscape from "./landscape/index.ts";
import type { Lighting } from "./lights.ts";
import type * as models from "./models/index.ts";
import type { subdividedDraws } from "./software/subdivision.ts";

/** What a feature adds to a program: the defines that turn it on, and the uniforms that it then reads. */
export interface Bindings {
  defines?: readonly string[];
  uniforms?: Uniforms;
}

/** The names of the flags that are set. */
export function definesFrom(flags: Record<string, unknown>): string[] {
  const defines = [];
  for (const name in flags) if (flags[name]) defines.push(name);
  return defines;
}

/** One draw of a batch. Most batches are one; wireframes, guides and a terrain's walls add more. */
export interface SubDraw extends Bindings {
  vertexArray: VertexArray;
  instances: Instances;
  /** Makes it an overlay of lines in this colour. */
  lineColor?: Vec3;
  lineOpacity?: number;
  alwaysOnTop?: boolean;
  /** Set by a model's own material. */
  alpha?: AlphaMode;
  singleSided?: boolean;
}

/** One camera's share of a frame. */
export interface Frame {
  device: Device;
  target: RenderTarget;
  view: View;
  /** The part of the view's viewport that is drawn. */
  scissor: Rect;
  background: Vec3;
  time: number;
  batches: readonly Batch[];
  lighting: Lighting;
  sky?: { values: SkyValues; centre: Vec3 };
  /** The largest terrain. It sets the scale of the atmosphere, and shadows other meshes. */
  terrain?: PlacedTerrain;
  /** Present once a terrain or an atmosphere has needed it. */
  landscape?: typeof landscape;
  /** Set once a terrain and the backdrop are drawn off screen: how to copy them in, and its draws that are left. */
  deferred?: { geometry: object; resolve(): void; remaining: SubDraw[] };
  /** Present in a game, and in a level with dense meshes or a large floor. On a software renderer it sets the next two. */
  softwarePass?: (frame: Frame) => void;
  /** Set once later passes draw into a supersampled target: how to copy that to the real one. */
  downsample?: () => void;
  /** The height in clip space below which opaque surfaces will hide the sky. */
  skyBottom?: number;
  /** Present with `softwarePass`. It stands in for `meshDraws` where it returns something. */
  subdividedDraws?: typeof subdividedDraws;
  /** Present in a level with a Route: the pass that draws them, and the most edge mist that leaves them clear. */
  routes?: { pass(frame: Frame): void; maxMist: number };
  /** Present once a light has cast shadows. */
  shadowPass?: (frame: Frame) => void;
  /** Present while there is an Emitter. */
  particlePass?: (frame: Frame) => void;
  /** Present once a model or a physically based material has needed them: their code, and `lighting` in linear light. */
  models?: typeof models;
  linearLighting?: Lighting;
  /** The filtered sky, for physically based materials. */
  environment?: Bindings;
  /** Present once some camera has shown colliders. */
  colliderPass?(frame: Frame): void;
  showColliders: boolean;
  assets: Assets;
  customShaders: Readonly<Record<string, CustomShader>>;
  /** Given to every surface that is shaded from here on. A pass adds its result, such as a shadow map. */
  bindings: Bindings[];
  /** Set by a draw whose shader reads `time`, so that the frame is drawn again as the clock runs. */
  animated?: boolean;
}
