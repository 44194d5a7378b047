// glTF and GLB. The default scene becomes one mesh in its rest pose, and a Model that says how it is drawn and moved.
import type { Material } from "@gltf-transform/core";
import { mat4 } from "gl-matrix";
import { checkLimit } from "../../limits.ts";
import type { Model, ModelMaterial, ModelPrimitive } from "../../model.ts";
import type { Assumption, MeshData, Reading, Source } from "../../types.ts";
import { recentre } from "../recentre.ts";
import { attributeOf, damaged } from "./accessors.ts";
import { readClips, restPoseOf } from "./clips.ts";
import { openDocument } from "./document.ts";
import { bindDraws, type Joint } from "./joints.ts";
import { readMaterials, texCoordsOf } from "./materials.ts";
import { type Draw, listDraws, listNodes, type SceneNode } from "./scene.ts";
import { type BoundDraw, buildSkin, restMatrixOf } from "./skin.ts";
import { copyColors, copyUvs, morphed, place, placeSkinned, trianglesOf, vertexNormals } from "./vertices.ts";

type Materials = Map<Material | null, ModelMaterial>;

const has = ({ primitive }: Draw, attribute: string) => !!primitive.getAttribute(attribute);
const texCoords = ({ primitive }: Draw) => texCoordsOf(primitive.getMaterial());

export async function read(source: Source): Promise<Reading<MeshData>> {
  const assumptions: Assumption[] = [];
  const notes = new Set<string>();
  const document = await openDocument(source, assumptions);
  const nodes = listNodes(document);
  const all = listDraws(nodes);
  const kept = all.some(({ triangles }) => triangles > 0) ? all.filter(({ triangles }) => triangles > 0) : all;
  if (kept.length === 0) throw new Error("the scene has no meshes");
  if (kept.length < all.length) notes.add("Points and lines are left out.");
  if (nodes.some(({ source }) => source.getCamera())) notes.add("The file's cameras are left out.");
  const triangles = kept.reduce((sum, draw) => sum + draw.triangles, 0);
  checkLimit("triangles", triangles);

  const materials = await readMaterials(new Set(kept.map((draw) => draw.primitive.getMaterial())), source, assumptions);
  const { primitives, draws } = groupByMaterial(kept, materials);
  const clips = readClips(document.getRoot().listAnimations(), nodes);
  const { joints, bindings } = bindDraws(draws, nodes, clips, notes);

  // A plain mesh with no normals is left to `Mesh.creaseAngle`.
  const needsNormals =
    triangles > 0 && (clips.length > 0 || draws.some((draw) => has(draw, "NORMAL") || texCoords(draw).length > 1));
  const indices = new Uint32Array(3 * triangles);
  let [vertices, firstIndex] = [0, 0];
  const bound = draws.map((draw, i): BoundDraw => {
    const attribute = (name: string, size: number) =>
      attributeOf(draw.primitive.getAttribute(name), draw.vertices, size);
    const [positions, own] = [attribute("POSITION", 3)!, trianglesOf(draw)];
    const normals = attribute("NORMAL", 3) ?? (needsNormals ? vertexNormals(positions, own) : undefined);
    const tangents = usesTangents(draw, materials) ? attribute("TANGENT", 4) : undefined;
    const parent = bindings[i].joint === 0 ? nodes[draw.node].matrix : mat4.create();
    const bindMatrix = draw.instance && !bindings[i].skinned ? mat4.multiply([], parent, draw.instance) : parent;
    const result = {
      ...draw,
      ...bindings[i],
      shape: { positions, normals, tangents },
      bindMatrix,
      firstVertex: vertices,
    };
    copyTriangles(own, indices.subarray(firstIndex), vertices, mat4.determinant(restMatrixOf(result, joints)) < 0);
    vertices += draw.vertices;
    firstIndex += own.length;
    return result;
  });

  const { positions, tangents, secondUvs, ...attributes } = restVertices(bound, joints, nodes, vertices);
  const model: Model = {
    primitives,
    physical: true,
    secondUvs,
    tangents,
    nodes: nodes.map(({ name, parent }) => ({ name, parent })),
    restPose: restPoseOf(nodes),
    clips,
    skin: clips.length > 0 ? buildSkin(bound, joints, nodes, vertices) : undefined,
  };
  const placed = model.skin ? { positions: new Float32Array(positions) } : recentre(positions, assumptions);
  for (const text of notes) assumptions.push({ text, used: {} });
  const data: MeshData = { kind: "mesh", ...placed, ...attributes, indices, model: triangles > 0 ? model : undefined };
  return { format: source.bytes[0] === 0x67 ? "GLB" : "glTF", data, assumptions };
}

const usesTangents = (draw: Draw, materials: Materials) =>
  has(draw, "TANGENT") && has(draw, "NORMAL") && !!materials.get(draw.primitive.getMaterial())!.maps.normal;

/** Orders the draws so that those which are shaded alike are one run of indices. */
function groupByMaterial(draws: readonly Draw[], materials: Materials) {
  const numbers = new Map([...materials.keys()].map((material, index) => [material, index]));
  const groups = new Map<string, Omit<ModelPrimitive, "first" | "count"> & { draws: Draw[] }>();
  for (const draw of draws) {
    const source = draw.primitive.getMaterial();
    const [material, faceted, hasTangents] = [
      materials.get(source)!,
      !has(draw, "NORMAL"),
      usesTangents(draw, materials),
    ];
    const key = [numbers.get(source), faceted, hasTangents, material.alphaMode === "blend" && draw.node].join();
    if (!groups.has(key)) groups.set(key, { material, faceted, hasTangents, draws: [] });
    groups.get(key)!.draws.push(draw);
  }
  let end = 0;
  const primitives = [...groups.values()].map(({ draws: members, ...primitive }): ModelPrimitive => {
    const count = members.reduce((sum, { triangles }) => sum + 3 * triangles, 0);
    return { ...primitive, first: (end += count) - count, count };
  });
  return { primitives, draws: [...groups.values()].flatMap((group) => group.draws) };
}

/** A mirrored part is wound the other way, so that it still faces out. */
function copyTriangles(from: Uint32Array, into: Uint32Array, firstVertex: number, mirrored: boolean): void {
  const swap = mirrored ? 1 : 0;
  for (let i = 0; i < from.length; i += 3) {
    into[i] = firstVertex + from[i];
    into[i + 1] = firstVertex + from[i + 1 + swap];
    into[i + 2] = firstVertex + from[i + 2 - swap];
  }
}

function restVertices(draws: readonly BoundDraw[], joints: Joint[], nodes: readonly SceneNode[], count: number) {
  const floats = (size: number, isNeeded: (draw: BoundDraw) => unknown) =>
    draws.some(isNeeded) ? new Float32Array(size * count) : undefined;
  const merged = {
    positions: new Float64Array(3 * count),
    normals: draws.every(({ shape }) => shape.normals) ? new Float32Array(3 * count) : undefined,
    tangents: floats(4, ({ shape }) => shape.tangents),
    uvs: floats(2, (draw) => has(draw, `TEXCOORD_${texCoords(draw)[0]}`)),
    secondUvs: floats(2, (draw) => texCoords(draw).length > 1),
    colors: draws.some((draw) => has(draw, "COLOR_0")) ? new Uint8Array(4 * count).fill(255) : undefined,
  };
  for (const draw of draws) {
    const { firstVertex, skinned } = draw;
    const shape = morphed(draw.shape, draw, nodes[draw.node].weights);
    if (skinned) placeSkinned(shape, skinned, joints, merged, firstVertex);
    else place(shape, restMatrixOf(draw, joints), merged, firstVertex);
    [merged.uvs, merged.secondUvs].forEach((uvs, set) => uvs && copyUvs(draw, texCoords(draw)[set], uvs, firstVertex));
    if (merged.colors) copyColors(draw, merged.colors, firstVertex);
  }
  for (let i = 0; i < merged.positions.length; i++)
    if (!Number.isFinite(merged.positions[i])) throw damaged("a position is not a number");
  return merged;
}
