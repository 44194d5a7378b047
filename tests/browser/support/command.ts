// Builds the `ridgeline` command beside the run's site, and runs it as a user would, in a folder of each test's own.

import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, inject, onTestFinished } from "vitest";

let built;

beforeAll(async () => {
  // Inside the checkout, so that it finds the packages.
  mkdirSync("tests/output", { recursive: true });
  built = mkdtempSync(resolve("tests/output/command-"));
  symlinkSync(inject("siteFolder"), join(built, "site"), "junction");
  await build({ configFile: "vite.command.config.ts", logLevel: "error", build: { outDir: join(built, "command") } });
});
afterAll(() => rmSync(built, { recursive: true }));

/** A folder holding `files`, where an object is written as JSON. It goes when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ridgeline-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content.constructor === Object ? JSON.stringify(content) : content);
  }
  return folder;
}

/** `output` grows as it runs, and `ended` gives it with the exit status. */
export function start(cwd, args, env = {}, command = [process.execPath, join(built, "command/ridgeline.js")]) {
  const words = typeof args === "string" ? args.split(" ") : args;
  // The sandbox cannot start in many of the containers that tests run in.
  const child = spawn(command[0], [...command.slice(1), ...words], {
    cwd,
    env: { ...process.env, RIDGELINE_SANDBOX: "off", ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (output[name] += text));
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ ...output, status })));
  onTestFinished(() => (child.kill(), ended));
  return { child, output, ended };
}

export const run = (...all) => start(...all).ended;
