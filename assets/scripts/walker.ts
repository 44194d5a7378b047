// Writes models/walker.glb: a rigged, low-polygon mountaineer in one material, with its clips.

import { writeFileSync } from "node:fs";
import { Document, type GLTF, type Node, NodeIO, type TypedArray } from "@gltf-transform/core";
import { mat4, quat, vec3 } from "gl-matrix";
import { assetPath } from "./lib/paths.ts";
import { body } from "./walker/body.ts";
import { CLIPS, poseOf } from "./walker/clips.ts";
import { JOINTS } from "./walker/skeleton.ts";

const INTERVALS = 32;

const document = new Document();
const buffer = document.createBuffer();
const accessor = (type: GLTF.AccessorType, array: TypedArray) =>
  document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
const floats = (type: GLTF.AccessorType, values: number[]) => accessor(type, Float32Array.from(values));

const scene = document.createScene();
const skin = document.createSkin();
const nodes: Record<string, Node> = {};
for (const [name, [parent, at]] of Object.entries(JOINTS)) {
  const [x, y, z] = vec3.subtract([], at, JOINTS[parent]?.[1] ?? [0, 0, 0]);
  nodes[name] = document.createNode(name).setTranslation([x, y, z]);
  (nodes[parent] ?? scene).addChild(nodes[name]);
  skin.addJoint(nodes[name]);
}
const inverseBinds = Object.values(JOINTS).flatMap(([, at]) => [...mat4.fromTranslation([], vec3.negate([], at))]);
skin.setInverseBindMatrices(floats("MAT4", inverseBinds));

// The corners of a flat face are shared by its triangles.
const rowOf = (vertex: number) =>
  Object.values(body).map((values, i) => values.slice(vertex * (i < 3 ? 3 : 4), (vertex + 1) * (i < 3 ? 3 : 4)));
const corners = Array.from({ length: body.positions.length / 3 }, (_, vertex) => rowOf(vertex));
const unique = new Map(corners.map((row) => [row.join(), row]));
const numbers = new Map([...unique.keys()].map((key, index) => [key, index]));
const column = (index: number) => [...unique.values()].flatMap((row) => row[index]);

const primitive = document
  .createPrimitive()
  .setIndices(
    accessor(
      "SCALAR",
      Uint16Array.from(corners, (row) => numbers.get(row.join())!),
    ),
  )
  .setAttribute("POSITION", floats("VEC3", column(0)))
  .setAttribute("NORMAL", floats("VEC3", column(1)))
  .setAttribute("COLOR_0", floats("VEC3", column(2)))
  .setAttribute("JOINTS_0", accessor("VEC4", Uint8Array.from(column(3))))
  .setAttribute("WEIGHTS_0", floats("VEC4", column(4)))
  .setMaterial(document.createMaterial("cloth").setMetallicFactor(0).setRoughnessFactor(0.85));
scene.addChild(document.createNode("walker").setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin));

for (const [name, [seconds, stanceAt]] of Object.entries(CLIPS)) {
  const animation = document.createAnimation(name);
  const phases = Array.from({ length: INTERVALS + 1 }, (_, key) => key / INTERVALS);
  const poses = phases.map((phase) => poseOf(stanceAt(phase)));
  const times = floats(
    "SCALAR",
    phases.map((phase) => phase * seconds),
  );
  const addChannel = (joint: string, path: "translation" | "rotation", values: number[]) => {
    const output = floats(path === "rotation" ? "VEC4" : "VEC3", values);
    const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(nodes[joint]);
    animation.addSampler(sampler).addChannel(channel.setTargetPath(path));
  };
  addChannel(
    "hips",
    "translation",
    poses.flatMap(({ hips }) => hips),
  );
  for (const joint of Object.keys(poses[0].angles))
    addChannel(
      joint,
      "rotation",
      poses.flatMap(({ angles }) => [...quat.fromEuler([], ...angles[joint])]),
    );
}

writeFileSync(assetPath("models/walker.glb"), await new NodeIO().writeBinary(document));
