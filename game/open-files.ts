// Opens the user's files in the running level, or in the shipped level that suits them.

import { importFiles } from "ridgeline/tools";
import { HOMES } from "./levels.ts";

export const openFiles: typeof importFiles = (host, files, options) =>
  importFiles(host, files, { homes: HOMES, ...options });
