// Drives any browser without a driver, since Playwright needs builds of its own. The browser opens a host page, which
// keeps the site in a frame and asks this server for code to run there.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import sirv from "sirv";
import { inject } from "vitest";
import { findXvfb } from "../../../scripts/other-browsers.ts";

/** JSON that carries bytes too. It is also sent to the page, as source. */
function wireFormat() {
  const isBytes = (value) => value?.[Symbol.toStringTag] === "Uint8Array";
  return {
    pack: (value) => JSON.stringify(value, (_, each) => (isBytes(each) ? { $bytes: [...each] } : each)),
    unpack: (json) => JSON.parse(json, (_, each) => (each?.$bytes ? Uint8Array.from(each.$bytes) : each)),
  };
}

async function host({ pack, unpack }) {
  const frame = document.querySelector("iframe");
  const faults = [];
  const commands = {
    evaluate: (source, argument) => frame.contentWindow.eval(`(${source})`)(argument),
    resize(size) {
      Object.assign(frame, size);
      frame.getBoundingClientRect();
    },
    async open(address) {
      if (address) frame.src = address;
      else frame.contentWindow.location.reload();
      await new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
      frame.contentWindow.addEventListener("error", ({ message }) => faults.push(message));
      frame.contentWindow.addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    },
    faults: () => faults.splice(0),
  };
  // It is never answered, so its closing tells of a crash.
  void fetch("/alive");
  for (let reply = {}; ;) {
    const response = await fetch("/next", { method: "POST", body: pack(reply) });
    const [name, ...given] = unpack(await response.text());
    try {
      reply = { value: await commands[name](...given) };
    } catch (error) {
      reply = { error: `${String(error)}\n${error.stack}` };
    }
  }
}

const HOST_PAGE = `<!doctype html><body style="margin: 0"><iframe style="border: 0"></iframe>
  <script type="module">(${String(host)})((${String(wireFormat)})())</script>`;

/** Resolves to the part of Playwright's Page that the shared helpers use. Its calls must not overlap. */
export async function openRemotePage({ find, argumentsFor }) {
  const { pack, unpack } = wireFormat();
  const site = sirv(inject("siteFolder"));
  const replies = new EventEmitter();
  const server = createServer((request, response) => {
    if (!request.url.startsWith("/")) response.writeHead(403).end();
    else if (request.url === "/host") response.writeHead(200, { "Content-Type": "text/html" }).end(HOST_PAGE);
    else if (request.url === "/next") void text(request).then((body) => replies.emit("reply", unpack(body), response));
    else if (request.url === "/alive") response.on("close", () => replies.emit("crash"));
    else site(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const home = mkdtempSync(join(tmpdir(), "ridgeline-profile-"));
  const command = [find(), ...argumentsFor(home, `http://127.0.0.1:${server.address().port}/host`)];
  const child = spawn(findXvfb(), ["--auto-servernum", "--server-args=-screen 0 1100x800x24", ...command], {
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LIBGL_ALWAYS_SOFTWARE: "1", NO_AT_BRIDGE: "1" },
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
  const exited = once(child, "exit");
  let [waiting, printed] = [undefined, ""];
  child.stdout.on("data", (chunk) => (printed = (printed + chunk).slice(-2000)));
  const crashed = Promise.race([exited, once(replies, "crash")]).then(() => [
    { error: `The page has crashed, or its browser has quit.\n${printed}` },
  ]);
  const nextReply = () => Promise.race([once(replies, "reply"), crashed]);
  await send();

  async function send(...message) {
    waiting?.end(pack(message));
    const [{ value, error }, response] = await nextReply();
    waiting = response;
    if (error) throw new Error(error);
    return value;
  }
  return {
    goto: (address) => send("open", `/${address}`),
    reload: () => send("open"),
    evaluate: (work, argument) => send("evaluate", String(work), argument),
    setViewportSize: (size) => send("resize", size),
    /** Uncaught errors since the last call. */
    faults: () => send("faults"),
    async close() {
      // The whole group: the display, the browser and its helpers.
      process.kill(-child.pid);
      await exited;
      server.close().closeAllConnections();
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
