import { Animator, spawn, Transform } from "ridgeline";
import { describe, expect, test } from "vitest";
import { editedSettings, resetEdits } from "../../../engine/core/edits.ts";
import { blendCurve, stepCurve } from "../../../engine/core/track.ts";
import { applySettings } from "../../../engine/apply-settings.ts";
import { showReelAt } from "../../../engine/animation/film.ts";
import { stopReel } from "../../../engine/animation/reel.ts";
import { simulate } from "./worlds.ts";

const line = (path, from, to) => ({
  path,
  curve: "linear",
  keys: [
    [0, from],
    [10, to],
  ],
});
const mover = (...tracks) => ({ name: "a", Transform: { position: [1, 2, 3] }, Material: {}, Animator: { tracks } });

describe("paths and edits", () => {
  test.each([
    ["A.Transform.position", 'Unknown entity "A". Did you mean "a"?'],
    ["a.Transfrom.position", 'Did you mean "Transform"?'],
    ["a.Transform.positon", 'Did you mean "position"?'],
    ["a.Transform.position.w", "Unknown element of position"],
    ["a.Transform.constructor", "Unknown Transform field"],
    ["a.Light.color", '"a" has no Light component.'],
    ["a", "is not a path"],
  ])("%s is refused", async (path, message) => {
    const sim = await simulate([mover()]);
    expect(() => sim.get(path)).toThrow(message);
  });

  test("settings are made together or not at all", async () => {
    const sim = await simulate([mover()]);
    expect(() => applySettings(sim.world, { "a.Material.color": "#ff0000", "a.Material.opacity": 2 })).toThrow(
      "greatest",
    );
    expect(() => applySettings(sim.world, { "a.Transform.position.x": NaN })).toThrow("Expected a number");
    expect([sim.get("a.Material.color.g"), editedSettings(sim.world)]).toEqual([1, {}]);
  });

  test("an edit mutes its tracks until it is reset", async () => {
    const sim = await simulate([mover(line("Material.opacity", 0, 1))]);
    await applySettings(sim.world, { "a.Material.opacity": 0.9 });
    sim.seek(5);
    expect(sim.get("a.Material.opacity")).toBe(0.9);
    resetEdits(sim.world);
    sim.seek(5);
    expect(sim.get("a.Material.opacity")).toBe(0.5);
  });

  test("an edit to one element leaves the others' tracks playing", async () => {
    const sim = await simulate([mover(line("Transform.position.x", 0, 10))]);
    await applySettings(sim.world, { "a.Transform.position.y": 8 });
    sim.seek(5);
    expect(sim.get("a.Transform.position")).toEqual([5, 8, 3]);
  });

  test("values layer as file, edits, Animator and reel, and stopping the reel restores the scene", async () => {
    const reel = { seconds: 10, tracks: [line("a.Transform.position.x", 100, 200), line("a.Material.glow", 1, 2)] };
    const sim = await simulate([mover(line("Transform.position.x", 0, 10))], { reel });
    sim.seek(2);
    showReelAt(sim.world, 5);
    sim.advance(0);
    expect([sim.get("a.Transform.position.x"), sim.get("a.Material.glow")]).toEqual([150, 1.5]);
    stopReel(sim.world);
    sim.advance(0);
    expect([sim.get("a.Transform.position.x"), sim.get("a.Material.glow"), sim.get("clock.time")]).toEqual([2, 0, 2]);
  });

  test("a path never reaches the entity that took a removed one's id", async () => {
    const sim = await simulate([{ name: "b" }, mover(line("b.Transform.position.x", 0, 10))]);
    const { world } = sim;
    await applySettings(world, { "b.Transform.position.y": 4 });
    world.remove(world.entity("b"));
    world.flushRemovals();
    const heir = spawn(world, {});
    world.set(world.entity("a"), Animator, { offset: 1 });
    sim.seek(5);
    expect([world.get(heir, Transform).position, editedSettings(world)]).toEqual([[0, 0, 0], {}]);
  });

  test("a new entity is not muted by the edits of the one whose name it took", async () => {
    const sim = await simulate([mover()]);
    await applySettings(sim.world, { "a.Material.opacity": 0.9 });
    sim.world.remove(sim.world.entity("a"));
    sim.world.flushRemovals();
    spawn(sim.world, mover(line("Material.opacity", 0, 1)));
    sim.seek(5);
    expect(sim.get("a.Material.opacity")).toBe(0.5);
  });
});

describe("curves", () => {
  const [times, values] = [
    [0, 1, 4, 6],
    [[0], [10], [11], [-3]],
  ];

  test("pass through their keys, hold their ends, and never overshoot a number", () => {
    const curve = blendCurve(times, values, 0, "smooth");
    expect([-1, ...times, 9].map((time) => curve(time)[0])).toEqual([0, 0, 10, 11, -3, -3]);
    for (let time = 0; time < 6; time += 0.01) expect(Math.abs(curve(time)[0] - 4)).toBeLessThanOrEqual(7);
  });

  test("loop exactly, with no corner at the seam", () => {
    const curve = blendCurve(times, values, 8, "smooth");
    for (const time of [0, 0.3, 7.9]) expect(curve(time + 8000)[0]).toBe(curve(time)[0]);
    expect(curve(1e-4)[0] / 1e-4).toBeCloseTo(-curve(8 - 1e-4)[0] / 1e-4, 2);
    expect([0.9, 1, 7.9, 8, -0.1].map(stepCurve(times, ["a", "b", "c", "d"], 8)).join("")).toBe("abdad");
  });
});
