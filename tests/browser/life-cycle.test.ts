import { expect, test } from "vitest";
import { HILL } from "./capture/scenes.ts";
import { button, drop, opened, SMALL, textOf } from "./player/stage.ts";
import { ROUTE, TUMBLING } from "./support/levels.ts";
import { frames, get, newPage, openEngine } from "./support/pages.ts";
import { difference, greyPng, picture } from "./support/pictures.ts";
import { growth, vitalsOf, watchResources } from "./support/vitals.ts";

const TINY = { viewport: { width: 96, height: 64 } };
const [terrain, camera] = SMALL.entities;

async function openWith(script, level, options = TINY) {
  const page = await newPage(options);
  await page.addInitScript(script);
  await page.route("**/levels/small.json", (route) => route.fulfill({ json: level }));
  await page.goto("./?level=small");
  await page.locator(".level-ui").waitFor();
  return page;
}

const loseAndRestoreContext = (page, editsMeanwhile = {}) =>
  page.evaluate(async (edits) => {
    const { gl, canvas } = ridgeline;
    const loser = gl.getExtension("WEBGL_lose_context");
    const heard = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve, { once: true }));
    await Promise.all([heard("webglcontextlost"), loser.loseContext()]);
    await ridgeline.apply(edits);
    ridgeline.probe(0.5, 0.5);
    await new Promise(requestAnimationFrame);
    await Promise.all([heard("webglcontextrestored"), loser.restoreContext()]);
  }, editsMeanwhile);

test("a lost context comes back with the same picture, dropped files included", async () => {
  const land = { name: "land", Mesh: { shape: "terrain", source: terrain.Mesh.source, size: 1 } };
  const entities = [{ ...terrain, Material: { shading: "unlit" } }, camera, land, { Sky: { atmosphere: true } }];
  const page = await openWith(watchResources, { ...SMALL, entities, edits: { "clock.paused": true } });
  const plain = await picture(page);
  await drop(page, { "hill.asc": HILL }, "heights");
  await expect.poll(() => get(page, "terrain.Mesh.source")).toMatch(/hill/);
  await opened(page);
  await drop(
    page,
    {
      "checks.png": greyPng([
        [0, 255],
        [255, 0],
      ]),
    },
    "texture",
  );
  await expect.poll(() => get(page, "terrain.Material.texture")).toMatch(/checks/);
  await opened(page);
  const before = await picture(page);
  expect(difference(before, plain)).toBeGreaterThan(0.02);

  await loseAndRestoreContext(page, { "terrain.Transform.position.y": 0 });
  // It redraws by itself.
  await page.waitForFunction(() => ridgeline.stats.glObjects > 0);
  expect(difference(await picture(page), before)).toBe(0);
  expect(await textOf(page, ".error")()).toBe("");
});

test("routes, models, shadows, particles and physics come back from a lost context, and leave nothing behind", async () => {
  const page = await newPage(TINY);
  await page.addInitScript(watchResources);
  await page.goto("tests/browser/page/index.html");
  await page.evaluate(() => void window.start());
  await page.keyboard.press("Shift");
  const vitals = await vitalsOf(page);
  const visit = (levels) =>
    page.evaluate(async (levels) => {
      const release = ridgeline.hold();
      for (const level of levels) {
        await ridgeline.load(level);
        ridgeline.renderAt(1);
        ridgeline.sound.update(ridgeline.world, 0, false);
      }
      release();
    }, levels);
  const round = [ROUTE, TUMBLING, { entities: [] }];
  await visit(round);
  const before = await vitals();
  await visit(Array(3).fill(round).flat());
  await expect.poll(async () => growth(before, await vitals(), { wasmMegabytes: 1 })).toEqual([]);
  expect(before.wasmMegabytes).toBeGreaterThan(0);

  for (const level of [ROUTE, TUMBLING]) {
    await visit([level]);
    const drawn = await picture(page);
    expect(new Set(drawn.data).size).toBeGreaterThan(50);
    await loseAndRestoreContext(page);
    expect(difference(await picture(page), drawn), level.title).toBe(0);
  }
});

test("after 50 switches, some in mid-load, GL objects, heap, sounds and listeners are as they were", async () => {
  const wind = { Sound: { source: "ridgeline:sounds/beep.wav", loop: true } };
  const level = { ...SMALL, entities: [...SMALL.entities, wind] };
  const page = await openWith(watchResources, level);
  await page.keyboard.press("4");
  const vitals = await vitalsOf(page);
  async function switchLevels(count) {
    const overtaken = await page.evaluate(
      async ([level, count]) => {
        let overtaken = 0;
        for (let i = 0; i < count; i += 2) {
          let halfway;
          const loading = new Promise((resolve) => (halfway = resolve));
          const first = ridgeline.load(i % 10 === 4 ? "oregon" : level, { onProgress: halfway });
          first.catch(({ name }) => (overtaken += Number(name === "AbortError")));
          await (i % 10 === 8 ? first : loading);
          await ridgeline.load(i % 10 === 2 ? { entities: [] } : level);
          await new Promise(requestAnimationFrame);
        }
        return overtaken;
      },
      [level, count],
    );
    expect(overtaken).toBe(0.4 * count);
    await page.waitForFunction(() => resources().loops === 1);
    await frames(page);
  }
  await switchLevels(10);
  const before = await vitals();
  await switchLevels(50);
  await expect.poll(async () => growth(before, await vitals())).toEqual([]);
  expect(await page.evaluate(() => ridgeline.stats.glObjects)).toBe(before.glObjects);
});

test("2,000 entities that get recycled ids are drawn with default values", async () => {
  const eye = { Camera: {}, Transform: { position: [2, 2, 3] } };
  const page = await openEngine({ entities: [eye, { Mesh: {} }] }, TINY);
  const expected = await picture(page);
  const unusual = { Mesh: { shape: "plane" }, Transform: { scale: [3, 3, 3] }, Material: { color: "#ff0000" } };
  const { reused, odd } = await page.evaluate(
    async (entities) => {
      await ridgeline.load({ entities });
      const { world } = ridgeline;
      const old = new Set(world.query(api.Mesh));
      for (const entity of old) world.remove(entity);
      // Enough further removals to end the quarantine of those ids.
      for (let i = 0; i < 50_000; i++) world.remove(world.create());
      world.flushRemovals();
      const made = Array.from(old, () => api.spawn(world, { Mesh: {} }));
      const isDefault = (entity, type) => JSON.stringify(world.get(entity, type)) === JSON.stringify(type.defaults);
      return {
        reused: made.filter((entity) => old.has(entity)).length,
        odd: made.filter((entity) => ![api.Transform, api.Mesh, api.Material].every((type) => isDefault(entity, type))),
      };
    },
    [eye, ...Array(2000).fill(unusual)],
  );
  expect([reused, odd]).toEqual([2000, []]);
  expect(difference(await picture(page), expected)).toBe(0);
});

test.each([
  [
    "blocked",
    `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })`,
  ],
  [
    "full",
    `for (let size = 2 ** 22, i = 0; size >= 1; ) try { localStorage.setItem(i++, "x".repeat(size)); } catch { size >>= 1; }`,
  ],
])(
  "with storage %s, settings last for the visit, and the browser asks before an unsaved reel is lost",
  async (_, script) => {
    const noDatabase = `IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); }`;
    const page = await openWith(`${script}; ${noDatabase}`, SMALL, { viewport: { width: 480, height: 400 } });
    await page.keyboard.press("z");
    await button(page, "Add keyframe").click();
    const after = await page.evaluate(async () => {
      ridgeline.sound.volume = 0.25;
      await ridgeline.load("small");
      return { volume: ridgeline.sound.volume, asks: !dispatchEvent(new Event("beforeunload", { cancelable: true })) };
    });
    expect(after).toEqual({ volume: 0.25, asks: true });
    expect(await textOf(page, ".error")()).toBe("");
  },
);

test("a canvas that is not laid out keeps its size, and one that no CSS sizes does not grow", async () => {
  const page = await openEngine({ entities: [] }, { ...TINY, deviceScaleFactor: 2 });
  const sizes = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 30 });
    const engine = api.createEngine({ canvas });
    const drawn = () => (engine.render(), engine.render(), [canvas.width, canvas.height, canvas.clientWidth]);
    const apart = drawn();
    document.body.append(canvas);
    return [apart, drawn()];
  });
  expect(sizes).toEqual([
    [40, 30, 0],
    [80, 60, 40],
  ]);
});
