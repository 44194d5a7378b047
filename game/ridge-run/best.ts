// The best time, kept between visits.

import { field, isReplaying, remembered, type World } from "ridgeline";

/** Raise it when the course or the flight model changes, since older times no longer compare. */
const COURSE_VERSION = 1;

/** 0 until a run has been finished. */
export const best = remembered("ridge-run.best", COURSE_VERSION, field.number(0, "The best time.", { min: 0 }));

/** A replay or the demo sets no record. */
export function recordTime(world: World, time: number): void {
  if (!isReplaying(world) && (best.value === 0 || time < best.value)) best.value = time;
}
