import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { editAll } from "../../../engine/core/edits.ts";
import { inputOf } from "../../../engine/input/input.ts";
import { savedLevel } from "../../../engine/level/save.ts";
import { resetView } from "../../../engine/controls/controls.ts";
import { worldMatrix } from "../../../engine/scene/transform.ts";
import { groundOf } from "../../../engine/terrain/ground.ts";
import { openWorld, play, read, strides } from "./stepping.ts";

const COARSE = { "terrain.Mesh.resolution": 32 };
const POSITION = "camera.Transform.position";
const TARGET = "camera.Camera.target";

test("holding W covers the same distance at 3, 60 and 144 frames a second, and Shift boosts it", async () => {
  async function flown(fps, ...keys) {
    const world = await openWorld("reflection");
    const start = read(world, POSITION);
    for (const key of keys) inputOf(world).held.add(key);
    play(world, 2, fps);
    inputOf(world).held.clear();
    return vec3.distance(start, play(world, 2, fps).at(-1));
  }
  const usual = await flown(60, "KeyW");
  expect(usual).toBeGreaterThan(0.3);
  for (const fps of [3, 144]) expect(await flown(fps, "KeyW")).toBeCloseTo(usual, 3);
  expect(await flown(60, "KeyW", "ShiftLeft")).toBeCloseTo(4 * usual, 2);
});

test.each(
  ["heightfield", "bezier", "oregon", "reflection"].flatMap((id) => [
    [id, POSITION],
    [id, TARGET],
  ]),
)("in %s, %s never jumps between flight, orbit, fly and a reset", async (id, path) => {
  const world = await openWorld(id);
  const size = vec3.distance(read(world, POSITION), read(world, TARGET));
  const points = [read(world, path)];
  // Some switches come while the last one is still easing.
  for (const [mode, seconds] of [
    ["auto", 5],
    ["orbit", 9],
    ["fly", 1],
    ["auto", 0.5],
    ["orbit", 0.5],
    ["auto", 3],
    ["fly", 1],
    ["reset", 0.5],
    ["auto", 0.3],
    ["reset", 0.3],
    ["fly", 0.2],
    ["reset", 2],
  ]) {
    if (mode === "reset") resetView(world);
    else editAll(world, { "camera.Controls.mode": mode });
    points.push(...play(world, seconds, 60, path));
  }
  expect(Math.max(...strides(points))).toBeLessThan(0.05 * size);
});

test("a reset returns the camera and the object to the level's own view", async () => {
  const world = await openWorld("reflection");
  const state = () =>
    [POSITION, TARGET, "object.Transform.rotation", "object.Transform.scale"].map((path) => read(world, path));
  const before = state();
  Object.assign(inputOf(world).gesture, { turnX: 0.3, zoom: 0.2 });
  inputOf(world).held.add("KeyD");
  play(world, 1);
  inputOf(world).held.clear();
  expect(state()).not.toEqual(before);
  resetView(world);
  play(world, 2);
  expect(state()).toEqual(before);
});

test("the first drag takes the flight over where it is, and the camera then moves while paused", async () => {
  const world = await openWorld("heightfield", COARSE);
  const flownTo = play(world, 3).at(-1);
  inputOf(world).gesture.turnX = 1e-4;
  expect(vec3.distance(play(world, 3).at(-1), flownTo)).toBeLessThan(0.001);
  expect(read(world, "camera.Controls.mode")).toBe("orbit");
  world.clock.paused = true;
  inputOf(world).gesture.turnX = 0.2;
  expect(vec3.distance(play(world, 1).at(-1), flownTo)).toBeGreaterThan(0.5);
});

test("flying into the ground slides along it", async () => {
  const world = await openWorld("heightfield", { ...COARSE, [POSITION]: [0, 0.6, 0.5], [TARGET]: [0, 0, 0.2] });
  const ground = groundOf(world, world.entity("terrain"));
  inputOf(world).held.add("KeyW");
  const altitudes = play(world, 5).map(([x, y, z]) => y - ground.heightAt(x, z));
  expect(Math.min(...altitudes)).toBeGreaterThan(0);
  expect(altitudes.at(-1)).toBeLessThan(0.01);
});

test("flying forward enlarges an orthographic view", async () => {
  const world = await openWorld("bezier");
  const [position, target] = [read(world, POSITION), read(world, TARGET)];
  inputOf(world).held.add("KeyW");
  expect(vec3.distance(play(world, 2).at(-1), target)).toBeLessThan(0.75 * vec3.distance(position, target));
  expect(vec3.distance(read(world, TARGET), target)).toBeLessThan(1e-6);
});

test("drags turn the object about axes of the screen, each on top of the last", async () => {
  const world = await openWorld("reflection", { [POSITION]: [4, 0, 0] });
  // Seen from +X: a quarter turn to the right, then a quarter turn up.
  for (const gesture of [{ turnX: 0.5 }, { turnY: 0.5 }]) {
    Object.assign(inputOf(world).gesture, gesture);
    play(world, 0.1);
  }
  const turned = (axis) => vec3.transformMat4([], axis, worldMatrix(world, world.entity("object")));
  expect(vec3.distance(turned([1, 0, 0]), [0, 0, -1])).toBeLessThan(1e-5);
  expect(vec3.distance(turned([0, 0, 1]), [0, 1, 0])).toBeLessThan(1e-5);
});

test("saving just after the camera is handed back to its flight stores no steered pose", async () => {
  const world = await openWorld("heightfield", { ...COARSE, "camera.Controls.mode": "orbit" });
  play(world, 0.1);
  expect(savedLevel(world, {}).edits).toHaveProperty([POSITION]);
  editAll(world, { "camera.Controls.mode": "auto" });
  expect(savedLevel(world, {}).edits).not.toHaveProperty([POSITION]);
});

test("a camera that is placed while it glides stays there", async () => {
  const world = await openWorld("heightfield", { ...COARSE, "camera.Controls.mode": "orbit" });
  resetView(world);
  play(world, 0.2);
  editAll(world, { [POSITION]: [1, 2, 3] });
  expect(play(world, 2, 5).at(-1)).toEqual([1, 2, 3]);
});
