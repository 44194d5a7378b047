import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { parse } from "jsonc-parser";
import { component, createSimulation, field, spawn } from "ridgeline";
import { describe, expect, test } from "vitest";
import { errorIn, simulate } from "./worlds.ts";

const level = (entities, rest = "") => `{ "version": 1, ${rest}"entities": [\n${entities}\n] }`;

test.each([
  [level(`{ "Mesh": { "shap": "box" } }`), '2:13: Unknown Mesh field "shap". Did you mean "shape"?'],
  [level(`{},\r\n{ "Matrial": {} }`), '3:3: Unknown component "Matrial". Did you mean "Material"?'],
  [level(`{ "Mesh": { "shape": "shpere" } }`), '2:13: Unknown choice "shpere". Did you mean "sphere"?'],
  [level(`{ "Transform": { "scale": [1, "2", 3] } }`), '2:31: Expected a number, not "2".'],
  [level(`{ "name": "a" "Mesh": {} }`), "2:15: This is not valid JSON: comma expected."],
  [level(`{ "name": "a" },\n{ "name": "a" }`), '3:3: Two entities are named "a".'],
  [level(`{ "name": "sun", "parent": "son" }`), '2:18: Unknown entity "son". Did you mean "sun"?'],
  [level(`{ "name": "a", "parent": "b" },\n{ "name": "b", "parent": "a" }`), '3:16: "b" would be its own ancestor.'],
  [level(`{ "name": "a", "parent": "a" }`), '2:16: "a" would be its own ancestor.'],
  [
    level(`{ "template": "tre" }`, `"templates": { "tree": {} }, `),
    '2:3: Unknown template "tre". Did you mean "tree"?',
  ],
  [
    level("", `"templates": { "a": { "children": [{ "template": "a" }] } }, `),
    '1:54: The template "a" includes itself.',
  ],
  [level(`{ "Scatter": { "template": "x" } }`), '2:16: Unknown template "x".'],
  [
    level(`{ "Animator": { "tracks": [{ "path": "Transform.scale.x", "keys": [[0, true]] }] } }`),
    "2:72: Expected a number, not true.",
  ],
  [
    level(
      `{ "name": "a", "Animator": { "tracks": [{ "path": "Transform.scale.x", "over": "a", "keys": [[0, 1]] }] } }`,
    ),
    "2:43: a.Transform.scale.x is not a point.",
  ],
  [level("", `"uses": ["kart"], `), '1:26: Unknown module "kart".'],
  [
    level("", `"actions": { "go": { "help": "", "positive": ["Spase"] } }, `),
    '1:63: Unknown control "Spase". Did you mean "Space"?',
  ],
  [`{ "version": 2, "entities": [] }`, "1:3: This Ridgeline reads levels of version 1, not 2."],
  [`{ "version": 1, "entitys": [] }`, '1:17: Unknown field "entitys". Did you mean "entities"?'],
  ["", "1:1: This is not valid JSON: value expected."],
])("error %#: says where it is and what would be right", async (text, message) => {
  expect(await errorIn(text)).toBe(`my.json:${message}`);
});

test("a level with a byte-order mark, comments and trailing commas reads like a clean one", async () => {
  expect(await errorIn(`\uFEFF// Mine\r\n${level(`{ "name": "a", }, /* end */`)}`)).toBe("no error");
});

describe("limits", () => {
  test("templates that multiply are refused before any entity is made", async () => {
    const templates = { t0: {} };
    for (let i = 1; i < 12; i++) templates[`t${i}`] = { children: Array(10).fill({ template: `t${i - 1}` }) };
    await expect(simulate([], { templates })).rejects.toThrow("at most 250000 entities");
  });

  test("deep nesting is refused", async () => {
    const nested = (depth) => level(`${'{ "children": ['.repeat(depth)}${"] }".repeat(depth)}`);
    expect(await errorIn(nested(70))).toContain("nest at most 64 deep");
    expect(await errorIn(nested(50_000))).toContain("nested too deeply");
  });
});

test("templates layer field by field, and name their children", async () => {
  const templates = {
    tree: { Material: { glow: 1, opacity: 0.5 }, children: [{ name: "trunk", Mesh: { size: 2 } }] },
    oak: { template: "tree", Material: { glow: 2 } },
  };
  const sim = await simulate([{ name: "a", template: "oak", Material: { opacity: 0.25 } }], { templates });
  spawn(sim.world, { name: "b", template: "tree" });
  const paths = ["a.Material.glow", "a.Material.opacity", "a/trunk.Mesh.size", "b.Material.glow", "b/trunk.Mesh.size"];
  expect(paths.map((path) => sim.get(path))).toEqual([2, 0.25, 2, 1, 2]);
});

test("a module is fetched only for a level that uses it, and its components are checked like any", async () => {
  let fetched = 0;
  const Fuel = component("Fuel", "", { litres: field.number(5, "", { min: 0 }) });
  const modules = { kart: async () => (fetched++, { components: [Fuel] }) };
  await createSimulation({ entities: [] }, { modules });
  expect(fetched).toBe(0);
  expect(await errorIn(level(`{ "Fuel": { "litres": -1 } }`, `"uses": ["kart"], `), { modules })).toBe(
    "my.json:2:13: -1 is below the least value, 0.",
  );
});

describe("the JSON Schema", () => {
  const read = (name) => parse(readFileSync(`levels/${name}`, "utf8"));
  const accepts = new Ajv({ strict: false }).compile(read("level.schema.json"));

  test.each(readdirSync("levels").filter((name) => /^[\w-]+\.json$/.test(name)))("accepts %s", (name) => {
    accepts(read(name));
    expect(accepts.errors).toBeNull();
  });

  test("refuses a misspelt field", () => {
    expect(accepts({ version: 1, entities: [{ Mesh: { shap: "box" } }] })).toBe(false);
  });
});

test.each(["\n", "\r\n", "\r"])("comments end at %j, and marks inside text stay text", async (end) => {
  const title = 'a // b /* c */ \\" ,] d\\\\';
  const text = ["// One", `{ "version": 1, "entities": [{ "name": "${title}", }, // Two`, "], } // Three"].join(end);
  const { world } = await createSimulation({ name: "my.json", text });
  expect(world.nameOf(1)).toBe(JSON.parse(`"${title}"`));
  expect(await errorIn(text.replace("],", "] ]"))).toMatch(/^my\.json:3:3: This is not valid JSON/);
});
