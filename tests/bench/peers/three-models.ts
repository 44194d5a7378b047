// Physically based scenes in three.js: its standard material, its glTF loader and its animation mixer.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { crowdOf, fieldViewAt, GROUND, propsOf, SHADOW } from "../page/game-scenes.ts";
import { BACKGROUND, FOV, HEIGHT, SUN, WIDTH } from "../page/scenes.ts";
import { CONTEXT } from "./context.ts";

const srgb = (color) => new THREE.Color().setRGB(...color, THREE.SRGBColorSpace);
const loadGltf = (bytes) => new GLTFLoader().parseAsync(bytes.buffer, "");

async function studio(canvas, sky, { near, far }) {
  const renderer = new THREE.WebGLRenderer({ canvas, context: canvas.getContext("webgl2", CONTEXT) });
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.debug.checkShaderErrors = false;
  renderer.setClearColor(srgb(BACKGROUND));
  const camera = new THREE.PerspectiveCamera(FOV, WIDTH / HEIGHT, near, far);
  // Lambert's law in three.js divides by pi.
  const sun = new THREE.DirectionalLight(0xffffff, SUN.intensity * Math.PI);
  sun.position.set(...SUN.toward).multiplyScalar(2 * SHADOW.reach);
  const scene = new THREE.Scene().add(sun);
  if (sky) {
    const panorama = new THREE.Texture(await createImageBitmap(new Blob([sky]), { imageOrientation: "flipY" }));
    const mapping = THREE.EquirectangularReflectionMapping;
    scene.environment = Object.assign(panorama, { mapping, colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
    // The middle of its panorama is east, and of ours north.
    scene.environmentRotation.y = scene.backgroundRotation.y = Math.PI / 2;
  }
  function render({ position, target }) {
    camera.position.set(...position);
    camera.lookAt(...target);
    renderer.render(scene, camera);
  }
  return { renderer, scene, sun, render };
}

function geometryOf({ positions, normals, indices }) {
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("normal", new THREE.BufferAttribute(normals, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
}

const materialOf = ({ color, metallic, roughness }) =>
  new THREE.MeshStandardMaterial({ color: srgb(color), metalness: metallic, roughness });

async function field(canvas, sky) {
  const { renderer, scene, sun, render } = await studio(canvas, sky, fieldViewAt(0));
  const { side, reach } = SHADOW;
  renderer.shadowMap.enabled = sun.castShadow = true;
  sun.shadow.mapSize.set(side, side);
  Object.assign(sun.shadow, { normalBias: SHADOW.normalBias, radius: 1.7 });
  Object.assign(sun.shadow.camera, {
    left: -reach,
    right: reach,
    bottom: -reach,
    top: reach,
    near: reach,
    far: 3 * reach,
  });
  const ground = new THREE.Mesh(geometryOf(GROUND.mesh), materialOf(GROUND));
  ground.scale.setScalar(GROUND.size);
  // Drawn last, so that what the props hide is not shaded.
  scene.add(Object.assign(ground, { receiveShadow: true, renderOrder: 1 }));
  return { scene, render };
}

const SHADOWED = { castShadow: true, receiveShadow: true, frustumCulled: false };

export async function props({ canvas, sky, count }) {
  const { scene, render } = await field(canvas, sky);
  const matrix = new THREE.Matrix4();
  const movers = propsOf(count).flatMap(({ places, spin, ...kind }) => {
    const mesh = new THREE.InstancedMesh(geometryOf(kind.mesh), materialOf(kind), places.length);
    scene.add(Object.assign(mesh, SHADOWED));
    function moveTo(time) {
      places.forEach(({ x, z, yaw }, i) =>
        mesh.setMatrixAt(i, matrix.makeRotationY(yaw + spin * time).setPosition(x, 0.5, z)),
      );
      mesh.instanceMatrix.needsUpdate = true;
    }
    moveTo(0);
    return spin ? [moveTo] : [];
  });
  return {
    draw(time) {
      for (const moveTo of movers) moveTo(time);
      render(fieldViewAt(time));
    },
  };
}

/** A skinned mesh and a mixer for each character, as its examples do it. */
export async function crowd({ canvas, bytes, sky, count }) {
  const [{ scene, render }, gltf] = await Promise.all([field(canvas, sky), loadGltf(bytes)]);
  const characters = crowdOf(count).map(({ x, z, yaw, clip, offset }) => {
    const character = clone(gltf.scene);
    character.traverse((part) => part.isMesh && Object.assign(part, SHADOWED));
    character.position.set(x, 0, z);
    character.rotation.y = yaw;
    scene.add(character);
    const mixer = new THREE.AnimationMixer(character);
    mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, clip)).play();
    return { mixer, offset };
  });
  return {
    draw(time) {
      for (const { mixer, offset } of characters) mixer.update(time + offset - mixer.time);
      render(fieldViewAt(time));
    },
  };
}

export async function model({ canvas, bytes, sky, view, clip }) {
  const [{ scene, render }, gltf] = await Promise.all([studio(canvas, sky, view), loadGltf(bytes)]);
  scene.background = scene.environment;
  scene.add(gltf.scene);
  const mixer = new THREE.AnimationMixer(gltf.scene);
  if (clip) mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, clip)).play();
  return {
    draw(time) {
      mixer.setTime(time);
      render(view);
    },
  };
}
