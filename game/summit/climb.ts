// A stage from its title to its end: the clock, the menus, the next stage and the best time.

import {
  changeLevel,
  Chase,
  chosen,
  endRun,
  field,
  isFairRun,
  isReplaying,
  Menu,
  pressed,
  remembered,
} from "ridgeline";
import { startRun, Transform } from "ridgeline";
import type { Entity, System, ValuesOf, World } from "ridgeline";
import { Beacon, Climb, resultOf } from "./components.ts";
import { moveTo } from "./course.ts";
import { sound } from "./effects.ts";

type Phase = ValuesOf<typeof Climb>["phase"];

/** Raise it when the course or the walker changes, since older times no longer compare. */
const COURSE_VERSION = 1;
/** Seconds for which the last beacon burns before the results show. */
const RESULTS_DELAY = 3;
const [ONWARD, RETRY, AGAIN] = ["Onward", "Try this stage again", "Climb from the start"];

/** Over every stage. 0 until the summit has been reached. */
export const best = remembered("summit.best", COURSE_VERSION, field.number(0, "The best time.", { min: 0 }));

const begin = (world: World, walker: Entity, phase: Phase) =>
  world.set(walker, Climb, { phase, since: world.clock.time });

function finish(world: World, walker: Entity): void {
  const stage = world.get(walker, Climb);
  const total = stage.before + resultOf(stage);
  begin(world, walker, "finished");
  endRun(world);
  sound(world, "finish");
  const counts = !stage.next && stage.before > 0 && !isReplaying(world) && isFairRun(world);
  if (counts && (best.value === 0 || total < best.value)) best.value = total;
}

/** The camera draws back and circles, and then the menu offers what comes next. */
function showResults(world: World, walker: Entity, seconds: number): void {
  const { phase, since, stage, next, first, before } = world.get(walker, Climb);
  const [eye, camera, menu] = ["walker/eye", "camera", "menu"].map((name) => world.entity(name));
  const [[pitch, yaw], [x, y, z]] = [world.get(eye, Transform).rotation, world.get(camera, Chase).offset];
  world.set(eye, Transform, { rotation: [pitch + (-8 - pitch) * seconds, yaw + 14 * seconds, 0] });
  world.set(camera, Chase, { offset: [x, y, z + 0.5 * (13 - z) * seconds] });
  const items = phase === "finished" && next ? [ONWARD, RETRY] : phase === "finished" ? [AGAIN, RETRY] : [RETRY, AGAIN];
  if (world.clock.time - since > RESULTS_DELAY) world.set(menu, Menu, { open: true, items });

  const go = (level: string, earlier: number) =>
    changeLevel(world, level, { "walker.Climb.before": earlier, "walker.Climb.phase": "starting" });
  const item = chosen(world, menu);
  if (item === ONWARD) go(next, before + resultOf(world.get(walker, Climb)));
  if (item === RETRY) go(stage, before);
  if (item === AGAIN) go(first, 0);
}

const phases: Record<Phase, (world: World, walker: Entity, seconds: number) => void> = {
  title(world, walker) {
    if (chosen(world, world.entity("menu"))) begin(world, walker, "starting");
  },
  starting(world, walker) {
    world.set(world.entity("menu"), Menu, { open: false });
    world.set(walker, Climb, { camp: world.get(walker, Transform).position });
    begin(world, walker, "climbing");
    startRun(world);
    sound(world, "go");
  },
  climbing(world, walker, seconds) {
    const { time, daylight, embers, camp } = world.get(walker, Climb);
    world.set(walker, Climb, { time: time + seconds });
    // Off the edge of the map, there is nothing to land on.
    if (pressed(world, "back") || world.get(walker, Transform).position[1] < -50) moveTo(world, walker, camp);
    if (world.query(Beacon).every((beacon) => world.get(beacon, Beacon).lit)) return finish(world, walker);
    if (time < daylight + embers) return;
    begin(world, walker, "dark");
    endRun(world);
    sound(world, "miss");
  },
  finished: showResults,
  dark: showResults,
};

export const climb: System = {
  step(world, seconds) {
    const walker = world.entity("walker");
    phases[world.get(walker, Climb).phase](world, walker, seconds);
  },
};
