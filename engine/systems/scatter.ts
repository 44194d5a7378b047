// Places copies of a template on a terrain, and again whenever the Scatter or the terrain changes.

import { createNoise2D } from "simplex-noise";
import { Material } from "../components/material.ts";
import { Scatter } from "../components/scatter.ts";
import { Transform } from "../components/transform.ts";
import { trackChanges } from "../core/changes.ts";
import type { ValuesOf } from "../core/component.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { frozen } from "../core/immutable.ts";
import { seededRandom } from "../core/random.ts";
import { MAX_ENTITIES, type Entity } from "../core/store.ts";
import { cos, sin } from "../core/trig.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Lattice } from "../geometry/geometry.ts";
import { prefabOf, instantiate, templateNamed, type Prefab } from "../level/prefab.ts";
import { checkLevelLimit } from "../scene/budget.ts";
import { worldPosition } from "../scene/transform.ts";
import { groundNamed, type Ground } from "../terrain/ground.ts";

type Settings = ValuesOf<typeof Scatter>;

/** Rejection sampling gives up after this many tries for each copy. */
const TRIES = 12;
/** Copies share this many materials. */
const SHADES = 8;

interface Placement {
  /** The values that the placement depends on. */
  inputs: unknown[];
  settings: Settings;
  copies: { entity: Entity; birth: number }[];
}

const placementsOf = perWorld(() => new Map<Entity, Placement>());
const changedScatters = trackChanges(Scatter);
const ranges = new WeakMap<Lattice, [number, number]>();

/** The y of the ground's lowest and highest points. */
function heightRange({ lattice, displace, toWorld }: Ground): number[] {
  if (!ranges.has(lattice)) {
    let [low, high] = [Infinity, -Infinity];
    for (const height of lattice.heights) {
      if (height < low) low = height;
      if (height > high) high = height;
    }
    ranges.set(lattice, [low, high]);
  }
  return ranges.get(lattice)!.map((height) => displace(height) * toWorld[5] + toWorld[13]);
}

/** Calls `place` for each accepted point, with two random numbers for its scale and its yaw. */
function samplePoints(
  ground: Ground,
  centre: Vec3,
  settings: Settings,
  place: (at: Vec3, size: number, yaw: number) => void,
) {
  const { count, radius, heights, slopes, patches, seed } = settings;
  const { toWorld: m, lattice } = ground;
  // Each Scatter's points depend on its position, but the noise does not, so neighbours' patches join up.
  const random = seededRandom(radius > 0 ? seed + Math.round(centre[0] * 31 + centre[2] * 1009) : seed);
  const noise = createNoise2D(seededRandom(seed));
  const [low, high] = heightRange(ground);
  const [maxUp, minUp] = slopes.map((slope) => cos(slope));
  for (let tries = 0, placed = 0; placed < count && tries < count * TRIES; tries++) {
    // prettier-ignore
    const u = random(), v = random(), threshold = random(), size = random(), yaw = random();
    const column = u * (lattice.columns - 1);
    const row = v * (lattice.rows - 1);
    const away = radius * Math.sqrt(u);
    const x = radius > 0 ? centre[0] + away * cos(360 * v) : m[0] * column + m[8] * row + m[12];
    const z = radius > 0 ? centre[2] + away * sin(360 * v) : m[2] * column + m[10] * row + m[14];
    if (patches > 0 && noise(x / patches / 2, z / patches / 2) < threshold * 0.6 - 0.1) continue;
    if (radius > 0 && !ground.covers(x, z)) continue;
    const y = ground.heightAt(x, z);
    const fraction = high === low ? 0 : (y - low) / (high - low);
    if (fraction < heights[0] - 1e-6 || fraction > heights[1] + 1e-6) continue;
    const up = ground.normalAt(x, z)[1];
    if (up > maxUp + 1e-9 || up < minUp) continue;
    place([x, y, z], size, yaw);
    placed++;
  }
}

const scatters = ({ values, children }: Prefab): boolean => values.has(Scatter) || children.some(scatters);

function shadesOf(prefab: Prefab, shade: number): Prefab[] {
  const material = (prefab.values.get(Material) ?? Material.defaults) as ValuesOf<typeof Material>;
  return Array.from({ length: SHADES }, (_, index) => {
    const color = toVec3(material.color.map((channel) => channel * (1 - (shade * index) / (SHADES - 1))));
    return { ...prefab, values: new Map(prefab.values).set(Material, frozen({ ...material, color })) };
  });
}

function removeCopies(world: World, copies: Placement["copies"]): void {
  for (const { entity, birth } of copies) if (world.births[entity] === birth) world.remove(entity);
  world.flushRemovals();
}

function placeCopies(world: World, placement: Placement, settings: Settings, ground: Ground, centre: Vec3): void {
  const { copies } = placement;
  const sameMaterials =
    settings.template === placement.settings.template && settings.shade === placement.settings.shade;
  if (!sameMaterials) removeCopies(world, copies.splice(0));
  placement.settings = settings;
  const prefab = prefabOf(world, { template: settings.template });
  if (scatters(prefab)) throw new Error(`The template "${settings.template}" is scattered, so it cannot scatter.`);
  const shades = shadesOf(prefab, settings.shade);
  const own = prefab.values.get(Transform) as ValuesOf<typeof Transform>;
  const { position, rotation, scale } = world.arrays(Transform);
  const [smallest, largest] = settings.scales;
  let count = 0;
  samplePoints(ground, centre, settings, (at, size, yaw) => {
    if (count === copies.length) {
      const made = instantiate(world, shades[count % SHADES]);
      copies.push({ entity: made, birth: world.births[made] });
    }
    const { entity, birth } = copies[count++];
    if (world.births[entity] !== birth) return;
    const factor = smallest + size * (largest - smallest);
    for (let axis = 0; axis < 3; axis++) {
      position[3 * entity + axis] = at[axis] + own.position[axis] * factor;
      scale[3 * entity + axis] = own.scale[axis] * factor;
    }
    rotation[3 * entity + 1] = 360 * yaw;
    world.touch(entity, Transform);
  });
  removeCopies(world, copies.splice(count));
}

function checkCopies(world: World): void {
  let copies = 0;
  for (const entity of world.query(Scatter)) {
    const { template, count } = world.get(entity, Scatter);
    if (template) copies += count * templateNamed(world, template).size;
  }
  checkLevelLimit(copies, MAX_ENTITIES, "entities, with scattered copies");
  changedScatters(world).clear();
}

export function scatterSystem(world: World): void {
  if (changedScatters(world).count > 0) checkCopies(world);
  const placed = placementsOf(world);
  for (const [entity, { copies }] of placed) {
    if (world.has(entity, Scatter)) continue;
    removeCopies(world, copies);
    placed.delete(entity);
  }
  for (const entity of world.query(Scatter)) {
    const settings = world.get(entity, Scatter);
    const ground = settings.template ? groundNamed(world, settings.over) : undefined;
    const centre = settings.radius > 0 ? worldPosition(world, entity) : toVec3([0, 0, 0]);
    const shape = ground ? [ground.lattice, ground.displace(0.5), ground.displace(1), ...ground.toWorld] : [];
    const inputs = [settings, centre[0], centre[2], !ground, ...shape];
    const placement = placed.get(entity) ?? { inputs: [], settings, copies: [] };
    if (inputs.every((input, i) => input === placement.inputs[i])) continue;
    placed.set(entity, Object.assign(placement, { inputs }));
    if (ground) placeCopies(world, placement, settings, ground, centre);
    else removeCopies(world, placement.copies.splice(0));
  }
}
