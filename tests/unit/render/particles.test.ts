import { expect, test } from "vitest";
import { Emitter } from "../../../engine/components/emitter.ts";
import { emissionAt } from "../../../engine/render/particles/emission.ts";

const kind = { count: 10, lifetime: 2 };
const alive = (values, times) => times.map((time) => emissionAt({ ...Emitter.defaults, ...values }, kind, time).count);

test("a stream is already flowing, unless it has a start", () => {
  expect(alive({}, [0, 0.05, 1e6 + 0.05])).toEqual([10, 10, 10]);
  expect(alive({ start: 5 }, [4.9, 5, 6.1, 9.1])).toEqual([0, 1, 6, 10]);
  expect(alive({ amount: 0 }, [1])).toEqual([0]);
});

test("particles live out their lives after a stream stops", () => {
  expect(alive({ start: 1, stop: 5.1 }, [5.1, 6.1, 7.1])).toEqual([10, 5, 0]);
  expect(alive({ start: 3, stop: 2 }, [2, 3, 4])).toEqual([0, 0, 0]);
});

test("a burst is all there from its start, for one lifetime", () => {
  expect(alive({ burst: true, start: 3, amount: 2 }, [2.99, 3, 4.99, 5])).toEqual([0, 20, 20, 0]);
});
