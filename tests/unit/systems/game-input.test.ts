import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import * as api from "ridgeline";
import { showReelAt } from "../../../engine/animation/film.ts";
import { stopReel } from "../../../engine/animation/reel.ts";
import { unknownName } from "../../../engine/core/validation.ts";
import { CONTROLS } from "../../../engine/input/controls.ts";
import { gameInputOf } from "../../../engine/input/game-input.ts";
import { savedLevel } from "../../../engine/level/save.ts";
import { layoutMenu } from "../../../engine/overlay/menu.ts";

const { action, changeLevel, chosen, component, createSimulation, field, Menu, pointerRay, pressed } = api;
const STEP = 1 / 60;

const Player = component("Player", "", {
  yaw: field.number(0, ""),
  jumps: field.number(0, ""),
  slot: field.number(0, ""),
  hit: field.vec3([0, 0, 0], ""),
  choices: field.text("", ""),
  next: field.text("two.json", ""),
});

const rules = {
  step(world, seconds) {
    const [player, menu] = [world.entity("player"), world.entity("menu")];
    const { yaw, jumps, slot, choices, next } = world.get(player, Player);
    world.set(player, Player, {
      yaw: yaw + 180 * action(world, "turn") * seconds,
      jumps: jumps + Number(pressed(world, "jump")),
      slot: slot + (pressed(world, "slot") ? action(world, "slot") : 0),
    });
    if (pressed(world, "throw")) {
      const { origin, direction } = pointerRay(world);
      world.set(player, Player, { hit: origin.map((from, i) => from - (direction[i] * origin[1]) / direction[1]) });
    }
    if (pressed(world, "menu")) world.set(menu, Menu, { open: true });
    const item = chosen(world, menu);
    if (item) world.set(player, Player, { choices: choices + item });
    if (item) world.set(menu, Menu, { open: false });
    if (item === "Next") changeLevel(world, next, { "player.Player.jumps": jumps });
  },
};
const game = { components: [Player], systems: [rules] };

const level = (more = {}, camera = {}) => ({
  version: 1,
  entities: [
    { name: "player", Player: {} },
    { name: "menu", Menu: { open: false, items: ["A", "B", "Next"] } },
    { name: "camera", Transform: { position: [0, 10, 10] }, Camera: { fov: 90, ...camera } },
  ],
  actions: {
    turn: { help: "", positive: ["LookLeft"], negative: ["LookRight"] },
    jump: { help: "", positive: ["Space", "PadA"] },
    throw: { help: "", positive: ["MouseLeft"] },
    slot: { help: "", positive: ["WheelUp"], negative: ["WheelDown"] },
    menu: { help: "", positive: ["Tab"], whilePaused: true },
  },
  ...more,
});

const stateOf = (run) =>
  run
    .get("player.Player.hit")
    .concat(["yaw", "jumps", "slot", "choices"].map((key) => run.get(`player.Player.${key}`)));
const tap = (run, ...controls) => controls.forEach((control) => (run.tap(control), run.advance(2 * STEP)));
const reopened = (run, options = {}) =>
  createSimulation({ name: "saved", text: JSON.stringify(savedLevel(run.world, run.level)) }, { ...game, ...options });
const close = (values) => values.map((value) => expect.closeTo(value, 3));

describe("the pointer's ray", () => {
  test.each([
    [{}, [0.5, 0.5], { width: 640, height: 480 }, [0, 0, 0]],
    // 90° across the shorter side, so its edge is as far to the side as the target is away.
    [{}, [1, 0.5], { width: 300, height: 900 }, [Math.sqrt(200), 0, 0]],
    [{}, [0.75, 0.5], { width: 800, height: 400 }, [Math.sqrt(200), 0, 0]],
    [{}, [0.5, 1], { width: 800, height: 400 }, [0, 0, 10]],
    [{ projection: "orthographic" }, [0.5, 0.75], { width: 800, height: 400 }, [0, 0, 10]],
    [{ viewport: [0.5, 0, 0.5, 1] }, [0.75, 0.5], { width: 800, height: 400 }, [0, 0, 0]],
  ])("with the camera %j, at %j of %j", async (camera, at, size, expected) => {
    const run = await createSimulation(level({}, camera), game);
    run.point(...at, size);
    tap(run, "MouseLeft");
    expect(run.get("player.Player.hit")).toEqual(close(expected));
  });

  test.each(["perspective", "orthographic"])("is aimed at a point, in a %s view", async (projection) => {
    const run = await createSimulation(level({}, { projection }), game);
    run.aim([3, 0, -4]);
    tap(run, "MouseLeft");
    expect(run.get("player.Player.hit")).toEqual(close([3, 0, -4]));
  });

  test("replays exactly, wherever the camera and the pointer have gone, and is logged only when it is read", async () => {
    const run = await createSimulation(level(), game);
    for (let i = 0; i < 60; i++) {
      run.point(i / 77, 0.6);
      run.hold("LookLeft", i % 7);
      if (i === 40) run.tap("MouseLeft");
      run.advance(STEP);
    }
    run.hold("LookLeft", 0);
    const played = stateOf(run);
    expect(played[3]).toBeCloseTo(3 * (8 * 21 + 6));
    expect(api.playedInputs(run.world)["@ray.dx"]).toHaveLength(4);
    run.point(0.1, 0.9, { width: 10, height: 700 });
    run.world.set(run.world.entity("camera"), api.Transform, { position: [9, 1, 1] });
    run.seek(0);
    run.seek(1);
    expect(stateOf(run)).toEqual(played);
    expect(stateOf(await reopened(run, { edits: { "camera.Camera.fov": 20 } }))).toEqual(played);
  });

  test("is dropped from the log with the rest of a run that is played over", async () => {
    const run = await createSimulation(level(), game);
    run.advance(1);
    tap(run, "MouseLeft");
    run.seek(0.5);
    tap(run, "Space");
    expect(api.playedInputs(run.world)["@ray.y"]).toEqual([]);
  });
});

test("each notch of a quick turn of the wheel is a press", async () => {
  const run = await createSimulation(level(), game);
  gameInputOf(run.world).wheel = 4;
  run.advance(0.5);
  tap(run, "WheelDown");
  expect(run.get("player.Player.slot")).toBe(3);
});

test("a stored value is held to what its action can give", async () => {
  const open = (played) => createSimulation(level({ played }), game);
  await open({ turn: [0, 40], dropped: [0, 1] });
  await expect(open({ jump: [0, 2] })).rejects.toThrow(
    "played.jump: Expected rising times, each followed by a value from -1 to 1.",
  );
  await expect(open({ turn: [0, 101] })).rejects.toThrow("from -100 to 100");
});

describe("a menu", () => {
  test("works by keys, stick and pointer, keeps its controls from the actions, and replays", async () => {
    const run = await createSimulation(level(), game);
    tap(run, "Tab", "ArrowUp", "ArrowUp");
    run.hold("Space");
    run.advance(0.2);
    expect([run.get("player.Player.choices"), run.get("player.Player.jumps")]).toEqual(["B", 0]);
    run.hold("Space", 0);
    tap(run, "Space", "Tab");
    // A stick that is pushed and held moves by one.
    for (const amount of [0.6, 0.8, 1, 0]) {
      run.hold("PadUp", amount);
      run.advance(0.1);
    }
    tap(run, "PadA", "Tab");
    expect(() => run.choose("C")).toThrow('The open menu has no "C". It has: A, B, Next.');
    run.choose("B");
    run.advance(0.1);
    const played = stateOf(run);
    expect(played.slice(4)).toEqual([1, 0, "BAB"]);
    const { time } = run.world.clock;
    run.seek(0.1);
    expect([run.get("menu.Menu.open"), run.get("menu.Menu.selected")]).toEqual([true, 1]);
    run.seek(time);
    expect(stateOf(run)).toEqual(played);
    expect(stateOf(await reopened(run))).toEqual(played);
  });

  test.each([
    [320, 568],
    [640, 240],
    [1920, 1080],
  ])("of many long items fits %ix%i", (width, height) => {
    const frame = { width, height, floor: 40, measure: (text, { size }) => 0.55 * size * text.length };
    const items = Array.from({ length: 20 }, (_, i) => "Long ".repeat(i + 1));
    const sprites = layoutMenu(frame, {
      ...Menu.defaults,
      title: "A ".repeat(90),
      text: "b ".repeat(300),
      items,
      minSize: 18,
    });
    expect(sprites).toHaveLength(21);
    for (const { box } of sprites)
      expect(Math.min(box.x, box.y, width - box.x - box.width, height - 40 - box.y - box.height)).toBeGreaterThan(0);
  });
});

test("only an action that works while paused ends a pause, and it counts", async () => {
  const run = await createSimulation(level(), game);
  run.advance(1);
  run.world.clock.paused = true;
  tap(run, "Space");
  expect(run.world.clock).toMatchObject({ paused: true, time: 1 });
  tap(run, "Tab");
  run.advance(STEP);
  expect([run.world.clock.paused, run.get("menu.Menu.open"), run.get("player.Player.jumps")]).toEqual([false, true, 0]);
  expect(api.isFairRun(run.world)).toBe(true);
});

describe("changing level", () => {
  const folder = mkdtempSync(join(tmpdir(), "levels-"));
  mkdirSync(join(folder, "levels"));
  for (const title of ["one", "two", "levels/three"])
    writeFileSync(join(folder, `${title}.json`), JSON.stringify(level({ title })));
  afterAll(() => rmSync(folder, { recursive: true }));

  async function finishFirst(edits = {}) {
    const run = await createSimulation(join(folder, "one.json"), { ...game, edits, root: pathToFileURL(`${folder}/`) });
    tap(run, "Space", "Space", "Tab");
    run.choose("Next");
    run.advance(5);
    return run;
  }

  test("stops at the rule's step, and carries state that a seek, a film and a saved run keep", async () => {
    const run = await finishFirst();
    expect([run.changingLevel, run.world.clock.time]).toEqual([true, 7 / 60]);
    expect(() => run.advance(1)).toThrow("Await");
    await run.ready;
    expect([run.level.title, run.world.clock.time, run.get("player.Player.jumps")]).toEqual(["two", 0, 2]);
    tap(run, "Space");
    run.advance(1);
    expect([run.get("player.Player.jumps"), api.isFairRun(run.world)]).toEqual([3, true]);
    expect((await reopened(run)).get("player.Player.jumps")).toBe(3);
    showReelAt(run.world, 0.5);
    run.advance(0);
    stopReel(run.world);
    run.advance(0);
    expect(run.get("player.Player.jumps")).toBe(3);
    // Far enough for a seek to start from a checkpoint.
    run.advance(200);
    run.seek(150);
    expect(run.get("player.Player.jumps")).toBe(3);
    run.seek(0);
    expect(run.get("player.Player.jumps")).toBe(2);
  });

  test("takes an id, and state from an edited run is not fair", async () => {
    const run = await finishFirst({ "player.Player.next": "three" });
    await run.ready;
    run.advance(1);
    expect([run.level.title, api.isFairRun(run.world)]).toEqual(["levels/three", false]);
  });

  test("waits for live play when the rule ran in a replay", async () => {
    const saved = await reopened(await finishFirst(), {
      root: pathToFileURL(`${folder}/`),
      edits: { "player.Player.next": "three" },
    });
    saved.seek(0);
    saved.seek(2);
    expect(saved.changingLevel).toBe(false);
    saved.advance(STEP);
    await saved.ready;
    expect(saved.level.title).toBe("levels/three");
  });

  test("to one that is missing leaves this one, paused", async () => {
    const run = await finishFirst({ "player.Player.next": "none.json" });
    await expect(run.ready).rejects.toThrow("none.json");
    expect([run.level.title, run.world.clock.paused]).toEqual(["one", true]);
  });
});

test.each([
  ["Tabulator", ""],
  ["Jump", ""],
  ["Click", ""],
  ["space", "Space"],
  ["Spcae", "Space"],
  ["Esc", "Escape"],
  ["ArowLeft", "ArrowLeft"],
])("the control %s is taken for %j", (typed, meant) => {
  const names = CONTROLS.filter((name) => name !== "Tab");
  expect(/mean "(.*)"/.exec(unknownName("control", typed, names))?.[1] ?? "").toBe(meant);
});
