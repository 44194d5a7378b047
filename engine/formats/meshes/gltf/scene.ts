// A glTF's default scene as flat lists: its nodes, their rest pose, and each use of a primitive.
import type { Document, Node, Primitive } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import { mat4 } from "gl-matrix";
import { checkLimit } from "../../limits.ts";
import type { ModelNode } from "../../model.ts";
import { attributeOf, damaged } from "./accessors.ts";

export const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

export interface SceneNode extends ModelNode {
  source: Node;
  /** Its place in the model, at rest. */
  matrix: mat4;
  /** Its mesh's morph weights at rest, and where they begin among all of the model's. */
  weights: number[];
  firstWeight: number;
}

/** A primitive, placed by one node. */
export interface Draw {
  primitive: Primitive;
  node: number;
  /** Its place in that node, if it is one of the node's instances. */
  instance?: mat4;
  vertices: number;
  triangles: number;
}

function rootsOf(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  return scene?.listChildren() ?? root.listMeshes().map((mesh) => document.createNode().setMesh(mesh));
}

/** Parents come before their children. */
export function listNodes(document: Document): SceneNode[] {
  const nodes: SceneNode[] = [];
  const queue = rootsOf(document).map((source) => ({ source, parent: -1 }));
  let firstWeight = 0;
  for (const { source, parent } of queue) {
    const mesh = source.getMesh();
    const targets = (mesh?.listPrimitives() ?? []).reduce((most, each) => Math.max(most, each.listTargets().length), 0);
    const weights = Array.from({ length: targets }, (_, i) => source.getWeights()[i] ?? mesh?.getWeights()[i] ?? 0);
    // In doubles, since a survey's nodes are in map coordinates.
    const matrix = mat4.multiply([], nodes[parent]?.matrix ?? mat4.create(), source.getMatrix());
    for (const child of source.listChildren()) queue.push({ source: child, parent: nodes.length });
    nodes.push({ name: source.getName(), parent, source, matrix, weights, firstWeight });
    firstWeight += targets;
  }
  return nodes;
}

function instancesOf(node: Node): (mat4 | undefined)[] {
  const instanced = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  const count = instanced?.listAttributes().at(0)?.getCount();
  if (!instanced || count === undefined) return [undefined];
  checkLimit("modelInstances", count);
  const column = (name: string, fallback: number[]) => {
    const size = fallback.length;
    const values = attributeOf(instanced.getAttribute(name), count, size);
    return (i: number) => values?.subarray(i * size, (i + 1) * size) ?? fallback;
  };
  const translation = column("TRANSLATION", [0, 0, 0]);
  const [rotation, scale] = [column("ROTATION", [0, 0, 0, 1]), column("SCALE", [1, 1, 1])];
  return Array.from({ length: count }, (_, i) =>
    mat4.fromRotationTranslationScale([], rotation(i), translation(i), scale(i)),
  );
}

export function listDraws(nodes: readonly SceneNode[]): Draw[] {
  const draws: Draw[] = [];
  let total = 0;
  nodes.forEach(({ source }, node) => {
    const instances = instancesOf(source);
    for (const primitive of source.getMesh()?.listPrimitives() ?? []) {
      const positions = primitive.getAttribute("POSITION");
      if (positions && positions.getElementSize() !== 3) throw damaged("a position does not have three numbers");
      const vertices = positions?.getCount() ?? 0;
      const corners = primitive.getIndices()?.getCount() ?? vertices;
      const mode = primitive.getMode();
      const triangles = mode === TRIANGLES ? Math.floor(corners / 3) : mode > TRIANGLES ? Math.max(0, corners - 2) : 0;
      checkLimit("vertices", (total += vertices * instances.length));
      if (vertices > 0)
        for (const instance of instances) draws.push({ primitive, node, instance, vertices, triangles });
    }
  });
  return draws;
}
