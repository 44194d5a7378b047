// The `ridgeline` command, for Node. It finds the built site beside itself.

import { join } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  resolve: { alias: { ridgeline: join(import.meta.dirname, "engine/index.ts") } },
  build: {
    ssr: true,
    outDir: "dist/command",
    target: "node20",
    rolldownOptions: { input: { ridgeline: "game/cli/main.ts" }, output: { chunkFileNames: "[name]-[hash].js" } },
  },
});
