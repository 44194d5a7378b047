// Opens the user's files in the running level, or in the shipped level that suits them.

import { importFiles } from "../engine/editor/import/open-files.ts";
import { HOMES } from "./levels.ts";

export const openFiles: typeof importFiles = (host, files, options) =>
  importFiles(host, files, { homes: HOMES, ...options });
