// Runs a script that imports the whole engine, whose shader files only Vite can gather.

import { resolve } from "node:path";
import { createServer } from "vite";

const server = await createServer({
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
await server.ssrLoadModule(resolve(process.argv[2])).finally(() => server.close());
