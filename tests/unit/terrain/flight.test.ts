import { mat4, vec3 } from "gl-matrix";
import { describe, expect, test } from "vitest";
import { heading } from "../../../engine/core/angles.ts";
import { editAll } from "../../../engine/core/edits.ts";
import { groundOf } from "../../../engine/index.ts";
import { fieldOf, terrainWorld, wildField } from "./support.ts";

const SECONDS = 20;
const hills = wildField(200, 200, 9);
const volcano = fieldOf(
  200,
  200,
  (x, z) => hills.heights[z * 200 + x] / 3 + 90 * Math.exp(-((x - 130) ** 2 + (z - 70) ** 2) / 250),
);

const flightOver = (field, style, exaggeration = 1) =>
  terrainWorld(field, { Mesh: { size: 200, relief: 0.06 }, Transform: { scale: [1, exaggeration, 1] } }, [
    { name: "sun", Light: { kind: "sun" } },
    { name: "camera", Camera: {}, Animator: {}, Flight: { terrain: "terrain", sun: "sun", style } },
  ]);

function poses(simulation, seconds = simulation.get("camera.Animator.period")) {
  return Array.from({ length: Math.floor(seconds * 15) + 1 }, (_, frame) => {
    simulation.seek(frame / 15);
    return { position: simulation.get("camera.Transform.position"), target: simulation.get("camera.Camera.target") };
  });
}

describe.each(["tour", "orbit", "low pass"])("the %s", (style) => {
  test.each([1, 20])("clears the ground in every frame at exaggeration %i, without bobbing", async (exaggeration) => {
    for (const field of [volcano, hills]) {
      const simulation = await flightOver(field, style, exaggeration);
      const ground = groundOf(simulation.world, simulation.world.entity("terrain"));
      const path = poses(simulation).map(({ position }) => position);
      expect(Math.min(...path.map(([x, y, z]) => y - ground.heightAt(x, z)))).toBeGreaterThan(0.5);

      // Count the turns between climbing and sinking that are large enough to see.
      const visible = 0.01 * vec3.distance(path[0], simulation.get("camera.Camera.target"));
      let [turns, extreme, rising] = [0, path[0][1], true];
      for (const [, y] of path) {
        if (y > extreme === rising) extreme = y;
        else if (Math.abs(y - extreme) > visible) [turns, extreme, rising] = [turns + 1, y, !rising];
      }
      expect(turns).toBeLessThanOrEqual(5);
    }
  });

  test.each([
    [2, 2],
    [3, 5],
    [64, 2],
  ])("has only finite keys over level ground of %i x %i", async (columns, rows) => {
    const path = poses(
      await flightOver(
        fieldOf(columns, rows, () => -5),
        style,
      ),
      2,
    );
    expect(path.flatMap(({ position, target }) => [...position, ...target]).every(Number.isFinite)).toBe(true);
    expect(Math.min(...path.map(({ position }) => position[1]))).toBeGreaterThan(0);
  });
});

test("the tour opens far off, then keeps the highest peak in frame and lit from the side", async () => {
  const simulation = await flightOver(volcano, "tour");
  const peak = [30.65, groundOf(simulation.world, simulation.world.entity("terrain")).heightAt(30.65, -29.65), -29.65];
  const film = poses(simulation, SECONDS);
  const sun = heading(0, -Number(simulation.get("sun.Light.azimuth")));
  const degrees = (a, b) => (vec3.angle(a, b) * 180) / Math.PI;
  expect(vec3.distance(film[0].position, peak)).toBeGreaterThan(1.25 * vec3.distance(film.at(-1).position, peak));
  for (const { position, target } of film.slice(film.length / 2)) {
    const ahead = vec3.subtract([], target, position);
    expect(degrees(ahead, vec3.subtract([], peak, position))).toBeLessThan(18);
    expect(Math.abs(degrees([ahead[0], 0, ahead[2]], sun) - 100)).toBeLessThan(48);
  }
});

/** The tour's first view: its eye, and where a point falls in its picture, from -1 to 1. */
async function openingOver(heightAt) {
  const simulation = await flightOver(fieldOf(200, 200, heightAt), "tour");
  const [{ position, target }] = poses(simulation, 0);
  const lens = mat4.perspective([], (40 * Math.PI) / 180, 16 / 9, 1, 1e4);
  const view = mat4.multiply([], lens, mat4.lookAt([], position, target, [0, 1, 0]));
  const ground = groundOf(simulation.world, simulation.world.entity("terrain"));
  return { position, seen: (x, z) => vec3.transformMat4([], [x, ground.heightAt(x, z), z], view) };
}

test("the tour opens with a peak that stands in a corner well inside the picture", async () => {
  const peak = (x, z) => 150 * Math.exp(-((x - 178) ** 2 + (z - 25) ** 2) / 120);
  const { seen } = await openingOver((x, z) => 30 + hills.heights[z * 200 + x] / 3 + peak(x, z));
  expect(Math.abs(seen(78.9, -74.9)[0])).toBeLessThan(0.4);
});

test("the tour does not open facing the edge that cuts an island", async () => {
  const cone = (x, z) => 70 - Math.hypot(x - 100, 1.3 * (z - 180));
  const { position } = await openingOver((x, z) => Math.max(0, Math.min(x / 2 - 15, cone(x, z))));
  // Its wall faces south, from z = 100.
  expect(position[2]).toBeLessThan(100);
});

test("the plan is ordinary keyframes that follow the terrain, and the user's sun stays put", async () => {
  const simulation = await flightOver(volcano, "tour");
  const keys = () => simulation.get("camera.Animator.tracks")[0].keys;
  const before = keys();
  simulation.advance(1);
  expect(keys()).toBe(before);
  editAll(simulation.world, { "terrain.Transform.scale.y": 4, "sun.Light.azimuth": 12 });
  simulation.advance(1);
  expect(keys()[8][1][1]).toBeGreaterThan(2 * before[8][1][1]);
  expect(simulation.get("sun.Light.azimuth")).toBe(12);
});
