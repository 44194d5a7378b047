// A Terrarium tile server on loopback, whose ground is known everywhere.

import { once } from "node:events";
import { createServer } from "node:http";
import { encode } from "fast-png";
import { onTestFinished } from "vitest";

export const heightAt = ({ lat, lon }) => 1500 + 500 * Math.sin(lat * 100) * Math.cos(((lon * Math.PI) / 180) * 5000);

export function terrariumTile(z, x, y, side = 32) {
  const data = new Uint8Array(3 * side * side);
  for (let i = 0; i < side * side; i++) {
    const [u, v] = [x + ((i % side) + 0.5) / side, y + (Math.floor(i / side) + 0.5) / side].map((at) => at / 2 ** z);
    const lat = (Math.atan(Math.sinh(Math.PI * (1 - 2 * v))) * 180) / Math.PI;
    const code = Math.round(256 * (heightAt({ lat, lon: 360 * u - 180 }) + 32768));
    data.set([code >> 16, (code >> 8) & 255, code & 255], 3 * i);
  }
  return encode({ width: side, height: side, channels: 3, data });
}

/** `misbehave` returns true if it has dealt with the request. `nth` counts the requests for that tile, from 1. */
export async function serveTiles(misbehave = (_tile, _response, _nth) => false) {
  const server = { asked: [], mostAtOnce: 0, template: "", host: "" };
  let open = 0;
  const http = createServer(({ url }, response) => {
    const [z, x, y] = url.match(/\d+/g).map(Number);
    const name = `${z}/${x}/${y}`;
    server.asked.push(name);
    server.mostAtOnce = Math.max(server.mostAtOnce, ++open);
    response.on("close", () => open--);
    const nth = server.asked.filter((each) => each === name).length;
    if (!misbehave({ z, x, y, name }, response, nth)) response.end(terrariumTile(z, x, y));
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => http.close().closeAllConnections());
  server.host = `127.0.0.1:${http.address().port}`;
  return Object.assign(server, { template: `http://${server.host}/{z}/{x}/{y}.png?key=secret` });
}

/** A walk of about 2 km in Austria. */
export const WALK = `<gpx><trk><trkseg>${[0, 1, 2, 3]
  .map((i) => `<trkpt lat="${47.05 + i * 0.004}" lon="${12.7 + i * i * 0.002}"/>`)
  .join("")}</trkseg></trk></gpx>`;
