import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { button, openSmall, SMALL, textOf } from "../browser/player/stage.ts";
import { apply, frames, get, newPage } from "../browser/support/pages.ts";
import { picture } from "../browser/support/pictures.ts";

test("the inspector reaches any of 100,000 entities with a page of elements", async () => {
  const page = await openSmall();
  await page.evaluate(
    (level) =>
      window.ridgeline.load({
        ...level,
        entities: [...level.entities, ...Array.from({ length: 1e5 }, (_, i) => ({ name: `e${i}` }))],
      }),
    SMALL,
  );
  await button(page, "Inspector").click();
  await expect.poll(textOf(page, ".inspector p")).toContain("100,002");
  expect(await page.locator(".panel *").count()).toBeLessThan(600);
  await page.getByRole("searchbox").fill("e99999");
  await page.getByLabel("Position z").fill("7");
  await page.keyboard.press("Enter");
  expect(await get(page, "e99999.Transform.position")).toEqual([0, 0, 7]);
});

test("saving a level or a shader updates the running scene, and a mistake says where it is", async () => {
  const root = mkdtempSync(join(tmpdir(), "ridgeline-dev-"));
  for (const name of [
    "engine",
    "game",
    "levels",
    "shaders",
    "index.html",
    "headless.html",
    "vite.config.ts",
    "package.json",
  ])
    cpSync(name, join(root, name), { recursive: true });
  for (const name of ["assets", "node_modules"]) symlinkSync(resolve(name), join(root, name), "junction");
  const save = (level) => writeFileSync(join(root, "levels/small.json"), JSON.stringify(level, null, 2));
  save(SMALL);
  const server = await createServer({
    root,
    cacheDir: join(root, "cache"),
    logLevel: "error",
    server: { host: "127.0.0.1", fs: { allow: [root, resolve(".")] } },
  });
  onTestFinished(() => server.close().then(() => rmSync(root, { recursive: true })));
  await server.listen();
  const page = await newPage();
  const listening = page.waitForResponse(/hot-reload/, { timeout: 120_000 });
  await page.goto(`${server.resolvedUrls.local[0]}?level=small`, { timeout: 120_000 });
  await listening;
  await frames(page, 5);
  const state = { "camera.Transform.position": [0, 3, 1], "clock.time": 7, "terrain.Material.scale": 2 };
  await apply(page, { ...state, "clock.paused": true });
  const kept = () => Promise.all(Object.keys(state).map((path) => get(page, path)));

  save({ ...SMALL, title: "Saved" });
  await expect.poll(() => page.title()).toBe("Saved · Ridgeline");
  expect(await kept()).toEqual(Object.values(state));

  save({ version: 1, entities: [{ Mesh: { shap: "box" } }] });
  await expect
    .poll(textOf(page, ".error"))
    .toContain('small.json:6:9: Unknown Mesh field "shap". Did you mean "shape"?');
  expect(await page.title()).toBe("Saved · Ridgeline");

  const centre = async () => (await picture(page)).at(240, 135);
  expect(await centre()).toEqual([51, 102, 153]);
  const shader = join(root, "shaders/surface.frag");
  const text = readFileSync(shader, "utf8");

  writeFileSync(
    shader,
    `${text.replace("void main()", "void shade()")}\nvoid main() { outColor = vec4(1, 0, 1, 1); }\n`,
  );
  await expect.poll(centre).toEqual([255, 0, 255]);
  expect(await kept()).toEqual(Object.values(state));
});
