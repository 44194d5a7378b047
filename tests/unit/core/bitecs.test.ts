import * as ecs from "bitecs";
import { component, field, Material, Mesh, spawn, trackChanges, Transform, worldPosition } from "ridgeline";
import { expect, test } from "vitest";
import { batchesOf } from "../../../engine/scene/batching.ts";
import { simulate } from "./worlds.ts";

const Boar = component("Boar", "", { turn: field.number(1, "") });
const start = (systems) =>
  simulate(
    [
      { name: "boar", Boar: {}, children: [{ name: "tusk", Mesh: {} }] },
      { name: "rock", Mesh: {} },
    ],
    {
      components: [Boar],
      systems,
    },
  );
const names = (world, entities) => Array.from(entities, (entity) => world.nameOf(entity)).join();

test("bitECS's operators work in its queries and in ours, and follow changes", async () => {
  const { world } = await start();
  const both = (...terms) => {
    expect(world.query(...terms)).toEqual(ecs.query(world, terms).toSorted((a, b) => a - b));
    return names(world, world.query(...terms));
  };
  expect(both(Transform, ecs.Not(Boar))).toBe("boar/tusk,rock");
  expect(both(ecs.Or(Boar, Mesh))).toBe("boar,boar/tusk,rock");
  ecs.addComponent(world, world.entity("rock"), Boar);
  expect(both(Transform, ecs.Not(Boar))).toBe("boar/tusk");
  world.removeComponent(world.entity("boar"), Boar);
  expect(both(Transform, ecs.Not(Boar))).toBe("boar,boar/tusk");
  expect(both(ecs.Not(Mesh))).toBe("boar");
  expect(both(Boar, Mesh)).toBe("rock");
});

test("observers see values and names, whichever API made the change", async () => {
  const sim = await start();
  const { world } = sim;
  const seen = [];
  for (const [sign, hook] of Object.entries({ "+": ecs.onAdd, "-": ecs.onRemove }))
    ecs.observe(world, hook(Boar), (entity) => seen.push(sign + world.nameOf(entity) + world.get(entity, Boar).turn));
  const piglet = spawn(world, { name: "piglet", Boar: { turn: 2 } });
  world.set(world.entity("rock"), Boar, { turn: 3 });
  ecs.addComponent(world, world.entity("boar/tusk"), Boar);
  ecs.removeEntity(world, piglet);
  world.remove(world.entity("rock"));
  sim.advance(0);
  expect(seen).toEqual(["+piglet2", "+rock3", "+boar/tusk1", "-piglet2", "-rock3"]);
});

test("an entity made with bitECS alone is drawn, and one that it removes takes its children", async () => {
  const sim = await start();
  const { world } = sim;
  const made = ecs.addEntity(world, ecs.set(Transform, { position: [1, 2, 3] }), Mesh);
  ecs.setComponent(world, made, Material, { color: "#ff0000" });
  ecs.removeEntity(world, world.entity("boar"));
  sim.advance(0);
  expect(ecs.getComponent(world, made, Material).color).toEqual([1, 0, 0]);
  expect([worldPosition(world, made), world.get(made, Transform).scale].join(" ")).toBe("1,2,3 1,1,1");
  expect(
    batchesOf(world)
      .flatMap(({ entities }) => entities)
      .sort((a, b) => a - b),
  ).toEqual([world.entity("rock"), made]);
  expect([world.entityCount, world.find("boar"), world.find("boar/tusk")]).toEqual([2, undefined, undefined]);
});

test("plain bitECS components and relations live beside ours", async () => {
  const sim = await start();
  const { world } = sim;
  const [Health, Likes] = [{ points: [] }, ecs.createRelation()];
  const [boar, rock] = [world.entity("boar"), world.entity("rock")];
  ecs.addComponents(world, boar, Health, Likes(rock));
  world.setParent(boar, rock);
  expect(names(world, ecs.query(world, [Boar, Health, Likes(rock)]))).toBe("boar");
  expect(world.componentsOf(boar)).toEqual([Transform, Boar]);
  world.remove(rock);
  sim.advance(0);
  expect([world.entityCount, ecs.query(world, [Health]).length]).toEqual([0, 0]);
});

test("a seek undoes what a step did through bitECS, and entities get their ids back", async () => {
  const step = (world) => {
    for (const boar of ecs.query(world, [Boar])) ecs.removeEntity(world, boar);
    ecs.addEntity(world, Transform);
    ecs.removeComponent(world, world.entity("rock"), Mesh);
  };
  const sim = await start([{ step }]);
  const { world } = sim;
  sim.advance(0.05);
  expect([ecs.entityExists(world, 1), ecs.query(world, [ecs.Not(Mesh)]).length]).toEqual([false, 4]);
  sim.seek(0);
  expect(world.query(Transform)).toEqual([1, 2, 3]);
  expect([names(world, world.query(Mesh)), world.parents[2], world.entityCount]).toEqual(["boar/tusk,rock", 1, 3]);
});

test("each reader of changes gets every change once", async () => {
  const sim = await start();
  const { world } = sim;
  const [first, second] = [trackChanges(Mesh), trackChanges(Mesh, Boar)];
  const taken = (reader) => names(world, reader(world).take());
  expect([taken(first), taken(second)]).toEqual(["boar/tusk,rock", "boar/tusk,rock,boar"]);
  world.set(world.entity("rock"), Mesh, { size: 2 });
  sim.advance(0);
  expect([taken(first), taken(first)]).toEqual(["rock", ""]);
  world.removeComponent(world.entity("boar"), Boar);
  expect([taken(first), taken(second)]).toEqual(["", "rock,boar"]);
});
