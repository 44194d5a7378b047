// The moving boxes in PlayCanvas: as entities, and with its hardware instancing.

import * as pc from "playcanvas";
import { AMBIENT, BACKGROUND, COLOR, FOV, SUN, SWARM, swarmOf } from "../page/scenes.ts";
import { CONTEXT } from "./context.ts";

const { count, home, velocity, spin } = swarmOf();

/** PlayCanvas takes colours as sRGB and lights in linear. */
const linear = (...color) => new pc.Color(...color).gamma();

function litScene(canvas) {
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { ...CONTEXT } });
  app.scene.clusteredLightingEnabled = false;
  app.scene.ambientLight = linear(AMBIENT, AMBIENT, AMBIENT);
  function add(type, options) {
    const entity = new pc.Entity();
    entity.addComponent(type, options);
    app.root.addChild(entity);
    return entity;
  }
  const lens = { fov: FOV, nearClip: SWARM.near, farClip: SWARM.far, frustumCulling: false };
  const output = { gammaCorrection: pc.GAMMA_NONE, toneMapping: pc.TONEMAP_NONE };
  add("camera", { ...lens, ...output, clearColor: new pc.Color(...BACKGROUND) }).setPosition(...SWARM.position);
  // A light shines down its own Y.
  const sun = add("light", { type: "directional", color: linear(SUN.intensity, SUN.intensity, SUN.intensity) });
  sun.setRotation(new pc.Quat().setFromDirections(pc.Vec3.UP, new pc.Vec3(...SUN.toward)));
  const material = Object.assign(new pc.StandardMaterial(), { diffuse: linear(...COLOR), ambient: linear(1, 1, 1) });
  material.update();
  return { app, addBox: () => add("render", { type: "box", material, castShadows: false, receiveShadows: false }) };
}

const [position, rotation] = [new pc.Vec3(), new pc.Quat()];

/** The quaternion is written out, because PlayCanvas's Euler angles turn in another order. */
function move(box, time) {
  const x = 3 * box;
  const y = x + 1;
  const z = x + 2;
  position.set(home[x] + velocity[x] * time, home[y] + velocity[y] * time, home[z] + velocity[z] * time);
  // prettier-ignore
  const a = 0.5 * time * spin[x], b = 0.5 * time * spin[y], c = 0.5 * time * spin[z];
  // prettier-ignore
  const sx = Math.sin(a), cx = Math.cos(a), sy = Math.sin(b), cy = Math.cos(b), sz = Math.sin(c), cz = Math.cos(c);
  rotation.set(
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  );
}

function render(app) {
  app.update(0);
  app.render();
  // PlayCanvas multisamples in a buffer of its own, and the pixel is read from the canvas.
  app.graphicsDevice.setFramebuffer(null);
}

export function objects({ canvas }) {
  const { app, addBox } = litScene(canvas);
  const boxes = Array.from({ length: count }, addBox);
  return {
    samples: app.graphicsDevice.samples,
    draw(time) {
      for (let box = 0; box < count; box++) {
        move(box, time);
        boxes[box].setLocalPosition(position);
        boxes[box].setLocalRotation(rotation);
      }
      render(app);
    },
  };
}

export function instanced({ canvas }) {
  const { app, addBox } = litScene(canvas);
  const device = app.graphicsDevice;
  const format = pc.VertexFormat.getDefaultInstancingFormat(device);
  const buffer = new pc.VertexBuffer(device, format, count, { usage: pc.BUFFER_DYNAMIC });
  addBox().render.meshInstances[0].setInstancing(buffer);
  const [matrices, matrix] = [new Float32Array(buffer.lock()), new pc.Mat4()];
  return {
    samples: app.graphicsDevice.samples,
    draw(time) {
      for (let box = 0; box < count; box++) {
        move(box, time);
        matrices.set(matrix.setTRS(position, rotation, pc.Vec3.ONE).data, 16 * box);
      }
      buffer.unlock();
      render(app);
    },
  };
}
