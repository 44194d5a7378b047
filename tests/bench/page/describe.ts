// The running level's frame as plain data, for a peer to rebuild. It is never timed, so it may look inside the engine.

import { pictureRequest } from "../../../engine/components/material.ts";
import { latticeTriangles } from "../../../engine/geometry/lattice.ts";
import { rampPicture } from "../../../engine/geometry/ramp.ts";
import { variantOf } from "../../../engine/render/variant.ts";
import { cameraRegions, withFrame } from "../../../engine/systems/render.ts";
import { prepareWorld } from "../../../engine/systems/schedule.ts";

/** What shaders/grid.glsl does on every frame. The peer gets it done once. */
function gridMesh({ lattice: { columns, rows, heights } }, { smooth, scale, exponent }) {
  const [positions, uvs, levels] = [[], [], []];
  const pointAt = (x, z) => {
    [x, z] = [Math.max(0, Math.min(columns - 1, x)), Math.max(0, Math.min(rows - 1, z))];
    return [x, heights[z * columns + x], z];
  };
  for (let z = 0; z < rows; z++) {
    for (let x = 0; x < columns; x++) {
      const around = smooth ? [pointAt(x - 1, z), pointAt(x + 1, z), pointAt(x, z - 1), pointAt(x, z + 1)] : [];
      const mean = pointAt(x, z).map((own, k) => around.reduce((sum, p) => sum + p[k], own) / (around.length + 1));
      const level = smooth ? mean[1] ** exponent : mean[1];
      positions.push(mean[0], smooth ? scale * level : level, mean[2]);
      uvs.push(x / (columns - 1), 1 - z / (rows - 1));
      levels.push(level);
    }
  }
  const indices = latticeTriangles(columns, rows);
  return { positions: Float32Array.from(positions), uvs: Float32Array.from(uvs), indices, levels };
}

function plainMesh({ mesh, min, max }) {
  const levels = mesh.positions.filter((_, i) => i % 3 === 1).map((y) => (y - min[1]) / (max[1] - min[1]));
  return { ...mesh, levels };
}

function vertexColors({ levels, colors }, material, by) {
  const ramp = rampPicture(material.ramp).data;
  const ramped = (at, k) => ramp[4 * Math.floor(at) + k] * (1 - (at % 1)) + ramp[4 * Math.ceil(at) + k] * (at % 1);
  const channel = {
    COLOR_VERTEX: (vertex, k) => colors[4 * vertex + k] / 255,
    COLOR_HEIGHT: (vertex) => levels[vertex],
    COLOR_RAMP: (vertex, k) => ramped(255 * levels[vertex], k) / 255,
  }[by];
  if (!channel) throw new Error(`The three.js scene has no ${by} yet.`);
  return Float32Array.from({ length: 3 * levels.length }, (_, i) => channel(Math.floor(i / 3), i % 3));
}

function surfaceOf(batch, frame) {
  const { geometry, material, blended, entities } = batch;
  const { geometryDefines, shadingDefines, shader, texture } = variantOf(frame, batch, false);
  const shading = shader.inputs.length > 0 ? material.shading : "unlit";
  const defines = [...geometryDefines, ...shadingDefines, `SHADE_${shading.toUpperCase()}`];
  const mesh = geometry.kind === "grid" ? gridMesh(geometry, material) : plainMesh(geometry);
  const by = defines.find((name) => name.startsWith("COLOR_"));
  const [left, bottom, right, top] = material.textureWindow;
  const windowed = (at, i) => (i % 2 ? 1 - bottom - at * (top - bottom) : left + at * (right - left));
  return {
    positions: mesh.positions,
    normals: mesh.normals,
    indices: mesh.indices,
    uvs: texture && mesh.uvs.map(windowed),
    colors: by === "COLOR_PLAIN" ? undefined : vertexColors(mesh, material, by),
    slopeScale: geometry.scale.map((scale, axis) => (axis === 1 ? scale * material.heightFactor : scale)),
    instances: entities.map((_, i) => batch.instance(i)),
    defines,
    texture,
    material,
    blended,
  };
}

export function describe({ world, device, canvas }) {
  const passes = cameraRegions(world, canvas);
  const inPass = (pass, use) => withFrame(world, device, pass, prepareWorld, use);
  return {
    ...inPass(passes[0], (frame) => ({
      surfaces: frame.batches.map((batch) => surfaceOf(batch, frame)),
      skyPictures: frame.sky?.values.pictures.map((source) => frame.assets.find(pictureRequest(source))) ?? [],
      lighting: frame.lighting,
    })),
    passes: passes.map((pass) => inPass(pass, ({ view, sky, background }) => ({ view, sky, background }))),
  };
}
