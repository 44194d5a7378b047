import { expect, test } from "vitest";
import { Emitter } from "../../../engine/components/emitter.ts";
import { component } from "../../../engine/core/component.ts";
import { field } from "../../../engine/core/fields.ts";
import { property } from "../../../engine/core/property.ts";
import { spawn } from "../../../engine/level/spawn.ts";
import { buildWorld } from "../../../engine/load-level.ts";
import { uses } from "../../../engine/systems/uses.ts";

const worldOf = async (level, options = {}) =>
  (await buildWorld({ entities: [{ name: "a", Light: {} }], ...level }, { readBytes: null, ...options })).world;

test("a level of basic components goes without the other declarations", async () => {
  const world = await worldOf({});
  expect(world.components.has("Emitter")).toBe(false);
  expect(() => property(world, "a.Emitter.kind")).toThrow('"a" has no Emitter component.');
  expect(() => property(world, "a.Lihgt.kind")).toThrow('Did you mean "Light"?');
});

test.each([{ entities: [{ children: [{ children: [{ Emitter: {} }] }] }] }, { templates: { fire: { Emitter: {} } } }])(
  "a level gets them by naming one anywhere: %j",
  async (level) => {
    expect((await worldOf(level)).components.get("Emitter")).toBe(Emitter);
  },
);

test.each([
  ["spawn", (world) => spawn(world, { name: "b", Emitter: { kind: "snow" } })],
  ["set", (world) => world.set(world.create("b"), Emitter, { kind: "snow" })],
])("%s can use one at once in a level that named none", async (_, add) => {
  const world = await worldOf({});
  add(world);
  expect(property(world, "b.Emitter.kind").read()).toBe("snow");
  expect(uses(world, "Emitter")).toBe(true);
});

test("a game's own component keeps its name, if a late built-in one has it too", async () => {
  const Velocity = component("Velocity", "", { knots: field.number(0, "") });
  const game = { components: [Velocity], systems: [{ step() {} }] };
  const world = await worldOf({ entities: [{ name: "a", Velocity: { knots: 3 } }] }, game);
  expect(property(world, "a.Velocity.knots").read()).toBe(3);
});
