// Takes samples in turn, so that a machine's changing load falls on every side alike, and sums them up.

import { OURS, checkPictures } from "./pictures.ts";

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

function summary(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { median, min: sorted[0], max: sorted.at(-1), samples };
}

/** Calls `sample(side, round, name)` for each side in each round. Every round starts with the next side. */
export async function interleave(sides, rounds, sample) {
  const names = Object.keys(sides);
  const samples = mapValues(sides, () => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      const value = await sample(sides[name], round, name);
      if (value !== undefined) samples[name].push(value);
    }
  }
  return mapValues(samples, summary);
}

/** Times each of `{ name: () => milliseconds }`. */
export const timeEach = (cases, rounds) => interleave(cases, rounds, (sample) => sample());

/**
 * The best peer's figure over ours: above 1, we are ahead. It is the median of the ratios of samples from the same
 * round, which follows a machine's changes of speed less than a ratio of medians does. `spread` is their range.
 */
export function ratioOf(rows, peers = Object.keys(rows).filter((name) => !name.startsWith(OURS))) {
  const samplesOf = (name) => rows[name].samples ?? [rows[name].median];
  const pairs = (peer) => samplesOf(peer).flatMap((sample, round) => sample / samplesOf(OURS)[round] || []);
  const ratios = peers.map((bestPeer) => ({ bestPeer, ...summary(pairs(bestPeer)) }));
  const [{ bestPeer, median, min, max, samples }] = ratios.toSorted((a, b) => a.median - b.median);
  return { ratio: median, spread: samples.length > 1 ? `${min.toFixed(2)} to ${max.toFixed(2)}` : undefined, bestPeer };
}

/** Adds each row's details from objects that have the same keys. */
export const withDetails = (rows, ...details) =>
  mapValues(rows, (row, name) => Object.assign({}, row, ...details.map((detail) => detail[name])));

/** Adds to each row how many times it is the one whose name differs only after the last comma, and comes first. */
export function withGrowth(rows) {
  const stem = (name) => name.slice(0, name.lastIndexOf(",") + 1);
  return mapValues(rows, (row, name) => {
    const small = Object.keys(rows).find((other) => stem(other) === stem(name));
    return small === name ? row : { ...row, growth: row.median / rows[small].median };
  });
}

/** Times `{ name: [side, options] }` from data in memory to the first frame, in a new page each time. */
export async function compareOpening(stage, workload, sides, rounds) {
  const pictures = {};
  const rows = await interleave(sides, rounds, async (side, _, name) => {
    const opened = await stage.openSide(...side);
    pictures[name] ??= await opened.picture(0);
    await opened.close();
    return opened.openMs;
  });
  return withDetails(rows, checkPictures(workload, pictures));
}

/**
 * Times open sides drawing the scene at each of `times`; a sample is their mean. `clock` is "ms" for whole frames, or
 * "mainMs" for the main thread's part. Sides listed in `slow` take part in the first `SLOW_ROUNDS` only.
 */
export async function compareFrames(workload, sides, { times, rounds, clock = "ms", slow = [] }) {
  const pictures = {};
  for (const [name, side] of Object.entries(sides)) {
    if (rounds > 1 && !slow.includes(name)) await side.frames(times);
    pictures[name] = await side.picture(times.at(-1));
  }
  const rows = await interleave(sides, rounds, async (side, round, name) =>
    round >= SLOW_ROUNDS && slow.includes(name) ? undefined : (await side.frames(times))[clock],
  );
  return withDetails(rows, checkPictures(workload, pictures));
}
const SLOW_ROUNDS = 2;
