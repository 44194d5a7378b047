import { expect, test } from "vitest";
import { frames, newPage, openEngine } from "./support/pages.ts";
import { picture } from "./support/pictures.ts";

async function blankPage() {
  const page = await newPage({ viewport: { width: 96, height: 96 } });
  await page.goto("tests/browser/page/index.html");
  return page;
}

const camera = { Camera: { background: "#000000" }, Transform: { position: [0, 0, 4] } };
const shaded = (shader) => ({ Mesh: {}, Material: { shading: "unlit", shader, parameters: [1, 0.2, 0, 0] } });

test("a custom shader moves vertices and paints pixels, from parameters and scene time", async () => {
  const page = await blankPage();
  const slide = {
    vertex: "vec3 displace(vec3 position, vec3 normal) { return position + vec3(parameters.x, 0.0, 0.0); }",
    fragment: "vec4 paint(vec4 color, Surface surface) { return vec4(parameters.y, time, surface.normal.z, 1.0); }",
  };
  await page.evaluate(
    ([shaders, level]) => window.start({ shaders }).load(level),
    [{ slide }, { entities: [camera, shaded("slide")] }],
  );
  const { at } = await picture(page, 0.4);
  expect([at(48, 48), at(80, 48)]).toEqual([
    [0, 0, 0],
    [51, 102, 255],
  ]);
});

test("a faulty or unknown shader is named, and the running level stays", async () => {
  const page = await blankPage();
  const messages = await page.evaluate(
    async ([level, ...faulty]) => {
      const engine = window.start({
        shaders: { broken: { fragment: "\nvec4 paint(vec4 c, Surface s) { return colour; }" } },
      });
      await engine.load(level);
      const said = [];
      for (const each of faulty) await engine.load(each).catch(({ message }) => said.push(message));
      return said;
    },
    ["", "broken", "brokn"].map((shader) => ({ entities: [camera, shaded(shader)] })),
  );
  expect(messages).toEqual([expect.stringMatching(/custom fragment:2.*colour/), expect.stringContaining('"broken"?')]);
  expect((await picture(page)).at(48, 48)).toEqual([255, 255, 255]);
});

test("a game's systems wait for its level", async () => {
  const page = await blankPage();
  await page.evaluate(() => void window.start({ systems: [{ frame: () => (window.ran = true) }] }));
  await frames(page, 3);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("HUD text stays text, and disposing leaves no listener, element, frame or GL object", async () => {
  const page = await blankPage();
  const session = await page.context().newCDPSession(page);
  const listeners = async () => {
    const types = [];
    for (const expression of ["window", "document", "document.querySelector('canvas')"]) {
      const { objectId } = (await session.send("Runtime.evaluate", { expression })).result;
      types.push(
        ...(await session.send("DOMDebugger.getEventListeners", { objectId })).listeners.map(({ type }) => type),
      );
    }
    return types;
  };
  const elements = () =>
    page.evaluate(() => [document.body.querySelectorAll("*").length, document.querySelector("canvas").tabIndex]);
  const before = [await elements(), await listeners()];
  const text = "<img src=x onerror=alert(1)>";
  await page.evaluate(
    (entities) =>
      window.start({ systems: [{ frame: () => (window.ticks = (window.ticks ?? 0) + 1) }] }).load({ entities }),
    [camera, { Mesh: {} }, { Hud: { text } }],
  );
  expect(await page.evaluate(() => document.querySelector(".ridgeline-hud").textContent)).toBe(text);

  const ticks = await page.evaluate(() => (window.ridgeline.dispose(), window.ticks));
  await frames(page);
  expect([await elements(), await listeners()]).toEqual(before);
  expect(await page.evaluate(() => [window.ticks, window.ridgeline.stats.glObjects])).toEqual([ticks, 0]);
});

test("an edit that is the first to need late-loaded code resolves once it can be drawn", async () => {
  const hidden = { name: "ball", Mesh: { shape: "sphere", visible: false } };
  const page = await openEngine({ entities: [hidden, { Camera: {}, Transform: { position: [0, 0, 3] } }] });
  const triangles = await page.evaluate(async () => {
    await ridgeline.set("ball.Mesh.visible", true);
    ridgeline.render();
    return ridgeline.stats.triangles;
  });
  expect(triangles).toBeGreaterThan(100);
});

test("advance and renderAt refuse a time that is not finite or is negative, and the clock keeps its value", async () => {
  const page = await openEngine({ entities: [{ Camera: {} }] }, { viewport: { width: 96, height: 96 } });
  const [errors, time] = await page.evaluate(() => {
    ridgeline.renderAt(2);
    const attempt = async (call, bad) => ridgeline[call](bad);
    const attempts = ["advance", "renderAt"].flatMap((call) => [NaN, Infinity, -1].map((bad) => attempt(call, bad)));
    return Promise.all([Promise.all(attempts.map((each) => each.catch(String))), ridgeline.get("clock.time")]);
  });
  expect(errors).toEqual(Array(6).fill(expect.stringContaining("must be a finite number, 0 or more")));
  expect(time).toBe(2);
});
