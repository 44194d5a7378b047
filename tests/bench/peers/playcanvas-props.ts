// Physically based props in PlayCanvas: its standard material, with hardware instancing.

import * as pc from "playcanvas";
import { fieldViewAt, GROUND, propsOf, SHADOW } from "../page/game-scenes.ts";
import { FOV, SUN } from "../page/scenes.ts";
import { CONTEXT } from "./context.ts";

export async function props({ canvas, sky, count }) {
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { ...CONTEXT } });
  const device = app.graphicsDevice;
  app.scene.clusteredLightingEnabled = false;
  const bitmap = await createImageBitmap(new Blob([sky]));
  const panorama = new pc.Texture(device, {
    width: bitmap.width,
    height: bitmap.height,
    projection: pc.TEXTUREPROJECTION_EQUIRECT,
  });
  panorama.setSource(bitmap);
  app.scene.envAtlas = pc.EnvLighting.generateAtlas(pc.EnvLighting.generateLightingSource(panorama));
  app.scene.layers.getLayerById(pc.LAYERID_SKYBOX).enabled = false;
  function add(type, options) {
    const entity = new pc.Entity();
    entity.addComponent(type, options);
    app.root.addChild(entity);
    return entity;
  }
  const { near, far } = fieldViewAt(0);
  const camera = add("camera", {
    fov: FOV,
    nearClip: near,
    farClip: far,
    frustumCulling: false,
    toneMapping: pc.TONEMAP_NEUTRAL,
  });
  const shadows = {
    castShadows: true,
    shadowResolution: SHADOW.side,
    shadowDistance: 110,
    shadowBias: 0.05,
    normalOffsetBias: SHADOW.normalBias,
  };
  // A light shines down its own Y.
  const sun = add("light", {
    type: "directional",
    color: new pc.Color(...Array(3).fill(SUN.intensity)).gamma(),
    ...shadows,
  });
  sun.setRotation(new pc.Quat().setFromDirections(pc.Vec3.UP, new pc.Vec3(...SUN.toward)));

  function addMesh({ mesh: { positions, normals, indices }, color, metallic, roughness }, castShadows) {
    const mesh = pc.Mesh.fromGeometry(
      device,
      Object.assign(new pc.Geometry(), { positions, normals, indices: [...indices] }),
    );
    const factors = { useMetalness: true, metalness: metallic, gloss: 1 - roughness, enableGGXSpecular: true };
    const material = Object.assign(new pc.StandardMaterial(), { diffuse: new pc.Color(...color), ...factors });
    material.update();
    return add("render", { meshInstances: [new pc.MeshInstance(mesh, material)], castShadows, receiveShadows: true });
  }
  const matrix = new pc.Mat4();
  const movers = propsOf(count).flatMap(({ places, spin, ...kind }) => {
    const format = pc.VertexFormat.getDefaultInstancingFormat(device);
    const buffer = new pc.VertexBuffer(device, format, places.length, {
      usage: spin ? pc.BUFFER_DYNAMIC : pc.BUFFER_STATIC,
    });
    const { render } = addMesh(kind, true);
    render.customAabb = new pc.BoundingBox(new pc.Vec3(0, 0.5, 0), new pc.Vec3(SHADOW.reach, 1, SHADOW.reach));
    render.meshInstances[0].setInstancing(buffer);
    const matrices = new Float32Array(buffer.lock());
    function moveTo(time) {
      places.forEach(({ x, z, yaw }, i) => {
        matrices.set(matrix.setFromAxisAngle(pc.Vec3.UP, (yaw + spin * time) * pc.math.RAD_TO_DEG).data, 16 * i);
        matrices.set([x, 0.5, z], 16 * i + 12);
      });
      buffer.unlock();
    }
    moveTo(0);
    return spin ? [moveTo] : [];
  });
  addMesh(GROUND, false).setLocalScale(GROUND.size, GROUND.size, GROUND.size);

  return {
    samples: device.samples,
    draw(time) {
      for (const moveTo of movers) moveTo(time);
      const { position, target } = fieldViewAt(time);
      camera.setPosition(...position);
      camera.lookAt(...target);
      app.update(0);
      app.render();
      // PlayCanvas multisamples in a buffer of its own, and the pixel is read from the canvas.
      device.setFramebuffer(null);
    },
  };
}
