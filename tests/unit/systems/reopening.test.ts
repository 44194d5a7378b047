// A saved game is replayed up to its time as it loads.

import { action, component, createSimulation, field, spawn } from "ridgeline";
import { expect, test } from "vitest";
import { applySettings } from "../../../engine/apply-settings.ts";
import { savedSettings } from "../../../engine/level/save.ts";
import { playedInputs } from "../../../engine/input/input-log.ts";

const Count = component("Count", "", { value: field.number(0, "") });
const counting = {
  step(world) {
    const counter = world.entity("counter");
    if (action(world, "add")) world.set(counter, Count, { value: world.get(counter, Count).value + 1 });
  },
};
const LEVEL = { entities: [{ name: "counter", Count: {} }], actions: { add: { help: "", positive: ["Space"] } } };
const open = (saved, options) =>
  createSimulation({ ...LEVEL, ...saved }, { components: [Count], systems: [counting], ...options });

test("a game that was saved after more than an hour reopens as it was", async () => {
  const { world, seek, advance, hold, get } = await open();
  seek(3599);
  hold("Space");
  advance(2);
  hold("Space", 0);
  advance(100);
  const reopened = await open({ edits: savedSettings(world), played: playedInputs(world) });
  expect(get("counter.Count.value")).toBe(120);
  expect([reopened.get("counter.Count.value"), reopened.get("clock.time")]).toEqual([120, 3701]);
});

test("the replay reports its progress, and can be cancelled", async () => {
  const loading = new AbortController();
  const onProgress = (share) => share < 0.01 && loading.abort();
  const opened = open({ edits: { "clock.time": 80_000 } }, { signal: loading.signal, onProgress });
  await expect(opened).rejects.toHaveProperty("name", "AbortError");
});

test("a game that has run for longer than can be replayed is saved from its start", async () => {
  const { world, advance } = await open();
  advance(1);
  world.clock.time = 90_000;
  expect(savedSettings(world)["clock.time"]).toBe(0);
});

test.each([1, 0])("edits of what the steps added are not saved at %i s, so the level reopens", async (time) => {
  const level = { entities: [{ name: "box", RigidBody: {} }] };
  const systems = [{ step: (world) => world.find("late") ?? spawn(world, { name: "late" }) }];
  const { world, seek } = await createSimulation(level, { systems });
  seek(1);
  const kept = { "box.Transform.position.x": 2, "box.RigidBody.mass": 3 };
  await applySettings(world, { ...kept, "box.Velocity.linear": [1, 0, 0], "late.Transform.position.x": 1 });
  seek(time);
  const reopened = await createSimulation({ ...level, edits: savedSettings(world) }, { systems });
  expect(Object.keys(kept).map(reopened.get)).toEqual([2, 3]);
});
