// Refuses what is short to write but would exhaust the machine, before any of that work begins. Tracks, edits and
// programs can all raise a cost, so a running total follows the entities that change.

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
/** Of distinct meshes, not counting the largest, which its file's own limits bound. */
const MAX_BUILT_VERTICES = 10_000_000;
const MAX_DRAWN_VERTICES = 1_000_000_000;
/** A grid or terrain keeps only a height for each sample. */
const SAMPLES_PER_VERTEX = 8;
/** About what a box, a plane or a cloud of puffs costs. */
const SMALL_SHAPE = 32;

/** The message leaves out the count, so that a track which stays over a limit is reported once. */
export function checkLimit(count: number, most: number, what: string): void {
  if (count > most) throw new ValidationError(`A level holds at most ${grouped(most)} ${what}.`, ["entities"]);
}

export async function loadFiles({ assets }: World, files: readonly AssetRequest[], options: LoadOptions) {
  checkLimit(assets.missing(files).length, MAX_FILES, "files");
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
interface Charge {
  key: string;
  vertices: number;
  uses: number;
}

const emptyLedger = () => ({
  byKey: new Map<string, Charge>(),
  byRecord: new WeakMap<MeshValues, Charge>(),
  byEntity: [] as (Charge | undefined)[],
  built: 0,
  drawn: 0,
});
const ledgerOf = perWorld(() => ({ ...emptyLedger(), assetsSeen: -1 }));
const changedMeshes = trackChanges(Mesh);

function chargeFor(world: World, mesh: MeshValues): Charge {
  const { byKey, byRecord } = ledgerOf(world);
  let charge = byRecord.get(mesh);
  if (charge?.uses) return charge;
  const vertices = verticesOf(world, mesh);
  // As many small shapes as there can be entities are within the limit, so they need not be told apart.
  const key = vertices > SMALL_SHAPE ? signature(Mesh, mesh, []) : `${vertices}`;
  charge = byKey.get(key) ?? { key, vertices, uses: 0 };
  byKey.set(key, charge);
  byRecord.set(mesh, charge);
  return charge;
}

function recount(world: World, entities: Iterable<Entity>): void {
  const ledger = ledgerOf(world);
  function use(charge: Charge | undefined, change: 1 | -1): void {
    if (!charge) return;
    const before = Math.sign(charge.uses);
    charge.uses += change;
    ledger.drawn += change * charge.vertices;
    ledger.built += (Math.sign(charge.uses) - before) * charge.vertices;
    if (charge.uses === 0) ledger.byKey.delete(charge.key);
  }
  for (const entity of entities) {
    const mesh = world.get(entity, Mesh);
    const charge = mesh.visible && world.has(entity, Mesh) ? chargeFor(world, mesh) : undefined;
    use(charge, 1);
    use(ledger.byEntity[entity], -1);
    ledger.byEntity[entity] = charge;
  }
}

/** Throws for as long as the world is over a limit. */
export function checkBudget(world: World): void {
  const ledger = ledgerOf(world);
  const changed = changedMeshes(world);
  if (ledger.assetsSeen !== world.assets.revision) {
    Object.assign(ledger, emptyLedger(), { assetsSeen: world.assets.revision });
    changed.addAll(world.query(Mesh));
  }
  if (changed.count > 0) recount(world, changed.take());

  checkLimit(world.query(Camera).length, MAX_CAMERAS, "cameras");
  checkLimit(ledger.drawn, MAX_DRAWN_VERTICES, "vertices, with every copy");
  if (ledger.built <= MAX_BUILT_VERTICES) return;
  const largest = [...ledger.byKey.values()].reduce((most, { vertices }) => Math.max(most, vertices), 0);
  const advice = "Entities with the same Mesh share one, so vary Transform.scale instead";
  checkLimit(ledger.built - largest, MAX_BUILT_VERTICES, `vertices in distinct meshes. ${advice}`);
}
