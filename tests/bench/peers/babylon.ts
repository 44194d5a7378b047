// The terrain and the moving boxes in Babylon.js, with the settings that its optimisation guide advises.

import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera";
import { Engine } from "@babylonjs/core/Engines/engine";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder";
import "@babylonjs/core/Meshes/instancedMesh";
import { Mesh } from "@babylonjs/core/Meshes/mesh";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData";
import "@babylonjs/core/Meshes/thinInstanceMesh";
import { Scene } from "@babylonjs/core/scene";
import "@babylonjs/core/Shaders/default.fragment";
import "@babylonjs/core/Shaders/default.vertex";
import { latticeTriangles } from "../../../engine/geometry/lattice.ts";
import { AMBIENT, BACKGROUND, COLOR, flightAt, FOV, SUN, SWARM, swarmOf, TERRAIN } from "../page/scenes.ts";
import { CONTEXT } from "./context.ts";

/** `fill(scene)` makes the one mesh, and gives it with the function that moves the scene to a time and gives the view. */
async function litScene(canvas, { near, far }, fill) {
  const engine = new Engine(canvas, true, { ...CONTEXT, doNotHandleContextLost: true });
  const scene = Object.assign(new Scene(engine), {
    useRightHandedSystem: true,
    skipPointerMovePicking: true,
    skipFrustumClipping: true,
    clearColor: new Color4(...BACKGROUND, 1),
    ambientColor: new Color3(AMBIENT, AMBIENT, AMBIENT),
  });
  const camera = new TargetCamera("camera", Vector3.Zero(), scene);
  Object.assign(camera, { fov: (FOV * Math.PI) / 180, minZ: near, maxZ: far });
  new DirectionalLight("sun", new Vector3(...SUN.toward).negate(), scene).intensity = SUN.intensity;
  const { mesh, moveTo } = fill(scene);
  const color = new Color3(...COLOR);
  const colors = { diffuseColor: color, ambientColor: color, specularColor: Color3.Black() };
  mesh.material = Object.assign(new StandardMaterial("lambert", scene), colors);
  // `whenReadyAsync` would poll too slowly to be fair.
  while (!scene.isReady()) await new Promise((resolve) => setTimeout(resolve));
  return {
    draw(time) {
      const { position, target } = moveTo(time);
      camera.position.set(...position);
      camera.setTarget(new Vector3(...target));
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
  };
}

export const terrain = ({ canvas, bytes, side }) =>
  litScene(canvas, TERRAIN, (scene) => {
    const heights = new Float32Array(bytes.buffer);
    const [positions, normals] = [new Float32Array(3 * heights.length), new Float32Array(3 * heights.length)];
    for (let i = 0; i < heights.length; i++) {
      positions[3 * i] = ((i % side) / (side - 1) - 0.5) * TERRAIN.size;
      positions[3 * i + 1] = heights[i] * TERRAIN.rise;
      positions[3 * i + 2] = (Math.floor(i / side) / (side - 1) - 0.5) * TERRAIN.size;
    }
    // Babylon.js winds its faces the other way.
    const indices = latticeTriangles(side, side).reverse();
    VertexData.ComputeNormals(positions, indices, normals);
    const mesh = new Mesh("terrain", scene);
    Object.assign(new VertexData(), { positions, normals, indices }).applyToMesh(mesh);
    return { mesh: mesh.freezeWorldMatrix(), moveTo: flightAt };
  });

const { count, home, velocity, spin } = swarmOf();

function move(position, quaternion, box, time) {
  const x = 3 * box;
  const y = x + 1;
  const z = x + 2;
  position.set(home[x] + velocity[x] * time, home[y] + velocity[y] * time, home[z] + velocity[z] * time);
  Quaternion.RotationYawPitchRollToRef(spin[y] * time, spin[x] * time, spin[z] * time, quaternion);
}

export const objects = ({ canvas }) =>
  litScene(canvas, SWARM, (scene) => {
    const mesh = CreateBox("box", {}, scene);
    const boxes = Array.from({ length: count }, (_, i) =>
      Object.assign(i === 0 ? mesh : mesh.createInstance(`${i}`), {
        rotationQuaternion: new Quaternion(),
        doNotSyncBoundingInfo: true,
        alwaysSelectAsActiveMesh: true,
      }),
    );
    function moveTo(time) {
      for (let box = 0; box < count; box++) move(boxes[box].position, boxes[box].rotationQuaternion, box, time);
      return SWARM;
    }
    return { mesh, moveTo };
  });

export const thinInstances = ({ canvas }) =>
  litScene(canvas, SWARM, (scene) => {
    const mesh = Object.assign(CreateBox("box", {}, scene), { doNotSyncBoundingInfo: true });
    const matrices = new Float32Array(16 * count);
    mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
    const [scale, position, quaternion, matrix] = [Vector3.One(), new Vector3(), new Quaternion(), new Matrix()];
    function moveTo(time) {
      for (let box = 0; box < count; box++) {
        move(position, quaternion, box, time);
        Matrix.ComposeToRef(scale, quaternion, position, matrix).copyToArray(matrices, 16 * box);
      }
      mesh.thinInstanceBufferUpdated("matrix");
      return SWARM;
    }
    return { mesh, moveTo };
  });
