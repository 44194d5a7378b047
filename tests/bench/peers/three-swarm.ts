// The moving boxes in three.js: as objects, as its instancing examples do it, and as an expert would.

import * as THREE from "three";
import { SWARM, swarmOf } from "../page/scenes.ts";
import { lambert, litScene } from "./three-scene.ts";

const { count, home, velocity, spin } = swarmOf();

function move(position, rotation, box, time) {
  const x = 3 * box;
  const y = x + 1;
  const z = x + 2;
  position.set(home[x] + velocity[x] * time, home[y] + velocity[y] * time, home[z] + velocity[z] * time);
  rotation.set(spin[x] * time, spin[y] * time, spin[z] * time, "YXZ");
}

export function objects({ canvas }) {
  const { scene, render } = litScene(canvas, SWARM);
  const [geometry, material] = [new THREE.BoxGeometry(), lambert()];
  const boxes = Array.from({ length: count }, () => new THREE.Mesh(geometry, material));
  for (const box of boxes) scene.add(box);
  return {
    draw(time) {
      for (let box = 0; box < count; box++) move(boxes[box].position, boxes[box].rotation, box, time);
      render(SWARM);
    },
  };
}

function instancedWith(canvas, matrixOf) {
  const { scene, render } = litScene(canvas, SWARM);
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), lambert(), count);
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  mesh.frustumCulled = false;
  scene.add(mesh);
  return {
    draw(time) {
      for (let box = 0; box < count; box++) mesh.setMatrixAt(box, matrixOf(box, time));
      mesh.instanceMatrix.needsUpdate = true;
      render(SWARM);
    },
  };
}

export function instanced({ canvas }) {
  const dummy = new THREE.Object3D();
  return instancedWith(canvas, (box, time) => {
    move(dummy.position, dummy.rotation, box, time);
    dummy.updateMatrix();
    return dummy.matrix;
  });
}

export function instancedByMatrix({ canvas }) {
  const [position, rotation, matrix] = [new THREE.Vector3(), new THREE.Euler(), new THREE.Matrix4()];
  return instancedWith(canvas, (box, time) => {
    move(position, rotation, box, time);
    return matrix.makeRotationFromEuler(rotation).setPosition(position);
  });
}
