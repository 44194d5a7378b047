import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CEILING } from "../../../engine/audio/limiter.ts";
import { h264Level } from "../../../engine/capture/h264.ts";
import { planRecording } from "../../../engine/capture/plan.ts";
import { Soundtrack } from "../../../engine/capture/soundtrack.ts";
import { planFiles } from "../../../engine/editor/import/plan.ts";
import { identify } from "../../../engine/formats/identify.ts";
import { createSimulation, playSound } from "../../../engine/index.ts";

const RATE = 48_000;
const pcm = (seconds, at) => Float32Array.from({ length: seconds * RATE }, (_, i) => at(i / RATE));
const CLIPS = {
  click: [Float32Array.of(0.5, 0)],
  steady: [pcm(1, () => 0.5)],
  tone: [pcm(0.7, (t) => Math.sin(2000 * t)), pcm(0.7, (t) => Math.sin(3000 * t))],
  /** Its value tells how far in it is. */
  ramp: [pcm(20, (t) => t / 40)],
};

const clock = (curve, ...keys) => [{ path: "clock.time", curve, keys }];

/** The two channels of a film in which a rule plays "bell" at each of those scene times. */
async function film(entities, { plays = [], tracks = [], length = 4, remove = false, ...settings } = {}) {
  function step(world) {
    if (!plays.some((time) => Math.abs(time - world.clock.time) < 1e-6)) return;
    playSound(world, world.entity("bell"));
    if (remove) world.remove(world.entity("bell"));
  }
  const level = { entities: [{ name: "camera", Camera: {} }, ...entities], reel: { seconds: length, tracks } };
  const { world } = await createSimulation(level, { systems: [{ step }] });
  for (const name in CLIPS) world.assets.files.set(name, new Uint8Array());
  const plan = planRecording({ format: "mp4", ...settings }, length);
  const parts = [];
  const soundtrack = new Soundtrack(
    world,
    plan,
    (part) => parts.push(part.slice()),
    undefined,
    async (name) => CLIPS[name],
  );
  for (let frame = plan.start; frame < plan.start + plan.frames; frame++) await soundtrack.advanceTo(frame);
  await soundtrack.finish();
  const both = new Float32Array(await new Blob(parts).arrayBuffer());
  return [0, 1].map((channel) => new Float32Array(both.length / 2).map((_, i) => both[2 * i + channel]));
}

const bell = (more, position = [0, 0, 0]) => ({
  name: "bell",
  Transform: { position },
  Sound: { source: "click", ...more },
});
const onsets = ([left]) => [...left.keys()].filter((i) => left[i] !== 0).map((i) => i / RATE);
const at = (channel, ...times) => times.map((time) => +channel[Math.round(time * RATE)].toFixed(3));

describe("a game's sounds", () => {
  test.each([1, 24, 30000 / 1001, 120])("start on their own sample at %d frames a second", async (fps) => {
    const channels = await film([bell()], { plays: [0.05, 1.25, 3.95], fps });
    expect(onsets(channels)).toEqual([0.05, 1.25, 3.95]);
    expect(channels[0]).toHaveLength(Math.round((Math.round(4 * fps) / fps) * RATE));
  });

  test.each([
    ["slowed", clock("linear", [0, 1], [4, 1.4]), [0.5, 1.05, 1.25], [0.5, 2.5]],
    ["sped up", clock("linear", [0, 0], [4, 80]), [1, 1.2, 50], [0.05, 0.06, 2.5]],
    ["cut forward", clock("linear", [0, 0], [1.01, 1.01], [1.0101, 2], [3.0101, 4]), [1, 1.5, 3], [1, 2.0101]],
    ["cut back", clock("linear", [0, 0], [2, 2], [2.0001, 0], [4.0001, 2]), [1], [1, 3.0001]],
    ["reversed", clock("linear", [0, 4], [4, 0]), [1, 2], []],
  ])("follow a clock that is %s", async (_, tracks, plays, heard) => {
    expect(onsets(await film([bell()], { tracks, plays }))).toEqual(heard.map((time) => expect.closeTo(time, 4)));
  });

  test("are heard from their place, even if the step removes them", async () => {
    const [left, right] = await film([bell({ range: 2, volume: 0.5 }, [8, 0, 0])], { plays: [1], remove: true });
    expect(Math.hypot(left[RATE], right[RATE])).toBeCloseTo((0.5 * 0.5 * 2) / 8, 5);
    expect(right[RATE]).toBeGreaterThan(5 * left[RATE]);
  });

  test("last half as long at twice the rate", async () => {
    expect(onsets(await film([bell({ source: "steady", rate: 2 })], { plays: [1] }))).toHaveLength(RATE / 2);
  });
});

describe("music", () => {
  const music = (more) => ({ Music: { source: "ramp", volume: 1, ...more } });

  test("is trimmed, starts where it is told to, and fades to nothing", async () => {
    const [left] = await film([music({ start: 4 })], { length: 12 });
    expect(at(left, 0, 2, 9, 10.5, 11.99)).toEqual([0, 0.15, 0.325, 0.181, 0]);
  });

  test("is fitted to a shortened film, but not to a range", async () => {
    expect(at((await film([music()], { length: 12, seconds: 4 }))[0], 3.99)).toEqual([0]);
    expect(at((await film([music()], { length: 12, seconds: 4, start: 0 }))[0], 3.99)).toEqual([0.1]);
  });

  test("repeats, unless little of the film is left", async () => {
    expect(at((await film([music()], { length: 30 }))[0], 18, 22)).toEqual([0.45, 0.05]);
    expect(at((await film([music()], { length: 24 }))[0], 16, 22)).toEqual([0.4, 0]);
  });

  test("turns loops down until it ends", async () => {
    const [left] = await film([music({ ambience: 0.2 }), bell({ source: "steady", loop: true })], { length: 24 });
    expect(at(left, 4, 22)).toEqual([0.2, 0.5]);
  });

  test("is told from other files, and goes to its slot without leaving the level", async () => {
    const bytes = readFileSync("assets/sounds/beep.wav");
    const file = { name: "song", ...(await identify("song", bytes)) };
    expect(planFiles([file], ["mesh"])).toMatchObject({ slots: { music: ["song"] }, home: undefined });
    expect(planFiles([file], []).home).toBe("terrain");
    await expect(identify("song.mp3", Buffer.from("<html>"))).rejects.toThrow(
      "song.mp3: it is damaged, or holds no MP3",
    );
  });
});

test("a loud mix never clips, and ranges of it join into exactly the whole", async () => {
  const wind = { Sound: { source: "tone", loop: true, fullSpeed: 5 } };
  const entities = [bell({ source: "tone", range: 30 }, [4, 0, 0]), wind, { Music: { source: "tone", volume: 1 } }];
  const tracks = [
    {
      path: "camera.Transform.position",
      keys: [
        [0, [0, 0, 0]],
        [4, [12, 0, 3]],
      ],
    },
  ];
  const settings = { tracks, plays: [1, 1.1, 1.2, 2], fps: 30000 / 1001 };
  const [whole] = await film(entities, settings);
  expect(whole.reduce((peak, value) => Math.max(peak, Math.abs(value)))).toBeCloseTo(CEILING, 5);
  const ranges = [
    await film(entities, { ...settings, start: 0, frames: 37 }),
    await film(entities, { ...settings, start: 37 }),
  ];
  expect(Buffer.concat(ranges.map(([left]) => Buffer.from(left.buffer))).equals(Buffer.from(whole.buffer))).toBe(true);
});

test.each([
  [1280, 720, 30, 9, 31],
  [1280, 720, 60, 14, 32],
  [1920, 1080, 30, 20, 40],
  [1920, 1080, 60, 30, 42],
  [3840, 2160, 60, 120, 52],
  [4096, 16, 30, 1, 40],
])("H.264 of %dx%d at %d a second and %d Mbit/s is level %d", (width, height, fps, megabits, level) => {
  expect(h264Level(width, height, fps, megabits * 1e6)).toBe(level);
});
