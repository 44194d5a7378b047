// glTF and GLB: the scene's meshes, placed by their nodes and merged, with base colours and their textures.
import {
  type Accessor,
  type Document,
  type Material,
  MathUtils,
  type Node,
  type Primitive,
  type Texture,
} from "@gltf-transform/core";
import { mat3, mat4, vec3 } from "gl-matrix";
import { checkLimit } from "../limits.ts";
import type { Assumption, MeshData, Pixels, Reading, Source } from "../types.ts";
import { decodePath, openDocument } from "./gltf-document.ts";
import { loadTexture, bakeMaterials, DEFAULT_MATERIAL } from "./materials.ts";
import { recentre } from "./recentre.ts";

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

/** A primitive, placed by one node. */
interface Draw {
  primitive: Primitive;
  matrix: mat4;
  vertices: number;
  triangles: number;
}

type ExactMesh = Omit<MeshData, "positions"> & { positions: Float64Array };

export async function read(source: Source): Promise<Reading<MeshData>> {
  const assumptions: Assumption[] = [];
  const all = listDraws(await openDocument(source));
  const draws = all.some(({ triangles }) => triangles > 0) ? all.filter(({ triangles }) => triangles > 0) : all;
  if (draws.length === 0) throw new Error("the scene has no meshes");
  if (draws.length < all.length) assumptions.push({ text: "Points and lines are left out.", used: {} });

  const vertices = draws.reduce((sum, draw) => sum + draw.vertices, 0);
  const triangles = draws.reduce((sum, draw) => sum + draw.triangles, 0);
  checkLimit("vertices", vertices);
  checkLimit("triangles", triangles);
  const data: ExactMesh = {
    kind: "mesh",
    positions: new Float64Array(vertices * 3),
    indices: new Uint32Array(triangles * 3),
  };
  if (draws.every(({ primitive }) => primitive.getAttribute("NORMAL"))) data.normals = new Float32Array(vertices * 3);
  if (draws.some(({ primitive }) => uvsOf(primitive))) data.uvs = new Float32Array(vertices * 2);
  if (draws.some(({ primitive }) => primitive.getAttribute("COLOR_0")))
    data.colors = new Uint8Array(vertices * 4).fill(255);

  const materials = [...new Set(draws.map(({ primitive }) => primitive.getMaterial()))];
  const materialOf = new Uint32Array(vertices);
  let [firstVertex, firstIndex] = [0, 0];
  for (const draw of draws) {
    copyVertices(draw, data, firstVertex);
    copyTriangles(draw, data.indices.subarray(firstIndex), firstVertex);
    materialOf.fill(materials.indexOf(draw.primitive.getMaterial()), firstVertex, firstVertex + draw.vertices);
    firstVertex += draw.vertices;
    firstIndex += draw.triangles * 3;
  }
  for (let i = 0; i < data.positions.length; i++)
    if (!Number.isFinite(data.positions[i])) throw new Error("the glTF is damaged (a position is not a number)");
  const mesh = { ...data, ...recentre(data.positions, assumptions) };
  bakeMaterials(mesh, materialOf, await loadMaterials(materials, source, assumptions), assumptions);
  return { format: source.bytes[0] === 0x67 ? "GLB" : "glTF", data: mesh, assumptions };
}

function listDraws(document: Document): Draw[] {
  const root = document.getRoot();
  const draws: Draw[] = [];
  const add = (primitives: Primitive[], matrix: mat4) => {
    for (const primitive of primitives) {
      const vertices = primitive.getAttribute("POSITION")?.getCount() ?? 0;
      const corners = primitive.getIndices()?.getCount() ?? vertices;
      const mode = primitive.getMode();
      const triangles = mode === TRIANGLES ? Math.floor(corners / 3) : mode > TRIANGLES ? Math.max(0, corners - 2) : 0;
      if (vertices > 0) draws.push({ primitive, matrix, vertices, triangles });
    }
  };
  const visit = (node: Node, parent: mat4) => {
    const matrix = mat4.multiply(Array<number>(16), parent, node.getMatrix());
    // A skinned mesh ignores its node.
    add(node.getMesh()?.listPrimitives() ?? [], node.getSkin() ? mat4.create() : matrix);
    for (const child of node.listChildren()) visit(child, matrix);
  };
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  for (const node of scene?.listChildren() ?? []) visit(node, mat4.create());
  if (!scene) for (const mesh of root.listMeshes()) add(mesh.listPrimitives(), mat4.create());
  return draws;
}

const uvsOf = (primitive: Primitive) =>
  primitive.getAttribute(`TEXCOORD_${primitive.getMaterial()?.getBaseColorTextureInfo()?.getTexCoord() ?? 0}`);

const linearToSrgb = (linear: number, channel: number) =>
  channel === 3 || linear >= 1 ? linear : linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear;

function copyVertices(
  { primitive, matrix, vertices }: Draw,
  { positions, normals, uvs, colors }: ExactMesh,
  first: number,
): void {
  const value: [number, number, number] = [0, 0, 0];
  const copy = (
    from: Accessor | null,
    into: Float64Array | Float32Array | Uint8Array | undefined,
    size: number,
    convert: () => unknown,
  ) => {
    if (!from || !into) return;
    const [stored, stride] = [from.getArray()!, from.getElementSize()];
    const scale = from.getNormalized() ? MathUtils.decodeNormalizedInt(1, from.getComponentType()) : 1;
    for (let i = 0; i < vertices; i++) {
      for (let k = 0; k < stride; k++) value[k] = stored[i * stride + k] * scale;
      convert();
      for (let k = 0; k < size && k < stride; k++) into[(first + i) * size + k] = value[k];
    }
  };
  const normalMatrix = mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create();
  copy(primitive.getAttribute("POSITION"), positions, 3, () => vec3.transformMat4(value, value, matrix));
  copy(primitive.getAttribute("NORMAL"), normals, 3, () =>
    vec3.normalize(value, vec3.transformMat3(value, value, normalMatrix)),
  );
  copy(uvsOf(primitive), uvs, 2, () => (value[1] = 1 - value[1]));
  copy(primitive.getAttribute("COLOR_0"), colors, 4, () => {
    for (let k = 0; k < value.length; k++) value[k] = Math.min(255, 255 * linearToSrgb(value[k], k) + 0.5);
  });
}

function copyTriangles({ primitive, matrix, vertices, triangles }: Draw, into: Uint32Array, firstVertex: number): void {
  const indices = primitive.getIndices()?.getArray();
  const vertexAt = (corner: number) => {
    const vertex = indices ? indices[corner] : corner;
    if (!(vertex >= 0 && vertex < vertices))
      throw new Error(`vertex ${vertex} does not exist: the last is ${vertices - 1}`);
    return firstVertex + vertex;
  };
  const mode = primitive.getMode();
  const mirrored = mat4.determinant(matrix) < 0 ? 1 : 0;
  for (let t = 0; t < triangles; t++) {
    const start = mode === TRIANGLES ? 3 * t : t;
    const swap = mode === STRIP ? mirrored ^ (t & 1) : mirrored;
    into[3 * t] = vertexAt(mode === FAN ? 0 : start);
    into[3 * t + 1] = vertexAt(start + 1 + swap);
    into[3 * t + 2] = vertexAt(start + 2 - swap);
  }
}

async function loadMaterials(materials: (Material | null)[], source: Source, assumptions: Assumption[]) {
  const pictures = new Map<Texture | null, Pixels | undefined>();
  for (const texture of new Set(materials.map((material) => material?.getBaseColorTexture()))) {
    if (!texture) continue;
    const embedded = texture.getImage() ?? undefined;
    const name = embedded ? texture.getName() || "an embedded picture" : decodePath(texture.getURI());
    pictures.set(texture, await loadTexture(source, name, assumptions, embedded));
  }
  return materials.map((material) => ({
    color: material?.getBaseColorFactor().map(linearToSrgb) ?? DEFAULT_MATERIAL.color,
    texture: pictures.get(material?.getBaseColorTexture() ?? null),
  }));
}
