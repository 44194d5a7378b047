// The structure of a model file: its materials, nodes, skins, morph targets and clips. It is plain data, as MeshData is.
import type { Pixels } from "./types.ts";

export type Wrap = "repeat" | "clamp" | "mirror";

/** A picture, and how a material reads it. */
export interface TextureMap {
  pixels: Pixels;
  /** Which texture coordinates it uses: `MeshData.uvs`, or `Model.secondUvs`. */
  set: 0 | 1;
  /** Takes (s, t) to (a s + b t + c, d s + e t + f). In both, t = 0 is the bottom row. */
  transform: [a: number, b: number, c: number, d: number, e: number, f: number];
  wrap: [s: Wrap, t: Wrap];
  minify: "mipmap" | "linear" | "nearest";
  magnify: "linear" | "nearest";
}

export type MapName = "color" | "metallicRoughness" | "normal" | "occlusion" | "emissive";

/** glTF's metallic-roughness material. */
export interface ModelMaterial {
  /** RGBA from 0 to 1, in sRGB. */
  color: number[];
  metallic: number;
  roughness: number;
  /** Linear radiance. */
  emissive: number[];
  normalScale: number;
  occlusionStrength: number;
  alphaMode: "opaque" | "mask" | "blend";
  alphaCutoff: number;
  doubleSided: boolean;
  unlit: boolean;
  maps: Partial<Record<MapName, TextureMap>>;
}

/** A run of `MeshData.indices` that has one material. */
export interface ModelPrimitive {
  material: ModelMaterial;
  first: number;
  count: number;
  /** The file gave it no normals, which in glTF asks for flat shading. */
  faceted?: boolean;
  hasTangents?: boolean;
}

/** Translation, rotation as a quaternion, and scale. */
export const NODE_FLOATS = 10;
export const [TRANSLATION, ROTATION, SCALE] = [0, 3, 7];

export interface ModelNode {
  name: string;
  /** An earlier node, or -1. */
  parent: number;
}

/** Keyframes for some consecutive numbers of a pose. */
export interface ClipChannel {
  offset: number;
  size: number;
  isRotation: boolean;
  interpolation: "LINEAR" | "STEP" | "CUBICSPLINE";
  times: Float32Array;
  /** A cubic spline has an in-tangent, a value and an out-tangent for each key. */
  values: Float32Array;
}

export interface Clip {
  name: string;
  seconds: number;
  channels: ClipChannel[];
}

/** What moves a model's vertices. A rigid part that a clip moves is bound wholly to one joint. */
export interface Skin {
  /** The node of each joint. -1 is the model itself, for the parts that never move. */
  nodes: Int32Array;
  /** 16 numbers for each joint. */
  inverseBindMatrices: Float32Array;
  /** The vertices before morphing and skinning. */
  positions: Float32Array;
  normals: Float32Array;
  tangents?: Float32Array;
  /** Four for each vertex, heaviest first. */
  joints: Float32Array;
  weights: Float32Array;
  /** The most joints that move any one vertex. */
  influences: number;
  morphs?: Morphs;
}

export interface Morphs {
  /** For each vertex: its first entry in `deltas`, its first morph weight, and how many targets it has. */
  ranges: Float32Array;
  /** Eight numbers an entry: the change in position, then in normal, each padded to four. */
  deltas: Float32Array;
}

export interface Model {
  /** One for each material, except that blended ones are kept apart so that they can be sorted. */
  primitives: ModelPrimitive[];
  /** Whether the file's materials are physically based, as glTF's are. */
  physical: boolean;
  secondUvs?: Float32Array;
  /** Four for each vertex. The last is the bitangent's sign. */
  tangents?: Float32Array;
  nodes: ModelNode[];
  /** A pose is NODE_FLOATS for each node, then every morph weight. `MeshData` holds the vertices in this one. */
  restPose: Float32Array;
  clips: Clip[];
  /** Present if it has clips. */
  skin?: Skin;
}

export const DEFAULT_MATERIAL: ModelMaterial = {
  color: [1, 1, 1, 1],
  metallic: 1,
  roughness: 1,
  emissive: [0, 0, 0],
  normalScale: 1,
  occlusionStrength: 1,
  alphaMode: "opaque",
  alphaCutoff: 0.5,
  doubleSided: false,
  unlit: false,
  maps: {},
};
