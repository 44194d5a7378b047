// Brings the sun's shadow maps up to date, and binds shaders/shadows/shadow-map.glsl for the passes that follow.
// It is downloaded when a light first casts shadows.

import "./shaders.ts";
import { vec3 } from "gl-matrix";
import { isSoftware } from "../../gl/capabilities.ts";
import { createRenderTarget } from "../../gl/render-target.ts";
import { drawBatch } from "../draw-batch.ts";
import { definesFrom, type Frame } from "../frame.ts";
import { shadowCaster } from "../lights.ts";
import { BLEND, layOutCascades, MAX_CASCADES } from "./cascades.ts";
import { shadowCasters } from "./casters.ts";
import { depthOverride, ShadowMap } from "./shadow-map.ts";
import { createStaticAtlas } from "./static-atlas.ts";

const [COLUMNS, ROWS] = [3, 2];

/** Each view has its own, so that an inset or the other half of a split does not overwrite it. */
function atlasOf({ device, assets, view: { viewport }, scissor }: Frame) {
  const shorter = Math.min(viewport.width, viewport.height);
  const side = shorter < 300 ? 512 : shorter < 1200 || device.maxTextureSide < COLUMNS * 2048 ? 1024 : 2048;
  const key = `shadows ${side} ${viewport.x} ${viewport.y} ${scissor.x > viewport.x}`;
  return device.cached(assets, key, (scope) => {
    const createTarget = () => createRenderTarget(scope, { width: COLUMNS * side, height: ROWS * side, colors: [] });
    const staticAtlas = createStaticAtlas(createTarget);
    const maps = Array.from({ length: MAX_CASCADES }, (_, i) => {
      const tile = { x: (i % COLUMNS) * side, y: Math.floor(i / COLUMNS) * side, width: side, height: side };
      return new ShadowMap(tile, staticAtlas);
    });
    return { side, target: createTarget(), maps };
  });
}

export function shadowPass(frame: Frame): void {
  const sun = shadowCaster(frame.lighting);
  const casters = sun ? shadowCasters(frame.batches, sun.vector) : [];
  if (!sun || casters.length === 0) return;
  const layout = layOutCascades(frame.view, casters, sun.vector);
  const { basis, depth, cascades, origin, radiusPerDistance, minLevel, far } = layout;
  const { side, target, maps } = atlasOf(frame);
  const inLight = basis.map((axis) => vec3.dot(axis, origin));

  const [shadowCascades, shadowTiles] = [new Float32Array(4 * MAX_CASCADES), new Float32Array(2 * MAX_CASCADES)];
  if (frame.device.dryRun)
    for (const batch of casters)
      drawBatch(frame, { batch, instances: batch.instances, count: 0 }, depthOverride(batch));
  else
    cascades.forEach((cascade, i) => {
      // A level keeps its tile as finer ones come and go.
      const map = maps.at(cascade.level % MAX_CASCADES)!;
      map.update(frame, target, layout, cascade, casters);
      const texel = (2 * cascade.radius) / side;
      const [x, y] = cascade.centre.map((middle, axis) => (inLight[axis] - middle) / texel);
      shadowCascades.set([x, y, 1 / texel, texel], 4 * i);
      shadowTiles.set([map.tile.x + side / 2, map.tile.y + side / 2], 2 * i);
    });

  const first = cascades[0]?.level ?? 0;
  // prettier-ignore
  const uniforms = {
    shadowCascades, shadowTiles,
    shadowAtlas: { texture: target.depth!, filter: "linear", compare: true } as const,
    shadowAtlasSize: [1 / target.width, 1 / target.height, side / 2 - 2],
    shadowBasis: basis.flat(),
    shadowOrigin: origin,
    shadowDepth: [(depth[0] - inLight[2]) / depth[1], -1 / depth[1]],
    shadowLevels: [Math.log(radiusPerDistance) / Math.log(3) - first, minLevel - first, cascades.length - 1, BLEND],
    shadowFade: cascades.length > 0 ? 1 / far : 1e30,
  };
  // Picking a cascade is a tenth of a software renderer's frame. A GPU would gain little, and stall to link in mid-play.
  const single = cascades.length === 1 && far === Infinity && isSoftware(frame.device);
  frame.bindings.push({ defines: definesFrom({ MESH_SHADOWS: true, ONE_CASCADE: single }), uniforms });
}
