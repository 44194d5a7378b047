import { expect, test } from "vitest";
import { heightfieldFrom } from "../../../engine/formats/heightfield.ts";
import { updateWorld } from "../../../engine/systems/schedule.ts";
import { reelOf, showReelAt } from "../../../engine/animation/film.ts";
import { stopReel } from "../../../engine/animation/reel.ts";
import { groundOf } from "../../../engine/terrain/ground.ts";
import { openWorld, play, read } from "./stepping.ts";

/** Knife-edged ridges that run right across the flight's path. */
const heights = Float32Array.from({ length: 129 * 129 }, (_, at) =>
  Number(((at % 129) + Math.floor(at / 129)) % 16 === 0),
);
const data = { ridges: heightfieldFrom(129, 129, heights) };
const RIDGES = { "terrain.Mesh.source": "ridges" };

const SCENES = [
  ["heightfield", {}],
  ["heightfield", { "terrain.Material.scale": 8, "terrain.Material.exponent": 0.25 }],
  ["heightfield", RIDGES],
  ["heightfield", { ...RIDGES, "terrain.Transform.scale.y": 20 }],
  ["oregon", { "terrain.Transform.scale.y": 1 }],
  ["oregon", { "terrain.Transform.scale.y": 20 }],
];

const altitude = (world, [x, y, z]) => y - groundOf(world, world.entity("terrain")).heightAt(x, z);

test.each(SCENES)(
  "the flight and the reel of %s with %j stay clear of the ground without bobbing",
  async (id, edits) => {
    const world = await openWorld(id, { ...edits, "camera.Controls.mode": "auto" }, { data });
    const path = play(world, read(world, "camera.Animator.period"), 10);
    expect(Math.min(...path.map((point) => altitude(world, point)))).toBeGreaterThan(0);
    const climbing = path.slice(1).map(([, y], i) => y > path[i][1]);
    expect(climbing.filter((up, i) => i > 0 && up !== climbing[i - 1]).length).toBeLessThanOrEqual(10);

    for (let time = 0; time <= 20; time += 0.1) {
      showReelAt(world, time);
      updateWorld(world, 0);
      expect(altitude(world, read(world, "camera.Transform.position"))).toBeGreaterThan(0);
    }
  },
);

test.each([
  ["heightfield", "terrain.Material.draw", "lines"],
  ["bezier", "landscape.Mesh.source", "ridgeline:bezier/fjords.txt"],
  ["oregon", "terrain.Material.textureMode", "replace"],
  ["reflection", "object.Mesh.source", "ridgeline:meshes/cube.off"],
])("the 20 s reel of %s keeps the user's %s, and gives the scene back", async (id, path, value) => {
  const world = await openWorld(id, { [path]: value });
  const { seconds, tracks } = reelOf(world);
  expect(seconds).toBe(20);
  const state = () => tracks.map((track) => read(world, track.path));
  const before = state();
  for (let time = 0; time <= seconds; time += 4) {
    showReelAt(world, time);
    updateWorld(world, 0);
    expect(read(world, path)).toBe(value);
  }
  expect(state()).not.toEqual(before);
  stopReel(world);
  updateWorld(world, 0);
  expect(state()).toEqual(before);
});
