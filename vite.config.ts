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

/** Built shaders lose their comments and spacing, but keep their lines, so that errors still point at the source. */
const leanShaders: Plugin = {
  name: "lean-shaders",
  apply: "build",
  enforce: "pre",
  load: {
    filter: { id: /\/shaders\/.*\?raw$/ },
    async handler(id) {
      const text = await readFile(id.slice(0, -"?raw".length), "utf8");
      const lean = text.replaceAll(/ *\/\/.*|^ +/gm, "").replaceAll(/ *([=,*/?:{}<>]) */g, "$1");
      return `export default ${JSON.stringify(lean)}`;
    },
  },
};

/** Vite lists the licence file of each package that it bundles. This adds ours, and the notices that those files lack. */
const licences: Plugin = {
  name: "licences",
  async writeBundle({ dir = "" }) {
    const codec = join(root, "node_modules/@jsquash/jpeg/codec/LICENSE.codec.md");
    const parts = [join(root, NOTICES), join(dir, NOTICES), codec].map((path) => readFile(path, "utf8"));
    await writeFile(join(dir, NOTICES), (await Promise.all(parts)).join("\n"));
    await cp(join(root, "LICENSE"), join(dir, "LICENSE"));
  },
};

/**
 * A module is never split between chunks, and PNG decoding shares fflate with zips. Our own imports get a second copy,
 * so that a first frame does not wait for unzip and deflate.
 */
const secondFflate: Plugin = {
  name: "second-fflate",
  apply: "build",
  enforce: "pre",
  resolveId: {
    filter: { id: /^fflate$/ },
    async handler(id, importer) {
      return importer?.includes("fast-png") ? null : `${(await this.resolve(id, importer))!.id}?copy`;
    },
  },
};

export default defineConfig({
  base: "./",
  // A missing file must be a 404, not the page again.
  appType: "mpa",
  resolve: { alias: { ridgeline: join(root, "engine/index.ts") } },
  worker: { format: "es" },
  build: {
    outDir: "dist/site",
    assetsDir: "code",
    target: "es2023",
    modulePreload: { polyfill: false },
    license: { fileName: NOTICES },
    rolldownOptions: { input: ["index.html", "headless.html"] },
  },
  plugins: [levelsAndAssets(), leanShaders, secondFflate, licences],
});
