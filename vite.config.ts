// The player: `npm start` serves it, and `npm run build` makes it a static site.

import { cp, readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { defineConfig, type Plugin } from "vite";

const root = import.meta.dirname;
const NOTICES = "THIRD-PARTY-NOTICES.md";

/** Levels and assets are fetched by name, so they keep their names. In development, saving a level tells the page. */
function levelsAndAssets(): Plugin {
  return {
    name: "levels-and-assets",
    hotUpdate({ file }) {
      if (!/\/levels\/.*\.json$/.test(file)) return undefined;
      this.environment.hot.send("level-saved", relative(root, file));
      return [];
    },
    async writeBundle({ dir = "" }) {
      const filter = (path: string) => path !== join(root, "assets", "scripts");
      for (const folder of ["levels", "assets"])
        await cp(join(root, folder), join(dir, folder), { recursive: true, filter });
    },
  };
}

/** Vite lists the licence file of each package that it bundles. This adds ours, and the notices that those files lack. */
const licences: Plugin = {
  name: "licences",
  async writeBundle({ dir = "" }) {
    const codecs = ["jpeg", "webp"].map((name) => join(root, `node_modules/@jsquash/${name}/codec/LICENSE.codec.md`));
    const parts = [join(root, NOTICES), join(dir, NOTICES), ...codecs].map((path) => readFile(path, "utf8"));
    await writeFile(join(dir, NOTICES), (await Promise.all(parts)).join("\n"));
    await cp(join(root, "LICENSE"), join(dir, "LICENSE"));
  },
};

/** Some readers import Node's modules on paths that a browser never takes, so those are left out. */
export const external = (id: string, importer = ""): boolean =>
  /^(node:|fs$)/.test(id) && /@gltf-transform|draco3dgltf|libopus|stl-parser/.test(importer);

/** These import their own files without extensions, which Node cannot follow, so they always pass through Vite. */
export const NEEDS_BUNDLER = ["@amandaghassaei/stl-parser", "@amandaghassaei/3d-mesh-utils"];

/** The entry points, as game/, the template and the examples import them. */
export const alias = {
  "ridgeline/devtools": join(root, "game/devtools/index.ts"),
  "ridgeline/tools": join(root, "engine/tools.ts"),
  ridgeline: join(root, "engine/index.ts"),
};

export default defineConfig({
  base: "./",
  // A missing file must be a 404, not the page again.
  appType: "mpa",
  resolve: { alias },
  worker: { format: "es", rolldownOptions: { external } },
  build: {
    outDir: "dist/site",
    assetsDir: "code",
    // Rapier, which is loaded on first use, is 4,400 kB.
    chunkSizeWarningLimit: 4500,
    target: "es2023",
    // The lists of what each late chunk imports would all be in the first one.
    modulePreload: false,
    license: { fileName: NOTICES },
    rolldownOptions: {
      input: ["index.html", "headless.html"],
      external,
      output: {
        // Constants that stay constant are folded into hot loops.
        topLevelVar: false,
        // Left alone, what late chunks share with the first frame is split into dozens of files.
        codeSplitting: {
          groups: [
            { name: "engine", tags: ["$initial"], test: /[\\/](engine|shaders|node_modules)[\\/]|games\.ts$/ },
            { name: "components", test: /[\\/]engine[\\/]components[\\/]/ },
          ],
        },
      },
    },
  },
  plugins: [levelsAndAssets(), licences],
});
