import { defineConfig } from "vitest/config";
import { alias, NEEDS_BUNDLER } from "./vite.config.ts";

const inBrowser = { globalSetup: "tests/browser/support/site.ts", hookTimeout: 120_000 };

export default defineConfig({
  resolve: { alias },
  test: {
    server: { deps: { inline: NEEDS_BUNDLER } },
    maxWorkers: 2,
    // Generous, because a software renderer on a busy machine is slow, and no test is about speed.
    expect: { poll: { timeout: 30_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["tests/unit/**/*.test.ts", "examples/*/*.test.ts"],
          testTimeout: 60_000,
          isolate: false,
        },
      },
      {
        extends: true,
        test: { name: "browser", include: ["tests/browser/**/*.test.ts"], testTimeout: 120_000, ...inBrowser },
      },
      {
        extends: true,
        test: { name: "full", include: ["tests/full/**/*.test.ts"], testTimeout: 900_000, ...inBrowser },
      },
    ],
  },
});
