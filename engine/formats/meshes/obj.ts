// Wavefront OBJ: vertices (with colours), normals, texture coordinates, polygons and material colours and textures.
import type { Model, ModelMaterial } from "../model.ts";
import { Scanner } from "../text/scanner.ts";
import type { Assumption, MeshData, Reading, Source } from "../types.ts";
import { colorBytes } from "./colors.ts";
import { loadMaterials } from "./mtl.ts";
import { type ObjData, parseStatements, setCorner } from "./obj-statements.ts";
import { triangulate } from "./triangulate.ts";
import { recentre } from "./recentre.ts";
import { createVertexSplitter, gather } from "./vertex-splitter.ts";

export async function read(source: Source): Promise<Reading<MeshData>> {
  const lists = parseStatements(new Scanner(source.bytes, source.onProgress));
  const assumptions: Assumption[] = [];
  const names = [...new Set(lists.uses.map(({ name }) => name))];
  const materials = await loadMaterials(lists.libraries, names, source, assumptions);
  const { positions, origin } = recentre(lists.positions.toArray(), assumptions);
  const { mesh, materialOf } = weld(lists, positions, materials.length > 1 ? names : []);
  const data: MeshData = {
    kind: "mesh",
    ...mesh,
    origin,
    ...triangulate(mesh.positions, lists.corners.toArray(), lists.sizes.toArray()),
  };
  if (materialOf) Object.assign(data, groupByMaterial(data.indices, materialOf, materials));
  return { format: "OBJ", data, assumptions };
}

/** Sorts the triangles, so that each material is one run of them. */
function groupByMaterial(unsorted: Uint32Array, materialOf: Uint32Array, materials: ModelMaterial[]) {
  const primitives = materials.map((material) => ({ material, first: 0, count: 0 }));
  for (let i = 0; i < unsorted.length; i += 3) primitives[materialOf[unsorted[i]]].count += 3;
  for (let i = 1; i < primitives.length; i++) primitives[i].first = primitives[i - 1].first + primitives[i - 1].count;
  const ends = primitives.map(({ first }) => first);
  const indices = new Uint32Array(unsorted.length);
  for (let i = 0; i < unsorted.length; i++) indices[ends[materialOf[unsorted[i]]]++] = unsorted[i];
  const used = primitives.filter(({ count }) => count > 0);
  const model: Model = { primitives: used, physical: false, nodes: [], restPose: new Float32Array(), clips: [] };
  return { indices, model };
}

/** Makes one vertex of each combination of position, texture coordinate, normal and material, and renumbers `corners`. */
function weld(lists: ObjData, positions: Float32Array, materialNames: string[]) {
  while (lists.colors.length > 0 && lists.colors.length < (positions.length / 3) * 4) lists.colors.push(NaN);
  const colors = lists.colors.length > 0 ? colorBytes(lists.colors.toArray()) : undefined;
  const { values: corners, length: count } = lists.corners;
  const hasUvs = lists.cornerUvs.length > 0 && lists.uvs.length > 0;
  const normalOf = lists.cornerNormals.values;
  // Normals on only some faces would leave the others black.
  const hasNormals =
    lists.normals.length > 0 &&
    count > 0 &&
    lists.cornerNormals.length === count &&
    !normalOf.subarray(0, count).includes(0);
  if (count === 0 || !(hasUvs || hasNormals || materialNames.length > 0)) return { mesh: { positions, colors } };

  if (hasUvs) setCorner(lists.cornerUvs, count, 0);
  const uvOf = lists.cornerUvs.values;
  const numbers = new Map(materialNames.map((name, i) => [name, i + 1]));
  const splitter = createVertexSplitter(positions.length / 3);
  [{ name: undefined, from: 0 }, ...lists.uses].forEach(({ name, from }, use) => {
    const material = numbers.get(name!) ?? 0;
    const end = lists.uses[use]?.from ?? count;
    for (let i = from; i < end; i++) {
      corners[i] = splitter.find(
        corners[i],
        hasUvs ? Math.max(0, uvOf[i] - 1) : 0,
        hasNormals ? normalOf[i] - 1 : 0,
        material,
      );
    }
  });
  const rows = splitter.column(0);
  const mesh = {
    positions: gather(positions, 3, rows),
    colors: colors && gather(colors, 4, rows),
    uvs: hasUvs ? gather(lists.uvs.values, 2, splitter.column(1)) : undefined,
    normals: hasNormals ? gather(lists.normals.values, 3, splitter.column(2)) : undefined,
  };
  return { mesh, materialOf: materialNames.length > 0 ? splitter.column(3) : undefined };
}
