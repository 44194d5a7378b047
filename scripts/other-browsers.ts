// Where Firefox and WebKitGTK are, and how to start each on a virtual display.

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

const inFolders = (folders: string[], ...names: string[]) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
const onPath = (...names: string[]) => inFolders((process.env.PATH ?? "").split(delimiter), ...names);
const libraryFolders = () =>
  process.platform === "linux" ? ["/usr/libexec", ...readdirSync("/usr/lib").map((each) => `/usr/lib/${each}`)] : [];

export const findXvfb = (): string | undefined => onPath("xvfb-run");

function firefoxArguments(profile: string, url: string): string[] {
  const { hostname, port } = new URL(url);
  const preferences = {
    // Its own background requests end at the test's server, which refuses them.
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "browser.preonboarding.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "dom.max_script_run_time": 0,
  };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  return ["--no-remote", "--profile", profile, url];
}

/** `packages` are Debian's. */
export const BROWSERS = [
  {
    name: "Firefox",
    find: () => onPath("firefox-esr", "firefox"),
    packages: "firefox-esr",
    argumentsFor: firefoxArguments,
  },
  {
    name: "WebKitGTK",
    find: () => inFolders(libraryFolders(), "webkit2gtk-4.1/MiniBrowser"),
    packages: "libwebkit2gtk-4.1-0 gstreamer1.0-plugins-bad gstreamer1.0-libav",
    argumentsFor: (_: string, url: string) => ["--geometry=1000x700", url],
  },
];
