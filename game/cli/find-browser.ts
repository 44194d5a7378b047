// Finds an installed browser of the Chrome family.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const COMMANDS = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_APPS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/** The one that RIDGELINE_BROWSER names, or else Chrome, Chromium, Edge or Playwright's own. */
export function findBrowser(): string | undefined {
  const { RIDGELINE_BROWSER: named, PATH = "" } = process.env;
  const programs = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((name) => process.env[name] || []);
  const onPath = (command: string) => PATH.split(delimiter).map((folder) => join(folder, command));
  if (named) {
    const found = [named, ...onPath(named)].find(existsSync);
    if (!found) throw new Error(`RIDGELINE_BROWSER names ${named}, which does not exist.`);
    return found;
  }
  return [
    ...COMMANDS.flatMap(onPath),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...WINDOWS_APPS.flatMap((app) => programs.map((folder) => join(folder, app))),
    chromium.executablePath(),
  ].find(existsSync);
}
