import { vec3 } from "gl-matrix";
import { Animator, component, field, Hud, Material, Mesh, spawn, Transform } from "ridgeline";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { simulate } from "./worlds.ts";

const Boar = component("Boar", "", {
  turn: field.number(1, "", { min: 0 }),
  home: field.vec3([0, 0, 0], ""),
  diet: field.data(v.array(v.object({ food: v.string() })), [{ food: "acorn" }], ""),
  notes: field.data(v.unknown(), null, ""),
});

describe("values from world.get", () => {
  const writes = [
    (boar) => (boar.turn = 77),
    (boar) => (boar.home[1] = 77),
    (boar) => boar.diet.push({ food: "root" }),
    (boar) => (boar.diet[0].food = "root"),
  ];

  test("are read-only at any depth, however they got there", async () => {
    const given = { turn: 2, home: [1, 2, 3], diet: [{ food: "nut" }] };
    const entities = [{}, { Boar: {} }, { Boar: given }, { template: "boar" }, { Boar: {} }, { Boar: {} }, {}];
    const { world } = await simulate(entities, {
      components: [Boar],
      templates: { boar: { Boar: given } },
      edits: { "#6.Boar.home.x": 4, "#6.Boar.diet": given.diet },
    });
    world.set(5, Boar, given);
    world.add(7, Boar, { ...given, notes: null });
    for (let entity = 1; entity <= 7; entity++)
      for (const write of writes) expect(() => write(world.get(entity, Boar))).toThrow(TypeError);
    expect(() => (world.get(world.create(), Transform).scale[0] = 9)).toThrow(TypeError);
    expect(Boar.defaults).toEqual({ turn: 1, home: [0, 0, 0], diet: [{ food: "acorn" }], notes: null });
  });

  test("share nothing with the caller's own objects, which stay writable", async () => {
    const notes = { seen: [1] };
    const { world } = await simulate([{ Boar: { notes } }, {}], { components: [Boar] });
    world.set(2, Boar, { notes });
    notes.seen.push(2);
    expect([1, 2].map((entity) => world.get(entity, Boar).notes)).toEqual([{ seen: [1] }, { seen: [1] }]);
  });
});

describe("world.set", () => {
  test("takes what a level file takes, and gl-matrix's vectors", async () => {
    const { world } = await simulate([{ Mesh: {} }]);
    world.set(1, Material, { color: "#ff0000", opacity: undefined });
    world.set(1, Hud, { color: vec3.fromValues(0, 1, 0) });
    world.set(1, Transform, { position: vec3.fromValues(1, 2, 3) });
    expect(world.get(1, Material)).toMatchObject({ color: [1, 0, 0], opacity: 1 });
    expect(world.get(1, Hud).color).toEqual([0, 1, 0]);
    expect(world.get(1, Transform).position).toEqual([1, 2, 3]);
  });

  test.each([
    [Material, { opacity: 0.5, color: "red" }, "Material.color: Expected a colour"],
    [Material, { colour: "#ff0000" }, 'Did you mean "color"?'],
    [Material, { opacity: "1" }, "Material.opacity: Expected a number"],
    [Material, { opacity: NaN }, "not NaN"],
    [Mesh, { shape: "spere" }, 'Did you mean "sphere"?'],
    [Mesh, { visible: 0 }, "Expected true or false"],
    [Transform, { scale: [2, 2, 2], position: [1, 2] }, "Transform.position: Expected a list of 3 numbers"],
    [Transform, { position: [1, NaN, 3] }, "not NaN"],
    [Transform, { scale: 2 }, "Expected a list of 3 numbers"],
    [Transform, { position: null }, "Expected a list of 3 numbers"],
    [Animator, { tracks: [{ path: "Transform.scale", keys: [] }] }, "A track needs a key"],
  ])("refuses a wrong value and changes nothing (%#)", async (type, values, message) => {
    const { world } = await simulate([{}]);
    const { revision } = world;
    expect(() => world.set(1, type, values)).toThrow(message);
    expect([world.get(1, type), world.revision]).toEqual([type.defaults, revision]);
  });

  test("lets a computed number pass its field's limits", async () => {
    const { world } = await simulate([{}], { components: [Boar] });
    world.set(1, Boar, { turn: -0.01 });
    expect(world.get(1, Boar).turn).toBe(-0.01);
  });

  test("with equal values is no change", async () => {
    const values = () => ({ home: [1, 2, 3], diet: [{ food: "nut" }] });
    const { world } = await simulate([{ Boar: values() }], { components: [Boar] });
    const { revision } = world;
    world.set(1, Boar, values());
    expect(world.revision).toBe(revision);
  });
});

test("a removed entity's id reaches no later entity", async () => {
  const sim = await simulate([{ name: "other" }]);
  const { world } = sim;
  const stale = spawn(world, { Mesh: {} });
  world.remove(stale);
  sim.advance(0);
  const later = Array.from({ length: 1000 }, () => spawn(world, { Mesh: { size: 2 } }));
  world.remove(stale);
  world.removeComponent(stale, Mesh);
  expect(() => world.set(stale, Mesh, { size: 3 })).toThrow("does not exist");
  expect(() => world.setParent(stale, 1)).toThrow("does not exist");
  expect(() => world.setParent(1, stale)).toThrow("does not exist");
  expect(() => spawn(world, { parent: stale })).toThrow("Unknown entity");
  sim.advance(0);
  expect([world.exists(stale), world.has(stale, Mesh), world.query(Mesh)]).toEqual([false, false, later]);
});

test.each([NaN, Infinity, -Infinity, -1, "1", undefined])("a time of %s is refused everywhere", async (bad) => {
  const sim = await simulate([], { systems: [{ step() {} }] });
  const { clock } = sim.world;
  sim.advance(1);
  for (const use of [sim.advance, sim.seek, (time) => (clock.time = time), (speed) => (clock.speed = speed)])
    expect(() => use(bad)).toThrow("must be a finite number, 0 or more");
  sim.advance(1);
  expect({ ...clock }).toEqual({ time: 2, paused: false, speed: 1 });
});

test("a frame too long to compute is refused at once, and the game goes on", async () => {
  const sim = await simulate([], { systems: [{ step() {} }] });
  sim.advance(1);
  expect(() => sim.advance(1e9)).toThrow("at most 24 hours");
  expect(() => sim.advance(1e300)).toThrow("at most");
  expect(() => sim.hold("KeyW", NaN)).toThrow("from 0 to 1");
  sim.advance(1);
  expect(sim.world.clock.time).toBe(2);
});
