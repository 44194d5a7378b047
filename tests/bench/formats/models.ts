// The models and the sky that the physically based workloads open.

import { join } from "node:path";
import { Document, NodeIO } from "@gltf-transform/core";
import { box, sphere } from "../../../engine/geometry/primitives.ts";
import { jpeg, png } from "./writers.ts";

const WALKER = join(import.meta.dirname, "../../../assets/models/walker.glb");

const rgbPng = (width, height, colorAt) =>
  png(width, height, (x, y, channel) => colorAt(x, y)[channel], { channels: 3 });

function accessorsOf(document) {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
}

function primitiveOf(document, { positions, normals, uvs, indices }) {
  const accessor = accessorsOf(document);
  const primitive = document.createPrimitive().setIndices(accessor("SCALAR", indices));
  primitive.setAttribute("POSITION", accessor("VEC3", positions)).setAttribute("NORMAL", accessor("VEC3", normals));
  return uvs ? primitive.setAttribute("TEXCOORD_0", accessor("VEC2", uvs)) : primitive;
}

/** The walker's skeleton and clips with a box at each joint, since only the main thread is timed. */
export async function lightWalker() {
  const document = await new NodeIO().read(WALKER);
  const [root, accessor, cube] = [document.getRoot(), accessorsOf(document), box()];
  const joints = root.listSkins()[0].listJoints();
  const corners = cube.positions.length / 3;
  const each = (Type, make) => Type.from(joints.flatMap((joint, index) => [...make(joint, index)]));
  const sizeOf = (joint) => (/hips|spine|chest/.test(joint.getName()) ? [0.36, 0.2, 0.24] : [0.15, 0.28, 0.15]);
  const [old] = root.listMeshes()[0].listPrimitives();
  const primitive = primitiveOf(document, {
    positions: each(Float32Array, (joint) =>
      cube.positions.map((at, i) => at * sizeOf(joint)[i % 3] + joint.getWorldTranslation()[i % 3]),
    ),
    normals: each(Float32Array, () => cube.normals),
    uvs: undefined,
    indices: each(Uint16Array, (_, index) => cube.indices.map((vertex) => vertex + index * corners)),
  });
  const fourEach = (values) => Array(corners).fill(values).flat();
  const parentOf = (joint) => Math.max(0, joints.indexOf(joint.getParentNode()));
  const bones = each(Uint8Array, (joint, index) => fourEach([index, parentOf(joint), 0, 0]));
  const weights = each(Float32Array, (_, index) => fourEach(index === 0 ? [1, 0, 0, 0] : [0.75, 0.25, 0, 0]));
  primitive.setAttribute("JOINTS_0", accessor("VEC4", bones)).setAttribute("WEIGHTS_0", accessor("VEC4", weights));
  root.listMeshes()[0].addPrimitive(primitive.setMaterial(old.getMaterial().setBaseColorFactor([0.7, 0.3, 0.15, 1])));
  for (const unused of [...old.listAttributes(), old.getIndices(), old]) unused.dispose();
  return new NodeIO().writeBinary(document);
}

/** The walker between two columns of spheres, of paint and of metal, from polished to matt. */
export async function materialSampler() {
  const document = await new NodeIO().read(WALKER);
  for (const metallic of [0, 1]) {
    for (let row = 0; row < 4; row++) {
      const material = document
        .createMaterial()
        .setMetallicFactor(metallic)
        .setRoughnessFactor(0.1 + 0.3 * row);
      material.setBaseColorFactor(metallic ? [1, 0.77, 0.34, 1] : [0.1, 0.25, 0.7, 1]);
      const mesh = document.createMesh().addPrimitive(primitiveOf(document, sphere(48)).setMaterial(material));
      const node = document.createNode().setMesh(mesh).setScale([0.42, 0.42, 0.42]);
      document
        .getRoot()
        .listScenes()[0]
        .addChild(node.setTranslation([1.8 * metallic - 0.9, 0.22 + 0.45 * row, 0]));
    }
  }
  return new NodeIO().writeBinary(document);
}

/** Hills of `side` vertices a side over the unit square, with a JPEG of colours and PNGs of normals and roughness. */
export async function texturedGlb(side, textureSide) {
  const [positions, normals, uvs] = [3, 3, 2].map((size) => new Float32Array(size * side * side));
  const indices = new Uint32Array(6 * (side - 1) ** 2);
  for (let i = 0, at = 0; i < side * side; i++) {
    const [x, z] = [(i % side) / (side - 1), Math.floor(i / side) / (side - 1)];
    const slope = [0.45 * Math.cos(9 * x) * Math.cos(7 * z), -0.35 * Math.sin(9 * x) * Math.sin(7 * z)];
    positions.set([x, 0.1 + 0.05 * Math.sin(9 * x) * Math.cos(7 * z), z], 3 * i);
    normals.set(
      [-slope[0], 1, -slope[1]].map((part) => part / Math.hypot(1, ...slope)),
      3 * i,
    );
    uvs.set([x, z], 2 * i);
    if (x < 1 && z < 1) indices.set([i, i + side, i + 1, i + 1, i + side, i + side + 1], 6 * at++);
  }
  const document = new Document();
  const wave = (x, y, turns) => Math.sin((turns * x) / textureSide) * Math.cos((turns * y) / textureSide);
  const grain = (x, y) => (Math.imul(x ^ (y << 11), 0x9e3779b1) >>> 29) - 4;
  const texture = (type, bytes) =>
    document.createTexture().setMimeType(`image/${type}`).setImage(new Uint8Array(bytes));
  const rgb = (colorAt) => rgbPng(textureSide, textureSide, colorAt);
  const colors = await jpeg(textureSide, textureSide, (x, y) => [150 + 60 * wave(x, y, 40) + grain(x, y), 140, 90]);
  const material = document
    .createMaterial()
    .setMetallicFactor(0)
    .setBaseColorTexture(texture("jpeg", colors))
    .setNormalTexture(
      texture(
        "png",
        rgb((x, y) => [128 + 30 * wave(x, y, 90), 128 + grain(x, y), 250].map(Math.round)),
      ),
    )
    .setMetallicRoughnessTexture(
      texture(
        "png",
        rgb((x, y) => [255, Math.round(170 + 60 * wave(x, y, 25)) + grain(x, y), 0]),
      ),
    );
  const mesh = document
    .createMesh()
    .addPrimitive(primitiveOf(document, { positions, normals, uvs, indices }).setMaterial(material));
  document.createScene().addChild(document.createNode().setMesh(mesh));
  return new NodeIO().writeBinary(document);
}

/** A panorama that varies only with height, and slowly, so that engines agree however they turn and filter it. */
export const softSky = () =>
  rgbPng(256, 128, (_, y) => [125, 150, 190].map((top, k) => Math.round(top + (([110, 105, 95][k] - top) * y) / 127)));
