// Limits on what a level may build and draw, checked before the work begins, since a few lines could exhaust memory.
// Tracks, edits and systems can all raise the cost, so a running total follows the entities that change.

import { Camera } from "../components/camera.ts";
import { Mesh, sourceRequest, type MeshValues } from "../components/mesh.ts";
import type { AssetRequest, LoadOptions } from "../core/assets.ts";
import { trackChanges } from "../core/changes.ts";
import { signature } from "../core/component.ts";
import { ValidationError } from "../core/validation.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import { grouped } from "../formats/limits.ts";

const MAX_FILES = 1000;
const MAX_CAMERAS = 64;
/** In distinct meshes. The largest is not counted, since the limits on files bound it. */
const MAX_BUILT_VERTICES = 10_000_000;
const MAX_DRAWN_VERTICES = 1_000_000_000;
/** A grid or terrain stores only a height for each sample, so it counts for less. */
const SAMPLES_PER_VERTEX = 8;
/** Roughly the vertex count of a box, a plane or a cloud of puffs. */
const SMALL_SHAPE = 32;

/** The message leaves out the count, so that a track which stays over a limit is reported once. */
export function checkLevelLimit(count: number, most: number, what: string): void {
  if (count > most) throw new ValidationError(`A level holds at most ${grouped(most)} ${what}.`, ["entities"]);
}

export async function loadFiles({ assets }: World, files: readonly AssetRequest[], options: LoadOptions) {
  checkLevelLimit(assets.missing(files).length, MAX_FILES, "files");
  await assets.load(files, options);
}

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

/** One distinct mesh, and how many entities draw it. */
interface MeshCost {
  key: string;
  vertices: number;
  uses: number;
}

const emptyTotals = () => ({
  byKey: new Map<string, MeshCost>(),
  byRecord: new WeakMap<MeshValues, MeshCost>(),
  byEntity: [] as (MeshCost | undefined)[],
  built: 0,
  drawn: 0,
});
const totalsOf = perWorld(() => ({ ...emptyTotals(), assetsSeen: -1 }));
const changedMeshes = trackChanges(Mesh);

function costOf(world: World, mesh: MeshValues): MeshCost {
  const { byKey, byRecord } = totalsOf(world);
  let cost = byRecord.get(mesh);
  if (cost?.uses) return cost;
  const vertices = verticesOf(world, mesh);
  // Small shapes cannot exceed the limit even if every entity has its own, so they share a key.
  const key = vertices > SMALL_SHAPE ? signature(Mesh, mesh, []) : `${vertices}`;
  cost = byKey.get(key) ?? { key, vertices, uses: 0 };
  byKey.set(key, cost);
  byRecord.set(mesh, cost);
  return cost;
}

function recount(world: World, entities: Iterable<Entity>): void {
  const totals = totalsOf(world);
  function use(cost: MeshCost | undefined, change: 1 | -1): void {
    if (!cost) return;
    const before = Math.sign(cost.uses);
    cost.uses += change;
    totals.drawn += change * cost.vertices;
    totals.built += (Math.sign(cost.uses) - before) * cost.vertices;
    if (cost.uses === 0) totals.byKey.delete(cost.key);
  }
  for (const entity of entities) {
    const mesh = world.get(entity, Mesh);
    const cost = mesh.visible && world.has(entity, Mesh) ? costOf(world, mesh) : undefined;
    use(cost, 1);
    use(totals.byEntity[entity], -1);
    totals.byEntity[entity] = cost;
  }
}

/** An estimate, with every copy. */
export const drawnVertices = (world: World): number => totalsOf(world).drawn;

/** Throws for as long as the world is over a limit. */
export function checkBudget(world: World): void {
  const totals = totalsOf(world);
  const changed = changedMeshes(world);
  if (totals.assetsSeen !== world.assets.revision) {
    Object.assign(totals, emptyTotals(), { assetsSeen: world.assets.revision });
    changed.addAll(world.query(Mesh));
  }
  if (changed.count > 0) recount(world, changed.take());

  checkLevelLimit(world.query(Camera).length, MAX_CAMERAS, "cameras");
  checkLevelLimit(totals.drawn, MAX_DRAWN_VERTICES, "vertices, with every copy");
  if (totals.built <= MAX_BUILT_VERTICES) return;
  const largest = [...totals.byKey.values()].reduce((most, { vertices }) => Math.max(most, vertices), 0);
  const advice = "Entities with the same Mesh share one, so vary Transform.scale instead";
  checkLevelLimit(totals.built - largest, MAX_BUILT_VERTICES, `vertices in distinct meshes. ${advice}`);
}
