// The engine as a library. Workers and WebAssembly are inlined, so it needs nothing of the bundler that takes it in.

import { defineConfig, type Plugin } from "vite";
import manifest from "./package.json" with { type: "json" };
import { alias, external as nodeOnly, NEEDS_BUNDLER } from "./vite.config.ts";

const WORKER = /new Worker\(new URL\("([^"]+)", import\.meta\.url\), \{ type: "module" \}\)/g;

/** Each worker becomes a module of its own, fetched on first use. The function that starts one must be async. */
function inlineWorkers(): Plugin {
  return {
    name: "inline-workers",
    enforce: "pre",
    transform: {
      filter: { id: /\/engine\/.*\.ts$/, code: "new Worker" },
      handler: (code) => code.replaceAll(WORKER, 'new (await import("$1?worker&inline")).default()'),
    },
  };
}

/** They find their WebAssembly by an address that a consumer's bundler may break. */
const BUNDLED = ["@jsquash/jpeg", "@jsquash/webp", "draco3dgltf"];
const external = Object.keys(manifest.dependencies).filter((name) => ![...BUNDLED, ...NEEDS_BUNDLER].includes(name));

export default defineConfig({
  resolve: { alias },
  worker: { format: "es", rolldownOptions: { external: nodeOnly, output: { codeSplitting: false, minify: true } } },
  build: {
    outDir: "dist/library",
    target: "es2023",
    minify: false,
    lib: { entry: { index: "engine/index.ts", devtools: "game/devtools/index.ts" }, formats: ["es"] },
    // The entry exports every component, so the player's late import of them has nothing to split off here.
    rolldownOptions: { external, checks: { ineffectiveDynamicImport: false } },
  },
  plugins: [inlineWorkers()],
});
