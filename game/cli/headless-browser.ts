// Starts the user's browser without a window: on their GPU if that works, and otherwise on the software renderer.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import { findBrowser } from "./find-browser.ts";
import { STOP_SIGNALS } from "./signals.ts";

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

/** Playwright and Chromium leave their temporary files when they are killed, so they get a folder that we remove. */
function useOwnTemporaryFolder(): void {
  const folder = mkdtempSync(join(tmpdir(), "ridgeline-"));
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder, TMP: folder });
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  process.on("exit", remove);
  // Added again at a signal, so that it runs after Playwright's handler has killed the browser.
  for (const signal of STOP_SIGNALS) process.prependListener(signal, () => process.on("exit", remove));
}

async function hasGpu(page: Page): Promise<boolean> {
  const renderer: string = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2")!;
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  });
  return !/swiftshader/i.test(renderer);
}

async function gpuPage(launching: Promise<Browser>): Promise<{ browser: Browser; page: Page } | undefined> {
  const browser = await launching.catch(() => undefined);
  const page = await browser?.newPage().catch(() => undefined);
  if (browser && page && (await hasGpu(page).catch(() => false))) return { browser, page };
  await browser?.close();
  return undefined;
}

export async function openHeadless({ software = false, sandbox = true } = {}) {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(NO_BROWSER);
  useOwnTemporaryFolder();
  // Chromium refuses to start its sandbox as root.
  const chromiumSandbox = sandbox && process.env.RIDGELINE_SANDBOX !== "off" && process.getuid?.() !== 0;
  // The command handles signals. Playwright ends the browser whenever the process exits.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const launch = (args: string[]) =>
    chromium.launch({ executablePath, chromiumSandbox, args: [...OFFLINE, ...args], ...signals });

  for (const args of software ? [] : gpuArguments()) {
    const opened = await gpuPage(launch(args));
    if (opened) return opened;
  }
  const browser = await launch(SOFTWARE).catch((cause: unknown) => {
    const advice = chromiumSandbox
      ? " Where its sandbox cannot run, as in many containers, add --no-sandbox if you trust the input."
      : "";
    throw new Error(
      `${executablePath} would not start. Set RIDGELINE_BROWSER to a Chrome, Chromium or Edge that does.${advice}`,
      { cause },
    );
  });
  return { browser, page: await browser.newPage() };
}
