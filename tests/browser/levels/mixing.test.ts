// Entities are copied from one level's JSON into another's, with no code of their own.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apply, get, openEngine } from "../support/pages.ts";
import { difference, picture } from "../support/pictures.ts";
import { expectNear, probeAt, probeCentre, SMALL } from "./survey.ts";

const levelFile = (id) => JSON.parse(readFileSync(`levels/${id}.json`, "utf8"));
const entityOf = (id, name) => levelFile(id).entities.find((entity) => entity.name === name);
const withEntity = (level, entity) => ({
  name: "mixed.json",
  text: JSON.stringify({ ...level, entities: [...level.entities, entity] }),
});

test("Oregon's cloud drifts above the Bezier landscape", async () => {
  const cloud = entityOf("oregon", "cloud");
  delete cloud.parent;
  cloud.Mesh.size = 0.5;
  cloud.Animator.tracks[0].over = "landscape";
  const page = await openEngine(withEntity(levelFile("bezier"), cloud), {
    ...SMALL,
    edits: { "landscape.Mesh.tessellation": 2 },
  });
  const first = await picture(page, 1);
  expect(difference(first, await picture(page, 6))).toBeGreaterThan(0.01);
  expect(difference(first, await picture(page, 11))).toBe(0);
  const [x, y, z] = await get(page, "cloud.Transform.position");
  expect(y).toBeGreaterThan((await probeAt(page, x, z)).position[1] + 0.08);
});

test("the mirror teapot hangs above Oregon and reflects its sky", async () => {
  const teapot = { ...entityOf("reflection", "object"), Transform: { position: [0, 120, 0] } };
  teapot.Mesh.size = 200;
  const edits = { "camera.Camera.target": [0, 120, 0], "rider.Camera.enabled": false };
  const page = await openEngine(withEntity(levelFile("oregon"), teapot), { ...SMALL, edits });
  await apply(page, { "sky.Sky.zenith": "#ff8000", "sky.Sky.horizon": "#ff8000", "sky.Sky.nadir": "#ff8000" });
  const { color, position } = await probeCentre(page);
  expect(position[1]).toBeGreaterThan(120);
  expectNear(color, [1, 128 / 255, 0]);
});
