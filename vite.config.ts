// The player: `npm start` serves it, and `npm run build` makes it a static site.

import { cp, readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { defineConfig, runnerImport, type Plugin } from "vite";
import type { Component } from "./engine/core/component.ts";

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
      const lean = text.replaceAll(/ *\/\/.*|^ +/gm, "").replaceAll(/ *([=,*/?:;{}<>&|]) *| ([-+]) (?![-+])/g, "$1$2");
      return `export default ${JSON.stringify(lean)}`;
    },
  },
};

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

/** gl-matrix makes a few functions by calling others as it loads. Unless marked as pure, they are kept though unused. */
const pureGlMatrix: Plugin = {
  name: "pure-gl-matrix",
  apply: "build",
  transform: {
    filter: { id: /\/gl-matrix\/esm\// },
    handler: (code) => code.replaceAll(/^export var \w+ = (?=function \(\) \{$)/gm, "$&/* @__PURE__ */ "),
  },
};

/** Only the panel shows the built-in fields' help, so the sentences move from the engine's chunk to the panel's. */
function helpWithPanel(): Plugin {
  const list = join(root, "engine/components/built-in.ts");
  let rows: [component: string, key: string, help: string][];
  return {
    name: "help-with-panel",
    apply: "build",
    async buildStart() {
      const { builtIn } = (await runnerImport<{ builtIn: Record<string, Component> }>(list)).module;
      rows = Object.values(builtIn).flatMap(({ name, fields }) =>
        Object.entries(fields).map(([key, { help }]): (typeof rows)[0] => [name, key, help]),
      );
    },
    transform: {
      filter: { id: [/\/engine\/components\//, /\/game\/panel\/panel\.ts$/] },
      handler(code, id) {
        if (!id.endsWith("/panel.ts"))
          return rows.reduce((rest, row) => rest.replace(JSON.stringify(row[2]), '""'), code);
        return `${code}
          import { builtIn as withoutHelp } from ${JSON.stringify(list)};
          for (const [name, key, help] of ${JSON.stringify(rows)}) withoutHelp[name].fields[key].help = help;`;
      },
    },
  };
}

/** glTF Transform's reader for Node imports Node's modules. Nothing here uses it, so it and they are left out. */
export const external = (id: string, importer = ""): boolean =>
  id.startsWith("node:") && importer.includes("@gltf-transform");

export default defineConfig({
  base: "./",
  // A missing file must be a 404, not the page again.
  appType: "mpa",
  resolve: { alias: { ridgeline: join(root, "engine/index.ts") } },
  worker: { format: "es", rolldownOptions: { external } },
  build: {
    outDir: "dist/site",
    assetsDir: "code",
    target: "es2023",
    modulePreload: { polyfill: false },
    license: { fileName: NOTICES },
    // Constants that stay constant are folded into hot loops.
    rolldownOptions: { input: ["index.html", "headless.html"], external, output: { topLevelVar: false } },
  },
  plugins: [levelsAndAssets(), leanShaders, pureGlMatrix, helpWithPanel(), licences],
});
