// A browser driven by its own protocol. Playwright makes every page believe that it is in front, so none can be hidden.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { findBrowser } from "../../../game/cli/find-browser.ts";

const FLAGS = [
  ..."--headless --no-sandbox --remote-debugging-pipe --window-size=320,240 --no-proxy-server".split(" "),
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Returns the function that opens a tab in front of the others. */
export function plainBrowser() {
  const profile = mkdtempSync(join(tmpdir(), "ridgeline-profile-"));
  const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
  const child = spawn(findBrowser(), [...FLAGS, `--user-data-dir=${profile}`, "about:blank"], { stdio });
  const replies = [];
  let unread = "";
  child.stdio[4].on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, result } of messages.map((each) => JSON.parse(each))) replies[id]?.(result);
  });
  const send = (method, params = {}, sessionId) =>
    new Promise((resolve) => {
      const id = replies.push(resolve) - 1;
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  onTestFinished(async () => {
    void send("Browser.close");
    await once(child, "exit");
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });

  return async (url) => {
    const { targetId } = await send("Target.createTarget", { url });
    const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
    return {
      bringToFront: () => send("Target.activateTarget", { targetId }),
      evaluate: async (expression) =>
        (await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true }, sessionId))?.result
          .value,
    };
  };
}
