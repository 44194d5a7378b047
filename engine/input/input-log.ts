// The value of each action at each step. It is all that is needed to run a game again.

import { keyBefore } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";

export const STEPS_PER_SECOND = 60;
/** A saved game has to be run again up to its time, so that time is bounded. */
export const LONGEST_REPLAY_HOURS = 24;

/** A log as a reel stores it: for each action, the time and the value of each change in turn. */
export type Inputs = Readonly<Record<string, readonly number[]>>;

/** The engine logs the pointer's ray and menus beside the actions, under names that start with "@". */
export const isEngineChannel = (name: string): boolean => name.startsWith("@");

export class InputLog {
  /** Steps recorded. */
  length = 0;
  readonly #changes = new Map<string, { steps: number[]; values: number[] }>();

  /** Loads stored inputs. The log then ends with their last change. */
  load(inputs: Inputs): this {
    for (const [action, changes] of Object.entries(inputs)) {
      for (let at = 0; at < changes.length; at += 2) {
        const step = Math.round(changes[at] * STEPS_PER_SECOND);
        this.record(action, step, changes[at + 1]);
        this.length = Math.max(this.length, step + 1);
      }
    }
    return this;
  }

  read(action: string, step: number): number {
    const changes = this.#changes.get(action);
    return changes && step < this.length ? changes.values[keyBefore(changes.steps, step)] : 0;
  }

  /** Replaces whatever was recorded for the action from that step on. */
  record(action: string, step: number, value: number): void {
    let changes = this.#changes.get(action);
    if (!changes && value === 0 && isEngineChannel(action)) return;
    if (!changes) this.#changes.set(action, (changes = { steps: [-Infinity], values: [0] }));
    const { steps, values } = changes;
    steps.length = values.length = keyBefore(steps, step - 1) + 1;
    if (values.at(-1) === value) return;
    steps.push(step);
    values.push(value);
  }

  /** Drops every change from that step on. */
  truncate(step: number): void {
    for (const { steps, values } of this.#changes.values())
      steps.length = values.length = keyBefore(steps, step - 1) + 1;
  }

  toInputs(): Record<string, number[]> {
    const seconds = (step: number) => Math.round((1000 * step) / STEPS_PER_SECOND) / 1000;
    return Object.fromEntries(
      [...this.#changes].map(([action, { steps, values }]) => [
        action,
        [
          ...steps.flatMap((step, i) => (i === 0 ? [] : [seconds(step), values[i]])),
          ...(values.at(-1) ? [seconds(this.length), 0] : []),
        ],
      ]),
    );
  }
}

export const playedLog = perWorld(() => new InputLog());

/** What has been played since time 0, in the form of a reel's `inputs`. */
export const playedInputs = (world: World): Record<string, number[]> => playedLog(world).toInputs();
