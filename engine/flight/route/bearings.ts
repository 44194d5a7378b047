// Chooses the way that the camera faces at each key, all at once: the cheapest path through a table of costs (Viterbi).
// Seeing the whole route ahead is what lets it ignore switchbacks, and be on the right side of a ridge in time.

import { series, smoothed } from "../../core/series.ts";

/** Degrees between the yaws that are tried. */
const STEP = 5;
export const YAWS = series(360 / STEP, (i) => i * STEP);
export const binOf = (yaw: number): number => ((Math.round(yaw / STEP) % YAWS.length) + YAWS.length) % YAWS.length;
/** In steps from one key to the next, which bounds the rate of turn. */
const TURNS = [0, -1, 1, -2, 2, -3, 3];
/** For turning one step more or less than is wanted. It grows with the square. */
const TURN_COST = 0.22;

function cheapestPath(costs: readonly number[][], wanted: readonly number[]) {
  const before = (bin: number, turn: number) => (bin - turn + YAWS.length) % YAWS.length;
  let totals = costs[0];
  const turnsInto = costs.slice(1).map((row, key) => {
    const options = row.map((_, bin) =>
      TURNS.map((turn) => totals[before(bin, turn)] + TURN_COST * (turn - wanted[key] / STEP) ** 2),
    );
    const least = options.map((each) => Math.min(...each));
    totals = row.map((cost, bin) => cost + least[bin]);
    return options.map((each, bin) => TURNS[each.indexOf(least[bin])]);
  });
  const cost = Math.min(...totals);
  let bin = totals.indexOf(cost);
  const yaws = [YAWS[bin]];
  for (const turns of turnsInto.reverse()) {
    yaws.unshift(yaws[0] - turns[bin] * STEP);
    bin = before(bin, turns[bin]);
  }
  return { cost, yaws };
}

/** `costs` has a row for each key, by `YAWS`. `drift` is the degrees that it would like to turn after each, either way. */
export function chooseYaws(costs: readonly number[][], drift: readonly number[]): number[] {
  const opposite = drift.map((turn) => -turn);
  const [left, right] = [drift, opposite].map((wanted) => cheapestPath(costs, wanted));
  return smoothed((right.cost < left.cost ? right : left).yaws, 1.5);
}
