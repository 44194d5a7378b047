// Physically based props and a crowd in Babylon.js: thin instances, frozen materials, and baked vertex animation.

import { BakedVertexAnimationManager } from "@babylonjs/core/BakedVertexAnimation/bakedVertexAnimationManager";
import { VertexAnimationBaker } from "@babylonjs/core/BakedVertexAnimation/vertexAnimationBaker";
import { Bone } from "@babylonjs/core/Bones/bone";
import { Skeleton } from "@babylonjs/core/Bones/skeleton";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera";
import { Engine } from "@babylonjs/core/Engines/engine";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial";
import { EquiRectangularCubeTexture } from "@babylonjs/core/Materials/Textures/equiRectangularCubeTexture";
import { Color3 } from "@babylonjs/core/Maths/math.color";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector";
import { Mesh } from "@babylonjs/core/Meshes/mesh";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData";
import "@babylonjs/core/Meshes/thinInstanceMesh";
import { Scene } from "@babylonjs/core/scene";
import { readFile } from "../../../engine/formats/read.ts";
import { createPoseBuffers, nodeMatrices, samplePose, skinMatrices } from "../../../engine/geometry/pose.ts";
import { crowdOf, fieldViewAt, GROUND, propsOf, SHADOW } from "../page/game-scenes.ts";
import { FOV, SUN } from "../page/scenes.ts";
import { CONTEXT } from "./context.ts";

const BAKE_RATE = 60;

/** `fill(scene, addMesh)` adds what stands on the ground, and gives the function that moves it to a time. */
async function field(canvas, sky, fill) {
  const engine = new Engine(canvas, true, { ...CONTEXT, doNotHandleContextLost: true, useExactSrgbConversions: true });
  const settings = { useRightHandedSystem: true, skipPointerMovePicking: true, skipFrustumClipping: true };
  const scene = Object.assign(new Scene(engine), settings);
  const toneMappingType = ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL;
  Object.assign(scene.imageProcessingConfiguration, { toneMappingEnabled: true, toneMappingType });
  scene.environmentTexture = new EquiRectangularCubeTexture(URL.createObjectURL(new Blob([sky])), scene, 64);
  const { near, far } = fieldViewAt(0);
  const camera = new TargetCamera("camera", Vector3.Zero(), scene);
  Object.assign(camera, { fov: (FOV * Math.PI) / 180, minZ: near, maxZ: far });

  const { side, reach } = SHADOW;
  const sun = Object.assign(new DirectionalLight("sun", new Vector3(...SUN.toward).negate(), scene), {
    intensity: SUN.intensity * Math.PI,
    position: new Vector3(...SUN.toward).scale(2 * reach),
    shadowFrustumSize: 2 * reach,
    shadowMinZ: reach,
    shadowMaxZ: 3 * reach,
  });
  const shadows = Object.assign(new ShadowGenerator(side, sun), {
    usePercentageCloserFiltering: true,
    filteringQuality: ShadowGenerator.QUALITY_MEDIUM,
    bias: 0.0015,
    normalBias: 0.05,
  });

  function addMesh({ mesh: { indices, ...attributes }, color, metallic, roughness }, casts = true) {
    const mesh = Object.assign(new Mesh("mesh", scene), { receiveShadows: true, doNotSyncBoundingInfo: true });
    // Babylon.js winds its faces the other way.
    Object.assign(new VertexData(), attributes, { indices: indices.toReversed() }).applyToMesh(mesh);
    const albedoColor = new Color3(...color).toLinearSpace(true);
    mesh.material = Object.assign(new PBRMaterial("material", scene), { albedoColor, metallic, roughness });
    if (casts) shadows.addShadowCaster(mesh);
    return mesh;
  }
  const moveTo = await fill(scene, addMesh);
  addMesh(GROUND, false).scaling.setAll(GROUND.size);
  function draw(time) {
    const { position, target } = fieldViewAt(time);
    moveTo(time);
    camera.position.set(...position);
    camera.setTarget(new Vector3(...target));
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }
  await scene.whenReadyAsync(true);
  draw(0);
  await scene.whenReadyAsync(true);
  for (const mesh of scene.meshes) mesh.freezeWorldMatrix().material.freeze();
  await new Promise((resolve) => {
    scene.freezeActiveMeshes(false, resolve);
  });
  return { draw };
}

const matrix = new Matrix();

function writeMatrices(matrices, places, y, turn) {
  places.forEach(({ x, z, yaw }, i) =>
    Matrix.RotationYToRef(yaw + turn, matrix)
      .setTranslationFromFloats(x, y, z)
      .copyToArray(matrices, 16 * i),
  );
  return matrices;
}

export const props = ({ canvas, sky, count }) =>
  field(canvas, sky, (_, addMesh) => {
    const movers = propsOf(count).flatMap(({ places, spin, ...kind }) => {
      const [mesh, matrices] = [addMesh(kind), new Float32Array(16 * places.length)];
      mesh.thinInstanceSetBuffer("matrix", writeMatrices(matrices, places, 0.5, 0), 16, !spin);
      function moveTo(time) {
        writeMatrices(matrices, places, 0.5, spin * time);
        mesh.thinInstanceBufferUpdated("matrix");
      }
      return spin ? [moveTo] : [];
    });
    return (time) => movers.forEach((moveTo) => moveTo(time));
  });

/** Every frame of every clip, in the layout of its vertex animation texture: a row has a matrix a bone, and one spare. */
function bakeClips(model) {
  const bones = model.skin.nodes.length;
  const { pose, matrices } = createPoseBuffers(model);
  const rows = new Float32Array(12 * bones);
  const [texels, ranges] = [[], {}];
  for (const clip of model.clips) {
    const [first, frames] = [texels.length / 16 / (bones + 1), Math.round(clip.seconds * BAKE_RATE)];
    ranges[clip.name] = [first, first + frames - 1];
    for (let frame = 0; frame < frames; frame++) {
      skinMatrices(
        rows,
        0,
        model.skin,
        nodeMatrices(matrices, model, samplePose(pose, model, clip, frame / BAKE_RATE)),
      );
      for (let i = 0; i < 16 * (bones + 1); i++)
        texels.push(i % 4 === 3 ? Number(i % 16 === 15) : (rows[12 * (i >> 4) + 4 * (i % 4) + ((i >> 2) % 4)] ?? 0));
    }
  }
  return { texels: Float32Array.from(texels), ranges };
}

export const crowd = ({ canvas, bytes, sky, count }) =>
  field(canvas, sky, async (scene, addMesh) => {
    const { indices, model } = (await readFile("character.glb", bytes)).data;
    const { positions, normals, joints, weights, nodes, influences } = model.skin;
    const vertices = { positions, normals, indices, matricesIndices: joints, matricesWeights: weights };
    const { color, ...material } = model.primitives[0].material;
    const mesh = addMesh({ ...material, color: color.slice(0, 3), mesh: vertices });
    mesh.numBoneInfluencers = influences;
    mesh.skeleton = new Skeleton("skeleton", "skeleton", scene);
    for (const node of nodes) new Bone(`${node}`, mesh.skeleton);

    const { texels, ranges } = bakeClips(model);
    const manager = (mesh.bakedVertexAnimationManager = new BakedVertexAnimationManager(scene));
    manager.texture = new VertexAnimationBaker(scene, mesh).textureFromBakedVertexData(texels);
    const characters = crowdOf(count);
    // Half a frame on, so that rounding down finds the frame.
    const settings = characters.flatMap(({ clip, offset }) => [...ranges[clip], offset * BAKE_RATE + 0.5, BAKE_RATE]);
    mesh.thinInstanceSetBuffer("matrix", writeMatrices(new Float32Array(16 * count), characters, 0, 0), 16);
    mesh.thinInstanceSetBuffer("bakedVertexAnimationSettingsInstanced", Float32Array.from(settings), 4);
    return (time) => (manager.time = time);
  });
