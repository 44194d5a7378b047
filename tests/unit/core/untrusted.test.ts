// Levels that are short to write and costly or strange to run.

import { expect, test } from "vitest";
import { heights, errorIn, simulate, TERRAIN } from "./worlds.ts";

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const BALL = { Mesh: { shape: "sphere", detail: 512 } };
const scatter = (count, template = "tree") => ({ Scatter: { template, over: "land", count } });

test.each([
  [
    "distinct fine meshes",
    many(500, (i) => ({ Mesh: { ...BALL.Mesh, size: 1 + i } })),
    /10,000,000 vertices in distinct/,
  ],
  [
    "distinct Bezier landscapes",
    many(50, (seed) => ({ Mesh: { shape: "bezier", source: "land", tessellation: 128, seed } })),
    /distinct/,
  ],
  ["copies of a fine mesh", many(8000, () => ({ template: "ball" })), /1,000,000,000 vertices, with every copy/],
  ["scattered fine meshes", [scatter(100_000, "ball")], /with every copy/],
  ["scattered copies", many(1000, () => scatter(200_000)), /250,000 entities, with scattered copies/],
  ["cameras", many(65, () => ({ Camera: {} })), /at most 64 cameras/],
  ["scattered cameras", [scatter(100, "eye")], /at most 64 cameras/],
  ["routes", many(65, () => ({ Route: { terrain: "land" } })), /at most 64 routes/],
  ["flights", many(65, () => ({ Flight: { terrain: "land" }, Animator: {} })), /at most 64 flights/],
  ["emitters", [scatter(10_001, "fire")], /at most 10,000 emitters/],
  ["particles", many(6, () => ({ Emitter: { kind: "snow", amount: 50 } })), /at most 2,000,000 particles/],
  ["files", many(1001, (i) => ({ Mesh: { shape: "model", source: `${i}.off` } })), /at most 1,000 files/],
])("too many %s are refused before they are made", async (_, entities, message) => {
  const templates = {
    tree: { Mesh: {} },
    ball: BALL,
    eye: { children: [{ Camera: {} }] },
    fire: { Emitter: {} },
  };
  const level = { templates, data: { land: heights((x) => x) } };
  await expect(simulate([TERRAIN, ...entities], level)).rejects.toThrow(message);
});

test.each([
  ["rigid bodies", [scatter(50_001, "crate")], /at most 50,000 rigid bodies/],
  ["bodies in one place", many(501, () => ({ template: "crate" })), /500 rigid bodies that start at one position/],
  ["fine colliders", many(50, () => ({ ...BALL, Collider: { shape: "mesh" } })), /5,000,000 vertices in mesh and hull/],
])("too many %s are refused before physics builds them, at every try", async (_, entities, message) => {
  const level = { templates: { crate: { RigidBody: {} } }, data: { land: heights((x) => x) } };
  const { advance } = await simulate([TERRAIN, ...entities], level);
  for (let tries = 0; tries < 2; tries++) expect(() => advance(0.1)).toThrow(message);
});

test("entities that spell out the same fine mesh share it, and are within the limit", async () => {
  expect((await simulate(many(500, () => BALL))).world.entityCount).toBe(500);
});

test("a game refuses a far clock time rather than compute its way there", async () => {
  const level = { systems: [{ step() {} }], edits: { "clock.time": 1e11 } };
  await expect(simulate([], level)).rejects.toThrow("at most 24 hours");
});

test("a cycle is found at the end of a long chain of parents", async () => {
  const chain = many(20_000, (i) => ({ name: `e${i}`, parent: `e${(i + 19_999) % 20_000}`, children: [{}] }));
  await expect(simulate(chain)).rejects.toThrow('"e19999" would be its own ancestor');
});

test.each([
  [`"entities": [{ "name": "a", "parent": "a" }]`, /own ancestor/],
  [
    `"entities": [], "templates": { "a": { "children": [{ "template": "b" }] }, "b": { "template": "a" } }`,
    /includes itself/,
  ],
  [`"entities": [{ "parent": { "toString": 1 } }]`, /Expected text/],
  [`"entities": [{ "template": { "toString": 1 } }]`, /Expected text/],
  [
    `"entities": [{ "name": "c", "Camera": ${'{ "overrides": '}${'{ "c.Camera.overrides": '.repeat(500)}{}${"}".repeat(501)} }]`,
    /nest at most 64 deep/,
  ],
  [`"entities": [], "uses": ["constructor"]`, /Unknown module/],
  [`"entities": [], "uses": ["./script.js"]`, /Unknown module/],
  [`"entities": [{ "__proto__": { "polluted": 1 } }]`, /Unknown component "__proto__"/],
  [`"entities": [{ "Mesh": { "__proto__": { "polluted": 1 } } }]`, /Unknown Mesh field "__proto__"/],
  [`"entities": [{ "name": "a" }], "edits": { "a.Transform.__proto__.polluted": 1 }`, /Unknown Transform field/],
  [`"entities": [], "edits": { "clock.constructor": 1 }`, /Unknown clock field/],
])("strange level %# gets a message with its place", async (body, message) => {
  const error = await errorIn(`{ "version": 1, ${body} }`);
  expect(error).toMatch(message);
  expect(error).toMatch(/^my\.json:1:\d+: /);
  expect({}.polluted).toBeUndefined();
});

test("__proto__ as a key reaches no shared prototype", async () => {
  const poison = `{ "__proto__": { "polluted": 1 } }`;
  const keys = ["templates", "edits", "keys", "slots", "actions", "played"].map((key) => `"${key}": ${poison}`);
  const entities = `[{ "name": "__proto__", "Camera": { "overrides": ${poison} } }]`;
  expect(await errorIn(`{ "version": 1, "entities": ${entities}, ${keys.join()} }`)).toBe("no error");
  expect({}.polluted).toBeUndefined();
});
