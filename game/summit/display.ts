// What follows from the state in each frame: the sun, the firelight, the markers and the text.

import { Or } from "bitecs";
import { vec3 } from "gl-matrix";
import { Hud, isFairRun, Light, Menu, Mesh, perWorld, Transform, Trigger, worldPosition } from "ridgeline";
import type { Entity, System, ValuesOf, World } from "ridgeline";
import { best } from "./climb.ts";
import { Beacon, Climb, Ember, Plate, resultOf } from "./components.ts";
import { throwTarget } from "./throwing.ts";

type Stage = ValuesOf<typeof Climb>;

/** A beacon's hint shows within this distance, and the controls show for this long. */
const [HINT_METRES, CONTROLS_SECONDS] = [30, 7];
const CONTROLS = {
  keyboard: "WASD runs  ·  Mouse looks  ·  Space jumps  ·  Click throws  ·  R goes back",
  gamepad: "Left stick runs  ·  Right stick looks  ·  A jumps  ·  X throws  ·  Y goes back",
  touch: "Drag on the left to run, and on the right to look",
};

/** Read again only when the phase changes, to avoid reading storage in every frame. */
const record = perWorld(() => ({ phase: "", time: 0 }));

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
export const formatTime = (seconds: number): string => `${clock(seconds)}.${Math.floor(10 * seconds) % 10}`;

/** Puts a marker on an entity, or hides it. */
function mark(world: World, name: string, on?: Entity): void {
  world.set(world.entity(name), Mesh, { visible: on !== undefined });
  if (on !== undefined) world.set(world.entity(name), Transform, { position: worldPosition(world, on) });
}

function menuText(world: World, stage: Stage): Partial<ValuesOf<typeof Menu>> {
  const [{ phase, before, next, embers }, time] = [stage, resultOf(stage)];
  if (record(world).phase !== phase) Object.assign(record(world), { phase, time: best.value });
  const bestTime = record(world).time;
  const bestLine = bestTime > 0 ? `\nYour best is ${formatTime(bestTime)}` : "";
  const gathered = `${embers} of ${world.query(Ember).length} embers`;
  if (phase === "dark") return { title: "Night has fallen", text: `${gathered}\nEach is a second of daylight` };
  if (phase !== "finished") return { text: `Light every beacon\nbefore the sun sets${bestLine}` };
  if (next) return { title: formatTime(time), text: `${gathered}, a second off for each\nThe summit is still to come` };
  const verdict = before + time === bestTime && isFairRun(world) ? "\nA new best time!" : bestLine;
  return { title: formatTime(before + time), text: `You reached the summit\n${gathered}${verdict}` };
}

export const display: System = {
  restsWhenPaused: true,
  frame(world) {
    const walker = world.entity("walker");
    const stage = world.get(walker, Climb);
    const { phase, since, time, daylight, sun, embers } = stage;
    const distanceTo = (entity: Entity) => vec3.distance(worldPosition(world, entity), worldPosition(world, walker));
    const beacons = world.query(Beacon);
    const lit = beacons.filter((beacon) => world.get(beacon, Beacon).lit);
    const tasks = world.query(Or(Beacon, Plate), Trigger).filter((task) => !lit.includes(task));
    const next = phase === "climbing" ? tasks.at(0) : undefined;

    world.set(world.entity("sun"), Light, { elevation: sun[0] + ((sun[1] - sun[0]) * time) / (daylight + embers) });
    const [nearest] = lit.toSorted((a, b) => distanceTo(a) - distanceTo(b));
    const firelight = world.entity("firelight");
    const flicker = 1 + 0.12 * Math.sin(13 * world.clock.time) * Math.sin(7.3 * world.clock.time);
    world.set(firelight, Light, { intensity: nearest ? 2.5 * flicker : 0 });
    if (nearest) world.set(firelight, Transform, { position: vec3.add([], worldPosition(world, nearest), [0, 1, 0]) });
    mark(world, "ray", next);
    mark(world, "sight", next && throwTarget(world));

    const isNew = next !== undefined && world.clock.time - since < CONTROLS_SECONDS;
    const sunset = `Sunset in ${clock(Math.max(0, daylight + embers - time))}`;
    const isNear = next !== undefined && !isNew && distanceTo(next) < HINT_METRES;
    const texts = {
      progress: next ? `${sunset}\nBeacons ${lit.length} of ${beacons.length}  ·  Embers ${embers}` : "",
      hint: isNear ? world.get(next, Beacon).hint + world.get(next, Plate).hint : "",
      ...Object.fromEntries(Object.entries(CONTROLS).map(([device, text]) => [device, isNew ? text : ""])),
    };
    for (const [name, text] of Object.entries(texts)) world.set(world.entity(`hud/${name}`), Hud, { text });
    world.set(world.entity("menu"), Menu, menuText(world, stage));
  },
};
