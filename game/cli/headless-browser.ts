// Starts the user's browser without a window: on their GPU if that works, and otherwise on the software renderer.

import { existsSync } from "node:fs";
import { chromium, type Browser, type Page } from "playwright-core";
import { rendererName } from "../../engine/gl/capture-target.ts";
import { findBrowser } from "./find-browser.ts";

const NO_BROWSER =
  "This needs Chrome, Chromium or Edge, and none was found. Install one, run `npx playwright-core install chromium`, or set RIDGELINE_BROWSER to a browser's path.";

/** No host but the command's own server can be reached. */
const OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const LINUX_GPU_DEVICES = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/** Ways to reach a GPU, best first. */
function gpuArguments(): string[][] {
  if (process.platform !== "linux") return [["--enable-gpu"]];
  if (!LINUX_GPU_DEVICES.some(existsSync)) return [];
  // The usual way needs an X server; the others do not.
  const backends = [...(process.env.DISPLAY ? ["default"] : []), "vulkan", "gl-egl"];
  return backends.map((backend) => ["--enable-gpu", `--use-angle=${backend}`]);
}

async function start(executablePath: string, args: string[]): Promise<Browser> {
  // Signals are the command's to handle. Playwright ends the browser whenever the process exits.
  const options = {
    executablePath,
    args: [...OFFLINE, ...args],
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  // The sandbox cannot start as root, nor in many containers.
  const sandboxed =
    process.getuid?.() === 0 ? undefined : await chromium.launch({ ...options, chromiumSandbox: true }).catch(() => {});
  return sandboxed ?? chromium.launch(options);
}

async function hasGpu(page: Page): Promise<boolean> {
  const context = await page.evaluateHandle(() => new OffscreenCanvas(1, 1).getContext("webgl2")!);
  return !/swiftshader/i.test(await context.evaluate(rendererName));
}

async function gpuPage(executable: string, args: string[]): Promise<{ browser: Browser; page: Page } | undefined> {
  const browser = await start(executable, args).catch(() => undefined);
  const page = await browser?.newPage().catch(() => undefined);
  if (browser && page && (await hasGpu(page).catch(() => false))) return { browser, page };
  await browser?.close();
  return undefined;
}

export async function openHeadless(software = false): Promise<{ browser: Browser; page: Page }> {
  const executable = findBrowser();
  if (!executable) throw new Error(NO_BROWSER);
  for (const args of software ? [] : gpuArguments()) {
    const opened = await gpuPage(executable, args);
    if (opened) return opened;
  }
  const browser = await start(executable, SOFTWARE).catch((cause: unknown) => {
    throw new Error(`${executable} would not start. Set RIDGELINE_BROWSER to a Chrome, Chromium or Edge that does.`, {
      cause,
    });
  });
  return { browser, page: await browser.newPage() };
}
