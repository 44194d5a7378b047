// Builds the site once for a run, with a page that holds the engine alone, and serves it on loopback.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";

export default async function setup({ provide }) {
  const outDir = await mkdtemp(join(tmpdir(), "ridgeline-site-"));
  const input = ["index.html", "tests/browser/page/index.html"];
  // Vitest's own mode would leave development code in the build.
  const mode = process.env.NODE_ENV;
  process.env.NODE_ENV = "production";
  await build({ logLevel: "error", build: { outDir, emptyOutDir: true, rolldownOptions: { input } } });
  process.env.NODE_ENV = mode;
  const server = await preview({ logLevel: "error", build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
  provide("site", server.resolvedUrls.local[0]);
  provide("siteFolder", outDir);
  return async () => {
    await server.close();
    await rm(outDir, { recursive: true });
  };
}
