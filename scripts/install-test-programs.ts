// The full tests read recordings back with ffmpeg, and run in other browsers. This installs those, or says how to.

import { execSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { BROWSERS, findXvfb } from "./other-browsers.ts";

const hasFfmpeg = ["ffmpeg", "ffprobe"].every((command) => !spawnSync(command, ["-version"]).error);
const missing = [
  ...(hasFfmpeg ? [] : ["ffmpeg"]),
  ...(findXvfb() ? [] : ["xvfb xauth libgl1-mesa-dri libegl1"]),
  ...BROWSERS.filter(({ find }) => !find()).map(({ packages }) => packages),
].join(" ");

if (missing && process.getuid?.() === 0 && existsSync("/usr/bin/apt-get")) {
  console.log(`Installing Debian's packages: ${missing}.`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execSync(`apt-get update && apt-get install -y --no-install-recommends ${missing}`, { stdio: "inherit", env });
} else if (!hasFfmpeg) {
  console.error("The full tests need ffmpeg and ffprobe on the PATH. Install the ffmpeg package, and run them again.");
  process.exitCode = 1;
} else if (missing) {
  console.log(`Some tests in other browsers will be skipped. On Debian, these packages run them: ${missing}.`);
}
