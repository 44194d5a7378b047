// The full tests read recordings back with ffmpeg. This installs it, or says how to.

import { execSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

if (["ffmpeg", "ffprobe"].some((command) => spawnSync(command, ["-version"]).error)) {
  if (process.getuid?.() === 0 && existsSync("/usr/bin/apt-get")) {
    console.log("Installing Debian's ffmpeg package.");
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    execSync("apt-get update && apt-get install -y --no-install-recommends ffmpeg", { stdio: "inherit", env });
  } else {
    console.error(
      "The full tests need ffmpeg and ffprobe on the PATH. Install the ffmpeg package, and run them again.",
    );
    process.exitCode = 1;
  }
}
