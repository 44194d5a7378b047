// The best time, kept between visits.

import { field, isFairRun, isReplaying, remembered, type World } from "ridgeline";

/** Raise it when the course or the flight model changes, since older times no longer compare. */
const COURSE_VERSION = 1;

/** 0 until a run has been finished. */
export const best = remembered("ridge-run.best", COURSE_VERSION, field.number(0, "The best time.", { min: 0 }));

/** Only a run that was flown here, at full speed and by the level's own rules, sets a record. */
export function recordTime(world: World, time: number): void {
  if (!isReplaying(world) && isFairRun(world) && (best.value === 0 || time < best.value)) best.value = time;
}
