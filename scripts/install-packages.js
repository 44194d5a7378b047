// Installs the packages if they are missing or older than the lockfile. Plain JavaScript, since it runs before them.

import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  console.log("Installing packages.");
  execSync("npm install --include=dev --ignore-scripts", { stdio: "inherit" });
}
