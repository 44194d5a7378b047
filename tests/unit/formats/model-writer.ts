// Writes small GLB files from short descriptions.

import { Document, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { png } from "../../bench/formats/writers.ts";

/** A unit square about the origin that faces +Z, with the picture upright on it. */
export const SQUARE = {
  POSITION: [-0.5, -0.5, 0, 0.5, -0.5, 0, -0.5, 0.5, 0, 0.5, 0.5, 0],
  NORMAL: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
  TEXCOORD_0: [0, 1, 1, 1, 0, 0, 1, 0],
  indices: [0, 1, 2, 2, 1, 3],
};

/** A turn about Z, in degrees, as a quaternion. */
export const turn = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];

const TYPES = { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" };
const SIZES = { translation: 3, rotation: 4, scale: 3, weights: 1 };

/** Calls `target.setName(value)` for each `{ name: value }`. */
function assign(target, values) {
  for (const [name, value] of Object.entries(values)) target[`set${name[0].toUpperCase()}${name.slice(1)}`](value);
  return target;
}

export function modelWriter() {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const accessor = (size, values, Type = Float32Array) =>
    document.createAccessor().setType(TYPES[size]).setArray(Type.from(values)).setBuffer(buffer);
  const extension = (name) => document.createExtension(ALL_EXTENSIONS.find((each) => each.EXTENSION_NAME === name));

  function withAttributes(target, attributes, count) {
    for (const [name, values] of Object.entries(attributes))
      target.setAttribute(
        name,
        accessor(values.length / count, values, name.startsWith("JOINTS") ? Uint8Array : undefined),
      );
    return target;
  }

  return {
    document,
    accessor,
    extension,
    /** `colorAt(x, y)` gives RGBA bytes. */
    texture: (side, colorAt) =>
      assign(document.createTexture(), {
        mimeType: "image/png",
        image: png(side, side, (x, y, channel) => colorAt(x, y)[channel] ?? 255, { channels: 4 }),
      }),
    material: (values = {}) => assign(document.createMaterial(), { metallicFactor: 0, ...values }),
    mesh: ({ indices, targets = [], ...attributes }, material = null) => {
      const count = attributes.POSITION.length / 3;
      const primitive = withAttributes(document.createPrimitive(), attributes, count);
      for (const target of targets)
        primitive.addTarget(withAttributes(document.createPrimitiveTarget(), target, count));
      assign(primitive, { material, indices: accessor(1, indices, Uint16Array) });
      return document.createMesh().addPrimitive(primitive);
    },
    node: (values, parent = scene) => {
      const node = assign(document.createNode(), values);
      parent.addChild(node);
      return node;
    },
    /** Binds the joints where they stand, if they are only translated. */
    skin: (joints) => {
      const inverseOf = (joint) => [
        1,
        0,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
        0,
        1,
        0,
        ...joint.getWorldTranslation().map((at) => -at),
        1,
      ];
      const skin = document.createSkin().setInverseBindMatrices(accessor(16, joints.flatMap(inverseOf)));
      for (const joint of joints) skin.addJoint(joint);
      return skin;
    },
    /** Each channel is `[node, path, times, values, interpolation]`. */
    clip: (name, ...channels) => {
      const animation = document.createAnimation(name);
      for (const [targetNode, targetPath, times, values, interpolation = "LINEAR"] of channels) {
        const keys = { input: accessor(1, times), output: accessor(SIZES[targetPath], values.flat()), interpolation };
        const sampler = assign(document.createAnimationSampler(), keys);
        animation
          .addSampler(sampler)
          .addChannel(assign(document.createAnimationChannel(), { targetNode, targetPath, sampler }));
      }
    },
    write: (dependencies = {}) =>
      new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(dependencies).writeBinary(document),
  };
}

/**
 * An upright bar, 2 high, skinned to a "shoulder" at its foot and an "elbow" halfway, with a "hand" at its top. In one
 * second "left" bends the elbow 90 degrees toward -X. "right" holds it 90 degrees the other way, for two.
 */
export function arm() {
  const writer = modelWriter();
  const shoulder = writer.node({ name: "shoulder" });
  const elbow = writer.node({ name: "elbow", translation: [0, 1, 0] }, shoulder);
  writer.node({ name: "hand", translation: [0, 1, 0] }, elbow);
  const rows = [0, 0.8, 1, 1.2, 2];
  const each = (make) => rows.flatMap((y) => [-0.15, 0.15].flatMap((x) => make(x, y)));
  const mesh = writer.mesh(
    {
      POSITION: each((x, y) => [x, y, 0]),
      NORMAL: each(() => [0, 0, 1]),
      COLOR_0: each((_, y) => [1, y / 2, 0.05]),
      JOINTS_0: each(() => [0, 1, 0, 0]),
      WEIGHTS_0: each((_, y) => [(1 - Math.sign(y - 1)) / 2, (1 + Math.sign(y - 1)) / 2, 0, 0]),
      indices: [0, 2, 4, 6].flatMap((first) => SQUARE.indices.map((index) => first + index)),
    },
    writer.material(),
  );
  writer.node({ mesh, skin: writer.skin([shoulder, elbow]), translation: [5, 5, 5] });
  writer.clip("left", [elbow, "rotation", [0, 1], [turn(0), turn(90)]]);
  writer.clip("right", [elbow, "rotation", [0, 2], [turn(-90), turn(-90)]]);
  return writer;
}
