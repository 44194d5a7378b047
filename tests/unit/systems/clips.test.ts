import { Animator, Attachment, clipEnded, clipsOf, clipTime, jointPosition, playClip, worldPosition } from "ridgeline";
import { expect, test } from "vitest";
import { applySettings } from "../../../engine/apply-settings.ts";
import { batchesOf } from "../../../engine/scene/batching.ts";
import { needsFrames } from "../../../engine/systems/schedule.ts";
import { simulate } from "../core/worlds.ts";
import { arm, modelWriter, SQUARE } from "../formats/model-writer.ts";
import { dataOf } from "../formats/reading.ts";

const data = { arm: await dataOf("arm.glb", await arm().write()) };
const ARM = { name: "arm", Mesh: { shape: "model", source: "arm" } };
const near = (values) => values.map((value) => expect.closeTo(value, 4));
/** Where the hand is with the elbow bent that many degrees. */
const bent = (degrees) => near([-Math.sin((degrees * Math.PI) / 180), 1 + Math.cos((degrees * Math.PI) / 180), 0]);

async function armWith(animator, { more = [], ...options } = {}) {
  const run = await simulate([{ ...ARM, Animator: animator }, ...more], { data, ...options });
  const entity = run.world.entity("arm");
  const handAt = (time) => (run.seek(time), jointPosition(run.world, entity, "hand"));
  return { ...run, entity, handAt };
}

test.each([
  [{ clip: "left" }, 0.25, 22.5],
  [{ clip: "left" }, 7.5, 45],
  [{ clip: 1 }, 0, -90],
  [{ clip: "1" }, 0, -90],
  [{ clip: "left", loop: false }, 7.5, 90],
  [{ clip: "left", speed: -0.5 }, 0.5, 67.5],
  [{ clip: "left", offset: 0.25 }, 0.25, 45],
  [{ clip: "left", loop: false, start: 3, from: 0.25 }, 3.25, 45],
  [{ clip: "left", enabled: false }, 0.5, 0],
  [{}, 0.5, 0],
])("%j at %d s bends the elbow %d degrees", async (animator, time, degrees) => {
  expect((await armWith(animator)).handAt(time)).toEqual(bent(degrees));
});

test("step and cubic spline keys are sampled as glTF defines them", async () => {
  const { node, mesh, clip, write } = modelWriter();
  const box = node({ name: "hand", mesh: mesh(SQUARE) });
  const [zero, one] = [0, 1].map((x) => [x, 0, 0]);
  clip("step", [box, "translation", [1, 2, 4], [zero, one, zero], "STEP"]);
  clip("spline", [box, "translation", [0, 2], [zero, zero, [2, 0, 0], [-1, 0, 0], one, zero], "CUBICSPLINE"]);
  const options = { data: { arm: await dataOf("a.glb", await write()) } };
  const [step, spline] = [await armWith({ clip: "step" }, options), await armWith({ clip: "spline" }, options)];
  expect([0.5, 1.9, 2, 3.9].map((time) => step.handAt(time)[0])).toEqual([0, 0, 1, 1]);
  expect(spline.handAt(1)[0]).toBeCloseTo(0.5 + 2 * (0.125 * 2 + 0.125 * 1));
});

test("a rule's cross-fades turn the joint, survive an interruption, and are the same after any seek", async () => {
  const ended = new Set();
  function step(world) {
    const [entity, { time }] = [world.entity("arm"), world.clock];
    if (time < 1) playClip(world, entity, "right", { fade: 0 });
    else if (time < 1.5) playClip(world, entity, "", { fade: 1 });
    else playClip(world, entity, "left", { fade: 1, loop: false, speed: 0.5 });
    if (clipEnded(world, entity)) ended.add(time);
  }
  const { handAt, world, entity } = await armWith({}, { systems: [{ step }] });
  // Halfway from -90 to 0. Blending matrices would shorten the forearm.
  expect(handAt(1.5)).toEqual(bent(-45));
  expect(handAt(2)).toEqual(bent(11.25));
  const times = [0.5, 1.25, 1.75, 2.25, 4];
  const forward = times.map(handAt);
  expect(times.toReversed().map(handAt).toReversed()).toEqual(forward);
  expect(Math.min(...ended)).toBeCloseTo(3.5);
  handAt(4);
  expect([clipTime(world, entity), world.get(entity, Animator).fades.length]).toEqual([1, 2]);
});

test("a change of speed keeps the pose, and only `restart` starts a clip again", async () => {
  const { world, entity, handAt } = await armWith({ clip: "left" });
  handAt(0.5);
  playClip(world, entity, "left", { speed: 0.25 });
  expect([handAt(0.5), handAt(1.5)]).toEqual([bent(45), bent(67.5)]);
  playClip(world, entity, 0, { restart: true, fade: 0, speed: -1, loop: false });
  expect([handAt(1.5), clipEnded(world, entity), handAt(3), clipEnded(world, entity)]).toEqual([
    bent(90),
    false,
    bent(0),
    true,
  ]);
});

test("an entity rides on a joint, or on the bounding box, and lets go", async () => {
  const more = [
    { name: "sword", parent: "arm", Attachment: { joint: "hand" }, Transform: { position: [0, 0.5, 0] } },
    { name: "tag", parent: "arm", Attachment: { anchor: "top" } },
  ];
  const edits = { "arm.Transform.position": [10, 0, 0] };
  const { world, seek } = await armWith({ clip: "left", loop: false }, { more, edits });
  const [sword, tag] = [world.entity("sword"), world.entity("tag")];
  expect([worldPosition(world, sword), worldPosition(world, tag)]).toEqual([near([10, 2.5, 0]), near([10, 2, 0])]);
  seek(1);
  expect(worldPosition(world, sword)).toEqual(near([8.5, 1, 0]));
  world.removeComponent(sword, Attachment);
  seek(1);
  expect(worldPosition(world, sword)).toEqual(near([10, 0.5, 0]));
});

test("a name that the model lacks is an error with a suggestion", async () => {
  await expect(armWith({ clip: "lefd" })).rejects.toThrow(/arm: Unknown clip "lefd".*"left"/);
  await expect(armWith({}, { more: [{ parent: "arm", Attachment: { joint: "hnd" } }] })).rejects.toThrow(
    /joint "hnd".*"hand"/,
  );
  const { world, entity, advance } = await armWith({});
  expect(() => playClip(world, entity, "rigth")).toThrow('"right"');
  expect(clipsOf(world, entity).map(({ name }) => name)).toEqual(["left", "right"]);

  await expect(applySettings(world, { "arm.Animator.clip": "lefd" })).rejects.toThrow('"left"');

  const errors = [];
  world.assets.onError = (error) => errors.push(error.message);
  world.set(entity, Animator, { clip: 5 });
  for (let frame = 0; frame < 3; frame++) advance(0.1);
  expect(errors).toEqual([expect.stringContaining('Unknown clip "5"')]);
});

test("frames are needed only while a clip moves, and its bounds hold the whole motion", async () => {
  const { world, seek } = await armWith({ clip: "left", loop: false });
  const needed = [0.5, 1.5, 0.5].map((time) => (seek(time), needsFrames(world)));
  expect(needed).toEqual([true, false, true]);
  const [{ box }] = batchesOf(world);
  expect(box[3]).toBeGreaterThan(1);
  expect(box[3]).toBeLessThan(1.3);
});

test("a crowd is one batch, in which each has its own pose to within a baked frame", async () => {
  const offsets = Array.from({ length: 100 }, (_, i) => i / 37);
  const crowd = offsets.map((offset) => ({ Mesh: ARM.Mesh, Animator: { clip: "left", offset } }));
  const { world, seek } = await simulate(crowd, { data });
  seek(0.3);
  const [batch, ...others] = batchesOf(world);
  const { matrices, starts, firstEntity } = batch.poses;
  const elbowTurns = batch.entities.map((entity) => {
    const at = 12 * (starts[entity - firstEntity] + 2);
    return Math.atan2(matrices[at + 4], matrices[at]) / (Math.PI / 2);
  });
  expect(others).toEqual([]);
  elbowTurns.forEach((turned, i) => expect(Math.abs(turned - ((0.3 + offsets[i]) % 1))).toBeLessThanOrEqual(1 / 239));
});
