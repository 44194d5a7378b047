// Follows the guide against the packed package: as it is now, and as it was released.

import { execSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decode } from "fast-png";
import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folderWith, start } from "../browser/support/command.ts";
import { newPage } from "../browser/support/pages.ts";
import { savePicture } from "../browser/support/pictures.ts";

const guide = readFileSync("tests/released/guide.md", "utf8");
const setUp = /```sh\n(.*?)```/s.exec(guide)[1];
const [index, terrain, ...game] = guide.matchAll(/^`(\S+)`\n\n```\w+\n(.*?)```/gms);
const userEnv = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|VITEST)/.test(name));

/** How many different colours the canvas shows, roughly. */
async function colours(page, name) {
  const { width, height, data, channels } = decode(await page.screenshot({ timeout: 120_000 }));
  const pixel = (_, i) => [0, 1, 2].map((channel) => data[i * channels + channel]);
  const pixels = Array.from({ length: width * height }, pixel);
  savePicture(`tests/output/${name}.png`, {
    width,
    height,
    data: Uint8Array.from(pixels.flatMap((rgb) => [...rgb, 255])),
  });
  return new Set(pixels.map((rgb) => String(rgb.map((value) => value >> 4)))).size;
}

const packed = mkdtempSync(join(tmpdir(), "ridgeline-packed-"));
const env = { ...Object.fromEntries(userEnv), RIDGELINE: join(packed, `ridgeline-${manifest.version}.tgz`) };
const shell = (command, cwd) => execSync(`set -e\n${command}`, { cwd, env, encoding: "utf8", stdio: "pipe" });

beforeAll(() => void shell(`npm pack --pack-destination "${packed}"`, "."), 900_000);
afterAll(() => rmSync(packed, { recursive: true }));

const missing = [];

async function serve(cwd, mode, viewport = { width: 320, height: 180 }) {
  const vite = [process.execPath, "node_modules/vite/bin/vite.js"];
  const { output } = start(cwd, `${mode} --host 127.0.0.1 --port 0`, { NO_COLOR: "1", NODE_ENV: undefined }, vite);
  await expect.poll(() => output.stdout, { timeout: 120_000 }).toMatch(/http:\S+\s/);
  const page = await newPage({ viewport });
  page.setDefaultTimeout(120_000);
  page.on("response", (response) => response.status() === 404 && missing.push(response.url()));
  await page.addInitScript(() => addEventListener("error", ({ message }) => (window.raised = message)));
  await page.goto(/http:\S+/.exec(output.stdout)[0]);
  return page;
}

test("a new project passes its checks, has the tools in development, and builds without them", async () => {
  const parent = folderWith();
  const cwd = join(parent, "gems");
  shell(`npx --yes --prefer-offline --package "$RIDGELINE" ridgeline create gems`, parent);
  shell("npm install --prefer-offline && npm test && npm run check && npm run build", cwd);
  shell(
    "npx --no -- ridgeline check node_modules/ridgeline/examples/clips/level.json --game node_modules/ridgeline/examples/clips/game.ts",
    cwd,
  );
  expect(readdirSync(join(cwd, "dist/assets")).filter((name) => /^(panel|tools|container)-/.test(name))).toEqual([]);

  const page = await serve(cwd, "dev", { width: 480, height: 300 });
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.keyboard.down("ArrowUp");
  await page.getByText(/^7\d gems to go/).waitFor();
  await page.getByRole("button", { name: "Panel" }).click();
  await page.getByText("Inspector").waitFor();
  await expect.poll(() => page.locator("body > canvas").evaluate((canvas) => canvas.clientWidth)).toBe(480 - 288);
  await expect.poll(() => page.locator(".performance").innerText(), { timeout: 120_000 }).not.toContain("at rest");
  await page.getByRole("button", { name: "Record", exact: true }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("WebM").click();
  for (const [name, value] of Object.entries({ Width: "128", Height: "72", "Frame rate": "2", Length: "1" }))
    await dialog.getByRole("spinbutton", { name }).fill(value);
  await page.evaluate(() => delete window.showSaveFilePicker);
  const download = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Record" }).click();
  expect(readFileSync(await (await download).path()).length).toBeGreaterThan(1000);
  expect(await page.evaluate(() => getComputedStyle(document.body).margin)).toBe("8px");
  expect([missing, await page.evaluate(() => window.raised)]).toEqual([[], undefined]);
});

test("the released guide's terrain, game and test work from an empty folder", async () => {
  const cwd = folderWith();
  const write = (...files) => files.forEach(([, name, text]) => writeFileSync(join(cwd, name), text));
  shell(setUp, cwd);

  write(index, terrain);
  const flying = await serve(cwd, "dev");
  await expect.poll(() => colours(flying, "guide-terrain"), { timeout: 120_000 }).toBeGreaterThan(50);
  await flying.close();

  write(...game);
  expect(shell("node --test --test-reporter=tap game.test.js", cwd)).toContain("# pass 1");
  shell("npx vite build", cwd);
  const playing = await serve(cwd, "preview");
  await playing.getByText("80 gems to go").waitFor({ timeout: 120_000 });
  await playing.keyboard.down("ArrowUp");
  await playing.getByText(/^7\d gems to go/).waitFor({ timeout: 120_000 });
  expect(await colours(playing, "guide-game")).toBeGreaterThan(50);
});
