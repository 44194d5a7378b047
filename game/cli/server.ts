// Serves the game and one input's files on loopback. The input's URLs hold a token that other local users lack.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { constants, lstat, open, realpath } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { unescape } from "node:querystring";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import sirv from "sirv";
import { PUBLIC_TERRAIN } from "ridgeline/tools";
import type { Input } from "./input.ts";
import { SITE } from "./site.ts";

export interface Server {
  /** Ends in a slash. */
  url: string;
  /** What tells a page to open the input. */
  query: string;
  /** Takes a piece of a recording and its position. Until this is set, nothing can be posted. */
  receive?: (bytes: Uint8Array, position: number) => void;
  close(): void;
}

const HOST = "127.0.0.1";
const HEADERS = new Map([
  // Whatever a level names, the page reaches no other host. The terrain tiles are for the download button.
  [
    "Content-Security-Policy",
    `${["img", "media", "font", "connect"].map((kind) => `${kind}-src 'self' blob: data:`).join("; ")} ${PUBLIC_TERRAIN.split("{")[0]}`,
  ],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  ["Referrer-Policy", "no-referrer"],
  ["X-Content-Type-Options", "nosniff"],
  ["Cache-Control", "no-cache"],
]);

function respond(response: ServerResponse, status: number, text = ""): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(text);
}

/** `path` had no link in it when it was checked. If it has one now, it may lead anywhere, and is refused. */
async function sendFile(response: ServerResponse, path: string): Promise<void> {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => undefined);
  if (!file) return respond(response, 404, "Not found.");
  try {
    const [opened, real, named] = [await file.stat(), await realpath(path), await lstat(path)];
    if (real !== path || !named.isFile() || opened.ino !== named.ino)
      return respond(response, 403, "The file was replaced by a link. Run the command again.");
    response.writeHead(200, { "Content-Type": "application/octet-stream", "Content-Length": opened.size });
    await pipeline(file.createReadStream(), response);
  } finally {
    await file.close();
  }
}

/** Port 0 takes any that is free. */
export async function serve({ launch, served, game }: Input, port = 0): Promise<Server> {
  const token = randomBytes(16).toString("hex");
  // sirv lists the site once, and serves only what it listed.
  const sendSite = sirv(SITE, { etag: true });

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(HEADERS);
    // Refuse other host names, which a web page could use for DNS rebinding.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? ""))
      return respond(response, 403, "Ridgeline answers only to 127.0.0.1 and localhost.");
    const [path] = (request.url ?? "").split("?");
    const prefix = `/launch/${token}/`;
    const route = path.startsWith(prefix) ? unescape(path.slice(prefix.length)) : "";
    const position = /^output\/(\d+)$/.exec(route)?.[1];
    if (request.method === "POST" && position && server.receive) {
      server.receive(await buffer(request), Number(position));
      return respond(response, 204);
    }
    if (request.method !== "GET" && request.method !== "HEAD") return respond(response, 405);
    if (route === "launch.json") return respond(response, 200, JSON.stringify(launch));
    if (route === "game.js" && game)
      return void response.writeHead(200, { "Content-Type": "text/javascript" }).end(await game.latestScript());
    const file = served.get(route);
    return file ? sendFile(response, file) : sendSite(request, response, () => respond(response, 404, "Not found."));
  }

  const http = createServer((request, response) => {
    handle(request, response).catch(({ message }: Error) =>
      response.headersSent ? response.destroy() : respond(response, 500, message),
    );
  });
  // Slow frames leave the connection idle, and closing it could race with the next one.
  http.keepAliveTimeout = 0;
  await once(http.listen(port, HOST), "listening");
  const server: Server = {
    url: `http://${HOST}:${(http.address() as AddressInfo).port}/`,
    query: `?launch=${token}${game ? `&game=${token}` : ""}`,
    close: () => http.close().closeAllConnections(),
  };
  return server;
}
