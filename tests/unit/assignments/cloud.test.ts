import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { editAll } from "../../../engine/core/edits.ts";
import { property } from "../../../engine/core/property.ts";
import { animatedValue } from "../../../engine/systems/animation.ts";
import { geometryOf } from "../../../engine/scene/geometry.ts";
import { worldMatrix, worldPosition } from "../../../engine/scene/transform.ts";
import { groundOf } from "../../../engine/terrain/ground.ts";
import { goTo, openWorld, play, read, strides } from "./stepping.ts";

const POSITION = "cloud.Transform.position";

test("the cloud is in exactly the same place 10 s later, and at no shorter period", async () => {
  const world = await openWorld("oregon");
  const at = (time) => (goTo(world, time), read(world, POSITION));
  for (const time of [0, 0.1, 3.3, 9.999, 3600.7]) {
    expect(at(time + 10)).toEqual(at(time));
    for (const part of [2, 3, 4, 5]) expect(vec3.distance(at(time + 10 / part), at(time))).toBeGreaterThan(50);
  }
});

test("it resumes from where it paused, and loops without a jump", async () => {
  const [steady, paused] = [await openWorld("oregon"), await openWorld("oregon")];
  const path = play(steady, 12, 30, POSITION);
  const before = play(paused, 3, 30, POSITION);
  paused.clock.paused = true;
  expect(play(paused, 4.5, 30, POSITION).at(-1)).toEqual(before.at(-1));
  paused.clock.paused = false;
  expect([...before, ...play(paused, 9, 30, POSITION)]).toEqual(path);
  const speeds = strides(path);
  expect(Math.max(...speeds.slice(1).map((speed, i) => Math.abs(speed / speeds[i] - 1)))).toBeLessThan(0.05);
});

test.each([1, 10, 40, 1000])("every puff clears the ground at an exaggeration of %i", async (exaggeration) => {
  const world = await openWorld("oregon", { "terrain.Transform.scale.y": exaggeration });
  const cloud = world.entity("cloud");
  const ground = groundOf(world, world.entity("terrain"));
  const { mesh, scale } = geometryOf(world, cloud);
  let clearance = Infinity;
  for (let time = 0; time < 10; time += 0.1) {
    goTo(world, time);
    for (let at = 0; at < mesh.positions.length; at += 12) {
      const [x, y, z] = vec3.scaleAndAdd([], worldPosition(world, cloud), mesh.positions.subarray(at), scale[0]);
      const radius = (scale[0] * vec3.length(mesh.normals.subarray(at))) / Math.SQRT2;
      for (const east of [-0.7, 0, 0.7])
        for (const south of [-0.7, 0, 0.7])
          clearance = Math.min(clearance, y - radius - ground.heightAt(x + east * radius, z + south * radius));
    }
  }
  expect(clearance).toBeGreaterThan(0);
});

test("its graphs plot where it will be: east, altitude and north", async () => {
  const world = await openWorld("oregon");
  const plotted = read(world, "cloud.Graph.series").map(
    ({ path, factor = 1 }) => factor * animatedValue(world, property(world, path, world.entity("cloud")), 3),
  );
  goTo(world, 3);
  const [x, y, z] = worldPosition(world, world.entity("cloud"));
  expect(vec3.distance(plotted, [x, y, -z])).toBeLessThan(0.001);
});

test("the view from it never turns, and it keeps its place on a map that the user has turned", async () => {
  const world = await openWorld("oregon");
  const facing = (time) => (goTo(world, time), worldMatrix(world, world.entity("rider")).slice(0, 12));
  expect(facing(2)).toEqual(facing(7));
  const onTheMap = read(world, POSITION);
  editAll(world, { "map.Transform.rotation": [40, 70, 10], "map.Transform.scale": [2, 2, 2] });
  goTo(world, 7);
  expect(vec3.distance(read(world, POSITION), onTheMap)).toBeLessThan(0.01);
});
