// Points relative to a terrain, as flight keys give them. X and z run from -1 to 1 across it. Y is the height above
// its canopy, in halves of its longer side. The canopy is a smooth sheet that rests on the peaks, so a flight stays
// clear of any terrain at any exaggeration, without following every dip. Something wide, such as a cloud, can count
// its y from the summit instead. From the base, y is 0 at the lowest point and 1 at the highest, so the key is
// stretched with the terrain.

import { vec3 } from "gl-matrix";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Track } from "../core/track.ts";
import type { Lattice } from "../geometry/geometry.ts";
import type { HeightSurface } from "./height-surface.ts";

const NODES = 49;
/** A cubic B-spline blends nodes up to two cells away, so each must top the ground that far around it. */
const REACH = 2;
const RELAXATIONS = 60;

const clampNode = (index: number) => Math.max(0, Math.min(NODES - 1, index));
const node = (sheet: Float32Array, x: number, z: number) => sheet[clampNode(z) * NODES + clampNode(x)];
const overNodes = (value: (x: number, z: number, at: number) => number) =>
  new Float32Array(NODES * NODES).map((_, at) => value(at % NODES, Math.floor(at / NODES), at));

function drapeCanopy({ columns, rows, heights }: Lattice): Float32Array {
  const samples = (index: number, count: number) => {
    const scale = (count - 1) / (NODES - 1);
    return [Math.max(0, Math.floor((index - 0.5) * scale)), Math.min(count - 1, Math.ceil((index + 0.5) * scale))];
  };
  const tops = overNodes((x, z) => {
    const [[west, east], [north, south]] = [samples(x, columns), samples(z, rows)];
    let top = -Infinity;
    for (let row = north; row <= south; row++) {
      for (let at = row * columns + west; at <= row * columns + east; at++) if (heights[at] > top) top = heights[at];
    }
    return top;
  });
  const floor = overNodes((x, z) => {
    let top = -Infinity;
    for (let dz = -REACH; dz <= REACH; dz++)
      for (let dx = -REACH; dx <= REACH; dx++) top = Math.max(top, node(tops, x + dx, z + dz));
    return top;
  });
  let sheet = floor;
  for (let pass = 0; pass < RELAXATIONS; pass++) {
    const old = sheet;
    sheet = overNodes((x, z, at) => {
      const around = node(old, x - 1, z) + node(old, x + 1, z) + node(old, x, z - 1) + node(old, x, z + 1);
      return Math.max(floor[at], (old[at] + around) / 5);
    });
  }
  return sheet;
}

const canopies = new WeakMap<Lattice, { sheet: Float32Array; summit: number }>();

function canopyOf(lattice: Lattice) {
  if (!canopies.has(lattice)) {
    const sheet = drapeCanopy(lattice);
    canopies.set(lattice, { sheet, summit: Math.max(...sheet) });
  }
  return canopies.get(lattice)!;
}

const splineWeights = (t: number) => [
  (1 - t) ** 3,
  3 * t ** 3 - 6 * t * t + 4,
  -3 * t ** 3 + 3 * t * t + 3 * t + 1,
  t ** 3,
];

const summitHeight = ({ lattice, displace }: HeightSurface) => displace(canopyOf(lattice).summit);

function canopyHeight({ lattice, displace }: HeightSurface, x: number, z: number): number {
  const { sheet } = canopyOf(lattice);
  const [u, v] = [x, z].map((side) => ((side + 1) / 2) * (NODES - 1));
  const [across, along] = [u, v].map((at) => splineWeights(at - Math.floor(at)));
  let sum = 0;
  for (let j = 0; j < 4; j++) {
    for (let i = 0; i < 4; i++) sum += across[i] * along[j] * node(sheet, Math.floor(u) + i - 1, Math.floor(v) + j - 1);
  }
  return displace(sum / 36);
}

/** One unit of a key's y, in the lattice's heights. */
function altitudeUnit({ toWorld, lattice }: HeightSurface): number {
  const [east, up, south] = [0, 4, 8].map((at) => Math.hypot(toWorld[at], toWorld[at + 1], toWorld[at + 2]));
  return Math.max(east * (lattice.columns - 1), south * (lattice.rows - 1)) / 2 / up;
}

const ranges = new WeakMap<Lattice, [lowest: number, relief: number]>();

function rangeOf(lattice: Lattice): [lowest: number, relief: number] {
  if (!ranges.has(lattice)) {
    let [min, max] = [Infinity, -Infinity];
    for (let i = 0, { heights } = lattice; i < heights.length; i++) {
      if (heights[i] < min) min = heights[i];
      if (heights[i] > max) max = heights[i];
    }
    ranges.set(lattice, [min, max - min]);
  }
  return ranges.get(lattice)!;
}

/** The lattice height that a key's y counts from, and the size of its unit. */
function datumOf(ground: HeightSurface, x: number, z: number, above: Track["above"]): [origin: number, unit: number] {
  if (above !== "base")
    return [above === "summit" ? summitHeight(ground) : canopyHeight(ground, x, z), altitudeUnit(ground)];
  const [lowest, relief] = rangeOf(ground.lattice);
  return [lowest, relief || altitudeUnit(ground)];
}

export function fromRelative(ground: HeightSurface, [x, y, z]: Vec3, above?: Track["above"]): Vec3 {
  const { columns, rows } = ground.lattice;
  const [origin, unit] = datumOf(ground, x, z, above);
  return toVec3(
    vec3.transformMat4(
      [],
      [((x + 1) / 2) * (columns - 1), origin + y * unit, ((z + 1) / 2) * (rows - 1)],
      ground.toWorld,
    ),
  );
}

export function toRelative(ground: HeightSurface, point: Vec3, above?: Track["above"]): Vec3 {
  const [column, height, row] = vec3.transformMat4([], point, ground.toLattice);
  const [x, z] = [(2 * column) / (ground.lattice.columns - 1) - 1, (2 * row) / (ground.lattice.rows - 1) - 1];
  const [origin, unit] = datumOf(ground, x, z, above);
  return [x, (height - origin) / unit, z];
}
