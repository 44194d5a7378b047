import fc from "fast-check";
import { mat4, quat } from "gl-matrix";
import { component, field, flatComponent, Material, Mesh, spawn, Transform, worldPosition } from "ridgeline";
import { expect, test } from "vitest";
import { ID_QUARANTINE } from "../../../engine/core/store.ts";
import { batchesOf } from "../../../engine/scene/batching.ts";
import { worldMatrix } from "../../../engine/scene/transform.ts";
import { simulate } from "./worlds.ts";

const Speed = flatComponent("Speed", "", { value: field.number(3, "") });

test("entities that get recycled ids have default values", async () => {
  const old = { Transform: { position: [1, 2, 3] }, Mesh: {}, Material: { opacity: 0.5 }, Speed: { value: 9 } };
  const sim = await simulate([{ name: "old", children: Array(2000).fill(old) }], { components: [Speed] });
  const { world } = sim;
  for (const entity of world.query(Speed)) world.remove(entity);
  world.flushRemovals();
  // Enough further removals for those ids to come round again.
  for (let i = 0; i < ID_QUARANTINE; i++) world.remove(world.create());
  world.flushRemovals();
  const made = Array.from({ length: 2000 }, () => spawn(world, { Mesh: {}, Speed: {} }));
  sim.advance(0.1);
  expect(Math.max(...made)).toBe(2001);
  for (const entity of made) {
    expect([world.get(entity, Speed).value, world.parents[entity], ...worldPosition(world, entity)]).toEqual([
      3, 0, 0, 0, 0,
    ]);
    expect(world.get(entity, Material)).toBe(Material.defaults);
  }
  expect(batchesOf(world).map(({ entities, blended }) => [entities.length, blended])).toEqual([[2000, false]]);
});

test("entities that are described alike share a record, until one of them changes", async () => {
  const painted = (...color) => ({ Material: { color } });
  const { world } = await simulate([painted(1, 0, 0), painted(1, 0, 0), painted(1, 0, 1)]);
  const [first, second, third] = world.query(Material);
  expect(world.get(second, Material)).toBe(world.get(first, Material));
  world.set(second, Material, { color: [0, 1, 0] });
  expect([first, second, third].map((entity) => world.get(entity, Material).color.join())).toEqual([
    "1,0,0",
    "0,1,0",
    "1,0,1",
  ]);
});

test("a system that removes and spawns inside its loop visits each entity once, oldest first", async () => {
  const seen = [];
  const frame = (world, seconds) => {
    for (const entity of seconds > 0 ? world.query(Speed) : []) {
      const { value } = world.get(entity, Speed);
      seen.push(value);
      world.remove(entity);
      spawn(world, { Speed: { value: value + 3 } });
    }
  };
  const entities = [0, 1, 2].map((value) => ({ Speed: { value } }));
  const sim = await simulate(entities, { components: [Speed], systems: [{ frame }] });
  for (let i = 0; i < 3; i++) sim.advance(0.1);
  expect(seen).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test("removing an entity removes its descendants and frees their names", async () => {
  const sim = await simulate([{ name: "a", children: [{ name: "b", children: [{ name: "c", Mesh: {} }] }] }]);
  sim.world.remove(sim.world.entity("a"));
  sim.advance(0);
  expect([sim.world.entityCount, sim.world.find("a/b/c"), sim.world.query(Mesh)]).toEqual([0, undefined, []]);
  expect(batchesOf(sim.world)).toEqual([]);
});

test("a spawn that fails leaves nothing behind", async () => {
  const { world } = await simulate([{ name: "a/b" }]);
  expect(() => spawn(world, { name: "a", children: [{ name: "b" }] })).toThrow('Two entities are named "a/b"');
  expect(() => spawn(world, { parent: 77 })).toThrow("Unknown entity");
  expect(() => spawn(world, { Animator: { tracks: [{ path: "Mesh.size", keys: [[0, 1]] }] } })).toThrow("has no Mesh");
  expect([world.entityCount, world.find("a")]).toEqual([1, undefined]);
});

test("two components of one name are refused", async () => {
  await expect(simulate([], { components: [component("Mesh", "", {})] })).rejects.toThrow('named "Mesh"');
});

test("a chain of 50,000 parents follows its root", async () => {
  const link = (_, i) => ({ name: `n${i}`, parent: i ? `n${i - 1}` : undefined, Transform: { position: [1, 0, 0] } });
  const sim = await simulate(Array.from({ length: 50_000 }, link).reverse());
  sim.world.set(sim.world.entity("n0"), Transform, { position: [1, 7, 0] });
  sim.advance(0);
  expect(worldPosition(sim.world, sim.world.entity("n49999"))).toEqual([50_000, 7, 0]);
});

test("world matrices agree with gl-matrix through any moves and changes of parent", async () => {
  const triple = (min, max) => fc.array(fc.double({ min, max, noNaN: true }), { minLength: 3, maxLength: 3 });
  const pose = fc.record({ position: triple(-5, 5), rotation: triple(-720, 720), scale: triple(-1.5, 1.5) });
  const changes = fc.array(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.oneof(fc.nat(6), pose), fc.boolean()));
  const sim = await simulate(Array(6).fill({}));
  const { world } = sim;
  const expected = (entity) => {
    if (entity === 0) return mat4.identity([]);
    const { position, rotation, scale } = world.get(entity, Transform);
    const local = mat4.fromRotationTranslationScale([], quat.fromEuler([], ...rotation, "yxz"), position, scale);
    return mat4.multiply([], expected(world.parents[entity]), local);
  };
  const descends = (entity, from) => entity === from || (entity !== 0 && descends(world.parents[entity], from));
  const agrees = fc.property(changes, (list) => {
    for (const [entity, change, frame] of list) {
      if (typeof change !== "number") world.set(entity, Transform, change);
      else if (descends(change, entity)) expect(() => world.setParent(entity, change)).toThrow("its own ancestor");
      else world.setParent(entity, change);
      if (frame) sim.advance(0);
    }
    sim.advance(0);
    for (let entity = 1; entity <= 6; entity++)
      expected(entity).forEach((value, i) => expect(worldMatrix(world, entity)[i]).toBeCloseTo(value, 3));
  });
  fc.assert(agrees, { seed: 1, numRuns: 60 });
});
