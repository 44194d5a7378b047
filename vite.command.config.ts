// The `ridgeline` command, for Node. It finds the built site beside itself.

import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { defineConfig } from "vite";
import { alias, NEEDS_BUNDLER } from "./vite.config.ts";

export default defineConfig({
  resolve: { alias },
  ssr: { noExternal: NEEDS_BUNDLER },
  build: {
    ssr: true,
    outDir: "dist/command",
    target: "node20",
    rolldownOptions: { input: { ridgeline: "game/cli/main.ts" }, output: { chunkFileNames: "[name]-[hash].js" } },
  },
  // npm makes it executable only when it first links it, and each build writes it anew.
  plugins: [{ name: "executable", writeBundle: ({ dir = "" }) => chmod(join(dir, "ridgeline.js"), 0o755) }],
});
