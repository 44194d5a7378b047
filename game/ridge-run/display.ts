// Writes the race's state into the level's Hud entities.

import { vec3 } from "gl-matrix";
import {
  Hud,
  isFairRun,
  perWorld,
  worldPosition,
  type Entity,
  type System,
  type ValuesOf,
  type World,
} from "ridgeline";
import { best } from "./best.ts";
import { Glider, Race, Ring } from "./components.ts";
import { COUNTDOWN_STEP, RESULTS_DELAY } from "./race.ts";

type Run = ValuesOf<typeof Race>;

/** Seconds that the message about the last ring shows. */
const MESSAGE_SECONDS = 1.1;
/** Rings are at most 450 m apart. */
const OFF_COURSE_METRES = 650;
const ADVICE = "Dive for speed, skim the ground, and aim for each ring's middle.";
const OFF_COURSE = "Off course: follow the arrow, or restart";
const MEDALS = ["Gold", "Silver", "Bronze"];

/** Read again only when the phase changes, to avoid reading storage in every frame. */
const record = perWorld(() => ({ phase: "", time: 0 }));

export function formatTime(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

function banner({ phase, since, time }: Run): string {
  if (phase === "ready") return "RIDGE RUN";
  if (phase === "countdown") return String(3 - Math.floor(since / COUNTDOWN_STEP));
  if (phase === "finished") return formatTime(time);
  if (phase === "crashed") return "Crashed";
  return time < COUNTDOWN_STEP ? "GO" : "";
}

function call({ phase, last, lastAt, time, penalty }: Run, { speed, stall, height, skim }: ValuesOf<typeof Glider>) {
  if (phase !== "flying") return "";
  if (last === "missed" && time - lastAt < 2 * MESSAGE_SECONDS) return `Missed  +${penalty} s`;
  if (speed < stall * 1.2) return "Too slow: dive!";
  if (last === "bullseye" && time - lastAt < MESSAGE_SECONDS) return "Bullseye!";
  return height < skim ? "Skimming" : "";
}

function isOffCourse(world: World, glider: Entity, { phase, next }: Run): boolean {
  const ring = phase === "flying" ? world.query(Ring)[next] : undefined;
  return (
    ring !== undefined && vec3.distance(worldPosition(world, glider), worldPosition(world, ring)) > OFF_COURSE_METRES
  );
}

function advice({ medals }: Run, bestTime: number): string {
  const targets = MEDALS.map((name, i) => `${name} ${formatTime(medals[i]).slice(0, -3)}`).join("  ·  ");
  return [ADVICE, targets, ...(bestTime > 0 ? [`Your best is ${formatTime(bestTime)}`] : [])].join("\n");
}

function results({ time, medals, missed, bullseyes }: Run, rings: number, bestTime: number, fair: boolean): string {
  const won = medals.findIndex((limit) => time <= limit);
  const better = (won < 0 ? MEDALS.length : won) - 1;
  return [
    won < 0 ? "Finished" : `${MEDALS[won]} medal`,
    fair && time === bestTime ? "A new best time!" : bestTime > 0 && `Your best is ${formatTime(bestTime)}`,
    `Rings ${rings - missed} of ${rings}  ·  Bullseyes ${bullseyes}`,
    better >= 0 && `${MEDALS[better]} takes ${formatTime(medals[better])}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export const display: System = {
  restsWhenPaused: true,
  frame(world) {
    for (const glider of world.query(Glider, Race)) {
      const run = world.get(glider, Race);
      const plane = world.get(glider, Glider);
      const rings = world.query(Ring).length;
      const { phase } = run;
      if (record(world).phase !== phase) Object.assign(record(world), { phase, time: best.value });
      const bestTime = record(world).time;
      const racing = phase !== "ready" && phase !== "finished";
      const again = phase === "finished" && run.since > RESULTS_DELAY;
      // With the prompts, which a recording leaves out.
      const notice = phase === "finished" && !isFairRun(world) && "Replayed, slowed or edited runs set no best time";
      const prompt = (steer: string, start: string) =>
        phase === "ready"
          ? `${steer}\n${start} to fly`
          : [notice, again && `${start} to fly again`].filter(Boolean).join("\n");
      const texts = {
        timer: racing ? formatTime(run.time) : "",
        progress: racing ? `Ring ${run.next + 1} of ${rings}${bestTime ? `\nBest ${formatTime(bestTime)}` : ""}` : "",
        speed: racing ? `${Math.round(plane.speed * 3.6)} km/h` : "",
        banner: banner(run),
        call: call(run, plane),
        advice: phase === "ready" ? advice(run, bestTime) : isOffCourse(world, glider, run) ? OFF_COURSE : "",
        results: phase === "finished" ? results(run, rings, bestTime, isFairRun(world)) : "",
        keyboard: prompt("↑ climbs, ↓ dives, ← → bank  ·  R restarts", "Press Space"),
        touch: prompt("Drag up to climb", "Tap"),
        gamepad: prompt("Left stick: up climbs, down dives  ·  Y restarts", "Press A"),
      };
      for (const [name, text] of Object.entries(texts)) world.set(world.entity(`hud/${name}`), Hud, { text });
    }
  },
};
