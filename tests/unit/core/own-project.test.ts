// What a game meets in a project of its own, outside this repository.

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { clipsOf, createSimulation, jointPosition, spawn } from "ridgeline";
import { expect, onTestFinished, test } from "vitest";

const level = { entities: [{ name: "hero", Mesh: { shape: "model", source: "ridgeline:models/walker.glb" } }] };

test("a shipped file comes from the installed package", async () => {
  const project = mkdtempSync(join(tmpdir(), "ridgeline-project-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  cpSync("assets/models/walker.glb", join(project, "node_modules/ridgeline/dist/site/assets/models/walker.glb"));
  const { world } = await createSimulation(level, { root: pathToFileURL(`${project}/`) });
  expect(clipsOf(world, world.entity("hero")).map(({ name }) => name)).toContain("walk");
});

test("an unknown joint is answered with the model's own", async () => {
  const { world } = await createSimulation(level);
  expect(() => jointPosition(world, world.entity("hero"), "mouth")).toThrow(/"mouth"\. The model has: .*handR/);
});

test("spawn names the field that is wrong", async () => {
  const { world } = await createSimulation({ entities: [] });
  expect(() => spawn(world, { Velocity: { linear: [1, 2] } })).toThrow("Velocity.linear: Expected a list of 3");
  expect(() => spawn(world, { children: [{ Material: { color: "red" } }] })).toThrow("children.0.Material.color: ");
});
