// Follows docs/guide.md to the letter, against the packed package.

import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folderWith, start } from "../browser/support/command.ts";
import { newPage } from "../browser/support/pages.ts";
import { savePicture } from "../browser/support/pictures.ts";

const guide = readFileSync("docs/guide.md", "utf8");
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

test("the guide's terrain, game and test work from an empty folder", async () => {
  const [cwd, packed] = [folderWith(), folderWith()];
  const env = { ...Object.fromEntries(userEnv), RIDGELINE: join(packed, `ridgeline-${manifest.version}.tgz`) };
  const shell = (command, folder = cwd) =>
    execSync(`set -e\n${command}`, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
  const write = (...files) => files.forEach(([, name, text]) => writeFileSync(join(cwd, name), text));
  async function serve(mode) {
    const vite = [process.execPath, "node_modules/vite/bin/vite.js"];
    const { output } = start(cwd, `${mode} --host 127.0.0.1 --port 0`, { NO_COLOR: "1", NODE_ENV: undefined }, vite);
    await expect.poll(() => output.stdout, { timeout: 120_000 }).toMatch(/http:\S+\s/);
    const page = await newPage({ viewport: { width: 320, height: 180 } });
    await page.goto(/http:\S+/.exec(output.stdout)[0], { timeout: 120_000 });
    return page;
  }
  shell(`npm pack --pack-destination "${packed}"`, ".");
  shell(setUp);

  write(index, terrain);
  expect(terrain[2].trim().split("\n").length).toBeLessThanOrEqual(20);
  const flying = await serve("dev");
  await expect.poll(() => colours(flying, "guide-terrain"), { timeout: 120_000 }).toBeGreaterThan(50);
  await flying.close();

  write(...game);
  expect(shell("node --test --test-reporter=tap game.test.js")).toContain("# pass 1");
  shell("npx vite build");
  const playing = await serve("preview");
  await playing.getByText("80 gems to go").waitFor({ timeout: 120_000 });
  await playing.keyboard.down("ArrowUp");
  await playing.getByText(/^7\d gems to go/).waitFor({ timeout: 120_000 });
  expect(await colours(playing, "guide-game")).toBeGreaterThan(50);
});
