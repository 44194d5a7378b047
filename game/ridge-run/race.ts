// The rules of a run: the countdown, rings, crashes and the finish.

import { vec3 } from "gl-matrix";
import {
  action,
  endRun,
  entered,
  heading,
  playSound,
  pressed,
  Sound,
  startRun,
  teleport,
  Transform,
  Trigger,
} from "ridgeline";
import type { Entity, System, ValuesOf, World } from "ridgeline";
import { recordTime } from "./best.ts";
import { Glider, Race, Ring } from "./components.ts";
import { shatter } from "./wreck.ts";

/** Seconds for each number of the countdown, in the wreck, and before the finish screen takes a key. */
export const [COUNTDOWN_STEP, CRASH_SECONDS, RESULTS_DELAY] = [0.6, 1.5, 1];
/** Enough to reach the next ring from any other. */
const RELAUNCH_SPEED = 80;
/** The middle of a ring, as a share of its width. */
const BULLSEYE = 0.2;

type Phase = ValuesOf<typeof Race>["phase"];

const begin = (world: World, glider: Entity, phase: Phase) => world.set(glider, Race, { phase, since: 0 });
const sound = (world: World, name: string) => playSound(world, world.entity(`sounds/${name}`));

function launchFrom(world: World, glider: Entity, place: Entity, speed: number): void {
  const { position, rotation } = world.get(place, Transform);
  const { stick, height } = Glider.defaults;
  world.set(glider, Transform, { position, rotation });
  world.set(glider, Glider, { speed, stick, height });
  teleport(world, glider);
}

function restart(world: World, glider: Entity): void {
  launchFrom(world, glider, world.entity("start"), Glider.defaults.speed);
  world.set(glider, Race, { time: 0, next: 0, missed: 0, bullseyes: 0, last: "none" });
  begin(world, glider, "countdown");
  startRun(world);
  sound(world, "beep");
}

/** Scores the next ring once the glider has flown through it or past it. */
function scoreRing(world: World, glider: Entity, seconds: number): void {
  const race = world.get(glider, Race);
  const rings = world.query(Ring);
  const ring = rings[race.next];
  if (ring === undefined) return;
  const { position, rotation } = world.get(ring, Transform);
  const offset = vec3.subtract([], world.get(glider, Transform).position, position);
  const contact = entered(world).find(({ trigger, body }) => trigger === ring && body === glider);
  if (!contact && vec3.dot(offset, heading(rotation[0], rotation[1])) < 0) return;

  const central = vec3.length(offset) < BULLSEYE * world.get(ring, Trigger).size[0];
  const last = contact ? (central ? "bullseye" : "through") : "missed";
  const finished = race.next === rings.length - 1;
  // The line is crossed within a step, and the time says where.
  const time = contact ? race.time - (finished ? (1 - contact.share) * seconds : 0) : race.time + race.penalty;
  const boost = race.boost * { bullseye: 1.5, through: 1, missed: 0 }[last];
  world.set(glider, Glider, { speed: world.get(glider, Glider).speed + boost });
  world.set(glider, Race, {
    time,
    last,
    lastAt: time,
    next: race.next + 1,
    missed: race.missed + Number(last === "missed"),
    bullseyes: race.bullseyes + Number(last === "bullseye"),
  });
  world.set(world.entity("sounds/chime"), Sound, { rate: last === "bullseye" ? 1.5 : 1 });
  sound(world, finished ? "finish" : contact ? "chime" : "miss");
  if (!finished) return;
  begin(world, glider, "finished");
  endRun(world);
  recordTime(world, time);
}

const phases: Record<Phase, (world: World, glider: Entity, seconds: number) => void> = {
  ready(world, glider) {
    if (["start", "pitch", "bank"].some((name) => action(world, name) !== 0)) restart(world, glider);
  },
  countdown(world, glider, seconds) {
    const { since } = world.get(glider, Race);
    if (Math.floor(since / COUNTDOWN_STEP) === Math.floor((since - seconds) / COUNTDOWN_STEP)) return;
    sound(world, since < 3 * COUNTDOWN_STEP ? "beep" : "go");
    if (since >= 3 * COUNTDOWN_STEP) begin(world, glider, "flying");
  },
  flying(world, glider, seconds) {
    world.set(glider, Race, { time: world.get(glider, Race).time + seconds });
    if (world.get(glider, Glider).height > 1) return scoreRing(world, glider, seconds);
    begin(world, glider, "crashed");
    shatter(world, glider);
    sound(world, "crash");
  },
  crashed(world, glider, seconds) {
    const { time, since, next } = world.get(glider, Race);
    world.set(glider, Race, { time: time + seconds });
    if (since < CRASH_SECONDS) return;
    if (next === 0) return restart(world, glider);
    launchFrom(world, glider, world.query(Ring)[next - 1], RELAUNCH_SPEED);
    begin(world, glider, "flying");
  },
  finished(world, glider) {
    if (world.get(glider, Race).since > RESULTS_DELAY && pressed(world, "start")) restart(world, glider);
  },
};

export const race: System = {
  step(world, seconds) {
    for (const glider of world.query(Glider, Race)) {
      const { phase, since } = world.get(glider, Race);
      world.set(glider, Race, { since: since + seconds });
      if (pressed(world, "restart")) restart(world, glider);
      else phases[phase](world, glider, seconds);
    }
  },
};
