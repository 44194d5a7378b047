import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const SITE = "node_modules/ridgeline/dist/site";

/** Each file that a level or a rule names as `ridgeline:PATH`, as the `assets/PATH` that the page will ask for. */
function shippedFiles(): Set<string> {
  const names = ["public", "src"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  const texts = names.filter((name) => /\.(json|[jt]s)$/.test(name)).map((name) => readFileSync(name, "utf8"));
  const paths = [...texts.join("\n").matchAll(/ridgeline:((?:[\w-]+\/)*[\w-]+\.\w+)/g)];
  return new Set(paths.map(([, path]) => `assets/${path}`).filter((path) => existsSync(join(SITE, path))));
}

const shippedAssets: Plugin = {
  name: "ridgeline-assets",
  configureServer(server) {
    server.middlewares.use(({ url = "" }, response, next) => {
      if (url.startsWith("/assets/") && shippedFiles().has(url.slice(1))) response.end(readFileSync(join(SITE, url)));
      else next();
    });
  },
  generateBundle() {
    for (const fileName of shippedFiles())
      this.emitFile({ type: "asset", fileName, source: readFileSync(join(SITE, fileName)) });
  },
};

export default defineConfig({
  // The built site runs from any folder of a server.
  base: "./",
  // A missing file is a 404, where a single-page app would get index.html.
  appType: "mpa",
  // In kB. The large chunks are physics and file readers, which only the levels that use them fetch.
  build: { chunkSizeWarningLimit: 5000 },
  plugins: [shippedAssets],
});
