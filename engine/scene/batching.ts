// Keeps every visible Mesh in the batch that draws it. Runs after transforms, and looks only at what changed.

import { Material, textureRequest, type MaterialValues } from "../components/material.ts";
import { Mesh } from "../components/mesh.ts";
import { trackChanges } from "../core/changes.ts";
import { signature } from "../core/component.ts";
import { ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { alphaModeOf } from "./alpha.ts";
import { Batch } from "./batch.ts";
import { geometryOf, meshOf } from "./geometry.ts";
import { worldMatrices } from "./transform.ts";

const changedDrawables = trackChanges(Mesh, Material);
const batching = perWorld((world) => ({
  batches: [] as Batch[],
  byGeometry: new WeakMap<Geometry, Map<string, Batch>>(),
  batchOf: worldMatrices(world).watchers as (Batch | undefined)[],
  slotOf: new Uint32Array(ENTITY_SLOTS),
  assetsSeen: 0,
}));

export const batchesOf = (world: World): readonly Batch[] => batching(world).batches;

export const batchOf = (world: World, entity: Entity): Batch | undefined => batching(world).batchOf[entity];

export const LARGE_RADIUS = 100;

/** Whether it holds a plane or a box that is large enough for the eye to come very close, compared with its size. */
export const hasLargeFaces = ({ geometry, radius, maxScale }: Batch): boolean =>
  radius * maxScale >= LARGE_RADIUS && ["plane", "box"].includes(meshOf(geometry)!.shape);

const batchKeys = new WeakMap<MaterialValues, string>();

function batchKeyOf(material: MaterialValues): string {
  let key = batchKeys.get(material);
  if (key === undefined) {
    key = signature(Material, material, ["color", "opacity"]) + (material.opacity < 1 ? "blended" : "");
    batchKeys.set(material, key);
  }
  return key;
}

function batchFor(world: World, geometry: Geometry, material: MaterialValues): Batch {
  const { batches, byGeometry } = batching(world);
  const ofGeometry = byGeometry.get(geometry) ?? new Map<string, Batch>();
  const request = geometry.kind === "mesh" && textureRequest(material);
  const texture = request && world.assets.find(request);
  const alpha = texture ? alphaModeOf(texture) : "opaque";
  let batch = ofGeometry.get(batchKeyOf(material));
  if (batch?.alpha !== alpha) {
    batch = new Batch(geometry, material, worldMatrices(world), alpha);
    byGeometry.set(geometry, ofGeometry.set(batchKeyOf(material), batch));
    batches.push(batch);
  }
  return batch;
}

function rebatch(world: World, entity: Entity): void {
  const { batchOf, slotOf } = batching(world);
  const geometry = world.has(entity, Mesh) && world.get(entity, Mesh).visible ? geometryOf(world, entity) : undefined;
  const material = geometry ? world.get(entity, Material) : Material.defaults;
  const before = batchOf[entity];
  const after = geometry && batchFor(world, geometry, material);
  if (before !== after) {
    before?.remove(slotOf[entity]);
    if (after) slotOf[entity] = after.add(entity, world.births[entity]);
    batchOf[entity] = after;
  }
  after?.setTint(slotOf[entity], material);
}

export function batchingSystem(world: World): void {
  const state = batching(world);
  const changed = changedDrawables(world);
  if (state.assetsSeen !== world.assets.revision) changed.addAll(world.query(Mesh));
  state.assetsSeen = world.assets.revision;

  for (let i = 0; i < changed.count; i++) rebatch(world, changed.entities[i]);
  if (changed.count > 0) {
    for (const batch of state.batches) {
      batch.compact(world.births, state.slotOf);
      const [siblings, key] = [state.byGeometry.get(batch.geometry), batchKeyOf(batch.material)];
      if (batch.entities.length === 0 && siblings?.get(key) === batch) siblings.delete(key);
    }
    state.batches = state.batches.filter(({ entities }) => entities.length > 0);
    // Order decides which surface wins a tie in depth, so it must not depend on the frames that were drawn before.
    state.batches.sort((a, b) => world.births[a.entities[0]] - world.births[b.entities[0]]);
  }
  changed.clear();

  for (const batch of state.batches) if (batch.moved) batch.updateBounds();
}

/** Half the diagonal of the box around everything that is drawn, or 1 if nothing is. */
export function sceneRadius(world: World): number {
  const extent = (axis: number) => {
    let [low, high] = [Infinity, -Infinity];
    for (const { box } of batchesOf(world)) {
      low = Math.min(low, box[axis] - box[3 + axis]);
      high = Math.max(high, box[axis] + box[3 + axis]);
    }
    return Math.max(0, high - low);
  };
  return Math.hypot(extent(0), extent(1), extent(2)) / 2 || 1;
}
