import { chromium } from "playwright-core";
import { findBrowser } from "../../../game/cli/find-browser.ts";

/** Always on the software renderer, so that pictures agree between machines. */
export const launch = (args = []) =>
  chromium.launch({
    executablePath: findBrowser(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...args],
  });
