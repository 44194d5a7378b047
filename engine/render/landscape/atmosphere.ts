// Binds shaders/landscape/atmosphere.glsl. Haze is scaled to the terrain, so it looks alike at any size.

import { mat4, vec3 } from "gl-matrix";
import { Texture } from "../../gl/texture.ts";
import { groundCoverOf } from "../../terrain/ground-cover.ts";
import { openSeaMap, SEA_MAP_SIDE, SEA_MAP_SPAN } from "../../terrain/open-sea.ts";
import { decodeColor } from "../color.ts";
import { definesFrom, type Bindings, type Frame } from "../frame.ts";
import { noiseTexture } from "./noise.ts";

/** With no terrain, units are taken as metres, so that a room or a yard is not as hazy as a mountain range. */
const MIN_HALF_SIZE = 125;

export function atmosphereBindings({ device, lighting: { daylight }, sky, terrain, batches }: Frame): Bindings {
  if (!daylight || !sky) return {};
  const { haze, exposure, clouds } = sky.values;
  const sceneSize =
    terrain?.size ?? 8 * batches.reduce((most, { box }) => Math.max(most, box[3], box[5]), MIN_HALF_SIZE);
  let [floorHeight, scaleHeight] = [0, sceneSize];
  if (terrain) {
    const [east, top, south] = terrain.geometry.max;
    const worldY = (height: number) => vec3.transformMat4([], [east / 2, height, south / 2], terrain.toWorld)[1];
    floorHeight = worldY(terrain.base);
    scaleHeight = 0.018 * sceneSize + 0.25 * (worldY(top) - floorHeight);
  }
  // prettier-ignore
  const uniforms = {
    floorHeight, scaleHeight, sceneSize, exposure, clouds,
    zenithRadiance: daylight.zenith,
    horizonRadiance: daylight.horizon,
    sunwardRadiance: daylight.sunward,
    extinction: (0.95 * haze) / sceneSize,
    noiseMap: noiseTexture(device),
  };
  return { defines: ["ATMOSPHERE"], uniforms };
}

/** Binds shaders/landscape/floor.glsl: open sea off a wet border, and cloud off a dry one unless there is no mist. */
export function floorBindings(frame: Frame): Required<Bindings> {
  const { device, lighting, sky, terrain } = frame;
  if (!lighting.daylight || !sky || !terrain) return { defines: [], uniforms: {} };
  const { geometry, material, coastal, water = 0, toLattice } = terrain;
  const seaMap = !coastal
    ? undefined
    : device.cached(geometry.lattice, `open sea ${water}`, (scope) => {
        const data = openSeaMap(geometry, water);
        const size = { width: SEA_MAP_SIDE, height: SEA_MAP_SIDE };
        return data && new Texture(scope, { format: "R8_SNORM", ...size }).write([data]);
      });
  const { max, aspect } = geometry;
  const unit = 1 / (SEA_MAP_SPAN * Math.max(max[0], max[2] * aspect));
  const toSeaMap = mat4.translate([], mat4.fromScaling([], [unit, 1, unit * aspect]), [-max[0] / 2, 0, -max[2] / 2]);
  return {
    defines: definesFrom({
      FLOOR_SEA: coastal,
      FLOOR_CLOUD: sky.values.mist > 0 && (seaMap || !coastal),
      SEA_MAP: seaMap,
    }),
    uniforms: {
      palette: decodeColor(frame, groundCoverOf(geometry, material).mean.colors),
      seaMap: seaMap && { texture: seaMap, filter: "linear" },
      worldToSeaMap: mat4.multiply([], toSeaMap, toLattice),
    },
  };
}

/** For shaders/landscape/atmosphere.frag. Undefined without an atmosphere. */
export function backdropBindings(frame: Frame): Bindings | undefined {
  const [{ defines, uniforms }, floor] = [atmosphereBindings(frame), floorBindings(frame)];
  return defines && { defines: [...defines, ...floor.defines], uniforms: { ...uniforms, ...floor.uniforms } };
}
