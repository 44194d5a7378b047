// Refuses a level that is short to write but would exhaust the machine, before any of that work begins.

import { Camera } from "../components/camera.ts";
import { Mesh, sourceRequest, type MeshValues } from "../components/mesh.ts";
import { Scatter } from "../components/scatter.ts";
import type { AssetRequest } from "../core/assets.ts";
import { signature } from "../core/component.ts";
import { Mistake } from "../core/mistake.ts";
import { MAX_ENTITIES } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { grouped } from "../formats/limits.ts";
import { templateNamed, type Blueprint } from "./blueprint.ts";

const MAX_FILES = 1000;
const MAX_CAMERAS = 64;
/** Of distinct meshes, not counting the largest, which its file's own limits bound. */
const MAX_BUILT_VERTICES = 10_000_000;
const MAX_DRAWN_VERTICES = 1_000_000_000;
/** A grid or terrain keeps only a height for each sample. */
const SAMPLES_PER_VERTEX = 8;
/** About what a box, a plane or a cloud of puffs costs. */
const SMALL_SHAPE = 32;

function need(count: number, most: number, what: string, advice = ""): void {
  if (count > most)
    throw new Mistake(`A level holds at most ${grouped(most)} ${what}, not ${grouped(Math.round(count))}.${advice}`, [
      "entities",
    ]);
}

const scattered = (world: World): [Blueprint, number][] =>
  world
    .query(Scatter)
    .map((entity) => world.get(entity, Scatter))
    .flatMap(({ template, count }) => (template ? [[templateNamed(world, template), count]] : []));

/** What can be counted before the level's files are read. */
export function checkCounts(world: World, files: readonly AssetRequest[]): void {
  need(files.length, MAX_FILES, "files");
  const copies = scattered(world).reduce((sum, [{ size }, count]) => sum + size * count, 0);
  need(world.entityCount + copies, MAX_ENTITIES, "entities, with scattered copies");
  const cameras = scattered(world).reduce((sum, [blueprint, count]) => sum + count * camerasIn(blueprint), 0);
  need(world.query(Camera).length + cameras, MAX_CAMERAS, "cameras");
}

const camerasIn = ({ values, children }: Blueprint): number =>
  children.reduce((sum, child) => sum + camerasIn(child), Number(values.has(Camera)));

/** An estimate, since building the mesh is the cost to avoid. */
function verticesOf({ assets }: World, mesh: MeshValues): number {
  const { shape, detail, resolution, tessellation } = mesh;
  if (shape === "sphere" || shape === "torus") return (detail * detail) / 2 + SMALL_SHAPE;
  if (shape === "cylinder" || shape === "cone") return 4 * detail + SMALL_SHAPE;
  const request = sourceRequest(mesh);
  const data = request && assets.reading(request)?.data;
  if (!data) return SMALL_SHAPE;
  if (data.kind === "mesh") return data.positions.length / 3;
  const samples = data.width * data.height;
  if (shape === "bezier") return Math.min(samples * tessellation ** 2, 4_000_000);
  // Refining subdivides small data, up to about this many samples.
  const least = shape === "terrain" && mesh.refine ? 1024 ** 2 : 0;
  return Math.max(least, (shape === "grid" && resolution ** 2) || samples) / SAMPLES_PER_VERTEX;
}

export function checkMeshes(world: World): void {
  const uses = new Map<MeshValues, number>();
  const use = (mesh: MeshValues | undefined, count: number) =>
    mesh?.visible && uses.set(mesh, (uses.get(mesh) ?? 0) + count);
  function useAll({ values, children }: Blueprint, count: number): void {
    use(values.get(Mesh) as MeshValues | undefined, count);
    for (const child of children) useAll(child, count);
  }
  for (const entity of world.query(Mesh)) use(world.get(entity, Mesh), 1);
  for (const [blueprint, count] of scattered(world)) if (count > 0) useAll(blueprint, count);

  const seen = new Set<string>();
  let [built, largest, drawn] = [0, 0, 0];
  for (const [mesh, count] of uses) {
    const vertices = verticesOf(world, mesh);
    drawn += vertices * count;
    // As many small shapes as there can be entities are within the limit, so they need not be told apart.
    if (vertices <= SMALL_SHAPE) continue;
    const key = signature(Mesh, mesh, []);
    if (!seen.has(key)) built += vertices;
    seen.add(key);
    largest = Math.max(largest, vertices);
  }
  const advice = " Entities with the same Mesh share one, so vary Transform.scale instead.";
  need(built - largest, MAX_BUILT_VERTICES, "vertices in distinct meshes", advice);
  need(drawn, MAX_DRAWN_VERTICES, "vertices, with every copy");
}
