// Installs a browser for the tests if there is none.

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser } from "../game/cli/find-browser.ts";

if (!findBrowser()) {
  const apt = process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");
  console.log(
    `No Chrome, Chromium or Edge was found. Installing ${apt ? "Debian's chromium package" : "Playwright's Chromium"}.`,
  );
  const command = apt
    ? "apt-get update && apt-get install -y --no-install-recommends chromium fonts-dejavu-core"
    : "npx playwright-core install chromium";
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
