// The pieces that Summit's courses are made of, as entities that stand on the ground along a trail.

import { vec3 } from "gl-matrix";
import { facing, type EntityDescription, type Ground, type Vec2, type Vec3 } from "ridgeline";

export interface Stage {
  id: string;
  title: string;
  summary: string;
  menu: string;
  daylight: number;
  sun: Vec2;
  azimuth: number;
  snow?: boolean;
  /** The x and z of each bend. */
  trail: Vec2[];
  lay(course: Course): void;
}

/** Metres along the trail, metres to its right, and how much higher it is than the one before. */
type Pillar = [along: number, side: number, rise: number, kind?: "loose"];

type Key = [seconds: number, value: unknown];

/** An Animator with this offset holds its first key until a rule starts it. */
const WAITING = -1e6;
const up = ([x, y, z]: Vec3, height: number): Vec3 => [x, y + height, z];
const between = (from: Vec3, to: Vec3, share: number): Vec3 => {
  const [x, y, z] = vec3.lerp([], from, to, share);
  return [x, y, z];
};
const ember = (height: number) => ({ template: "ember", Transform: { position: up([0, 0, 0], height) } });

export class Course {
  readonly entities: EntityDescription[] = [];
  readonly #trail: Vec2[];
  readonly #terrain: Ground;
  #names = 0;

  constructor(trail: Vec2[], terrain: Ground) {
    [this.#trail, this.#terrain] = [trail, terrain];
  }

  ground(along: number, side = 0, height = 0): Vec3 {
    for (let i = 1; ; i++) {
      const [[x, z], [nextX, nextZ]] = this.#trail.slice(i - 1);
      const length = Math.hypot(nextX - x, nextZ - z);
      const [east, south] = [(nextX - x) / length, (nextZ - z) / length];
      const [atX, atZ] = [x + along * east - side * south, z + along * south + side * east];
      if (along <= length || i === this.#trail.length - 1) return [atX, this.#terrain.heightAt(atX, atZ) + height, atZ];
      along -= length;
    }
  }

  yawAt(along: number): number {
    const [x, , z] = vec3.subtract([], this.ground(along + 1), this.ground(along));
    return facing(x, 0, z)[1];
  }

  #at(along: number, side: number, y: number): Vec3 {
    const [x, , z] = this.ground(along, side);
    return [x, y, z];
  }

  #add(template: string, position: Vec3, more: EntityDescription = {}): void {
    this.entities.push({ template, ...more, Transform: { position, ...more.Transform } });
  }

  ember(along: number, side: number): void {
    this.#add("ember", this.ground(along, side, 1));
  }

  /** A line of them that weaves `weave` metres from side to side. */
  embers(from: number, to: number, gap: number, weave = 0): void {
    for (let along = from; along <= to; along += gap) this.ember(along, weave * Math.sin((along - from) / 11));
  }

  beacon(position: Vec3, Beacon: object, size = 1, more: EntityDescription = {}): void {
    const scale: Vec3 = [size, size, size];
    this.#add("beacon", up(position, size - 1), {
      name: `beacon ${++this.#names}`,
      Beacon,
      Transform: { scale },
      ...more,
    });
  }

  #pillar(position: Vec3, radius: number, more: EntityDescription = {}): EntityDescription {
    const rotation: Vec3 = [0, (137 * ++this.#names) % 360, 0];
    return { template: "pillar", Transform: { position, rotation, scale: [radius, 1, radius] }, ...more };
  }

  #pillarsFrom(list: Pillar[], top: number): { made: EntityDescription[]; top: number } {
    const made = list.map(([along, side, rise, kind]) => {
      top = Math.max(top + rise, this.ground(along, side)[1] + 0.7);
      const pillar = this.#pillar(this.#at(along, side, top), 1.35);
      const sinking: Key[] = [[0.9, top], [2.2, top - 7], [3.5, top - 7], [5, top]]; // prettier-ignore
      const Animator = { offset: WAITING, tracks: [{ path: "Transform.position.y", keys: sinking }] };
      // An ember would take on the pillar's scale, so both hang from one entity.
      const { position, ...shape } = pillar.Transform!;
      const rock = { ...pillar, Transform: shape };
      if (kind !== "loose") return { Transform: { position }, children: [rock, ember(1)] };
      return { template: "loose pillar", Transform: { position }, Animator, children: [ember(1)] };
    });
    return { made, top };
  }

  /** Returns the height of the last. */
  pillars(list: Pillar[], from = this.ground(list[0][0], list[0][1])[1]): number {
    const { made, top } = this.#pillarsFrom(list, from);
    this.entities.push(...made);
    return top;
  }

  /** A broad pillar with a beacon on it. */
  beaconRock(along: number, side: number, top: number, hint: string): void {
    this.entities.push(this.#pillar(this.#at(along, side, top), 2.4));
    this.beacon(this.#at(along, side, top + 1), { hint });
  }

  spire(along: number, side: number, height: number, hint: string): void {
    this.entities.push(this.#pillar(this.ground(along, side, height), 0.9));
    this.beacon(this.ground(along, side, height + 1), { by: "stone", hint });
  }

  rockfall(along: number, spread: number): void {
    this.entities.push({ Transform: { position: this.ground(along, 0, 2) }, Rockfall: { spread } });
  }

  /** Blocks to knock over, on a slab. */
  cairn(along: number, side: number): void {
    const base = this.ground(along, side, 0.6);
    this.entities.push(this.#pillar(base, 1.1));
    [0.6, 0.52, 0.44, 0.36, 0.28].forEach((width, i) => {
      const Transform = { rotation: [0, 25 * i, 0], scale: [width, 0.26, width] };
      this.#add("block", up(base, 0.13 + 0.26 * i), { Transform });
    });
  }

  /** Pillars that rise once the boulder is on the plate. Returns the height of the last. */
  boulder(from: Vec2, to: Vec2, list: Pillar[]): number {
    const home = this.ground(...from, 1);
    const { made, top } = this.#pillarsFrom(list, this.ground(list[0][0], list[0][1])[1]);
    const rising = [{ path: "Transform.position.y", keys: [[0, -6], [2.4, 0]] as Key[] }]; // prettier-ignore
    this.#add("boulder", home, { name: "boulder" });
    this.#add("plate", this.ground(...to, 0.05), {
      Plate: { boulder: "boulder", home, raises: "stairs", hint: "Push the boulder into the ring" },
    });
    this.entities.push({ name: "stairs", Animator: { offset: WAITING, tracks: rising }, children: made });
    return top;
  }

  #rope(from: Vec3, to: Vec3): void {
    const [x, y, z] = vec3.subtract([], to, from);
    const Transform = { rotation: [...facing(x, y, z), 0], scale: [0.05, 0.05, Math.hypot(x, y, z)] };
    this.#add("timber", between(from, to, 0.5), { Transform });
  }

  #post([x, top, z]: Vec3): void {
    const length = top + 0.4 - this.#terrain.heightAt(x, z) + 1;
    this.#add("timber", [x, top + 0.4 - length / 2, z], { Transform: { scale: [0.24, length, 0.24] } });
  }

  #shuttle(from: Vec3, to: Vec3, seconds: number, rest: number): EntityDescription["Animator"] {
    const keys: Key[] = [[0, from], [rest, from], [seconds + rest, to], [seconds + 2 * rest, to]]; // prettier-ignore
    return { period: 2 * (seconds + rest), tracks: [{ path: "Transform.position", keys }] };
  }

  /** A deck that hangs from two ropes, and shuttles between two points. */
  ferry(start: Vec3, end: Vec3, kind?: "lift"): void {
    const [from, to] = [start, end].map((point) => this.#at(...point));
    const Transform = { rotation: [0, this.yawAt(start[0]), 0] };
    this.#add("deck", from, { Transform, Animator: this.#shuttle(from, to, 2.8, 0.9), children: [ember(1)] });
    for (const side of [-1.75, 1.75]) {
      const ends = [start, end].map(([along, right, y]) => this.#at(along, right + side, y + 0.9));
      if (kind !== "lift") this.#rope(ends[0], ends[1]);
      for (const each of kind === "lift" ? ends.slice(1) : ends) this.#post(each);
    }
  }

  /** A beacon that runs to and fro under a rope. */
  swinging(start: Vec2, end: Vec2, height: number, hint: string): void {
    const y = this.ground(start[0])[1] + height;
    const [from, to] = [start, end].map((point) => this.#at(...point, y));
    const inset = [0.1, 0.9].map((share) => between(from, to, share));
    this.beacon(inset[0], { by: "stone", hint }, 1, { Animator: this.#shuttle(inset[0], inset[1], 2.2, 0.7) });
    this.#rope(up(from, -1.6), up(to, -1.6));
    for (const each of [from, to]) this.#post(up(each, -1.6));
  }

  scatter(
    template: string,
    along: number,
    side: number,
    radius: number,
    count: number,
    scales: Vec2 = [0.6, 1.3],
  ): void {
    const Scatter = { template, over: "terrain", radius, count: Math.round(count), scales, slopes: [0, 42] };
    this.entities.push({ Transform: { position: this.ground(along, side) }, Scatter });
  }

  /** Rocks beside the trail, and pebbles and grass on it. */
  dress(grass: number): void {
    const length = this.#trail
      .slice(1)
      .reduce((sum, [x, z], i) => sum + Math.hypot(x - this.#trail[i][0], z - this.#trail[i][1]), 0);
    for (let along = 0; along < length; along += 40) {
      for (const side of [-32, 36]) this.scatter("rock", along, side, 20, 12, [0.4, 1.7]);
      this.scatter("pebble", along, 0, 28, 70, [0.3, 1.4]);
      if (grass > 0) this.scatter("tuft", along, 0, 28, grass * (1 - (0.8 * along) / length));
    }
  }
}
