#!/usr/bin/env node
// The `ridgeline` command's arguments. Each command loads its own code, so the quick ones start quickly.

import { Command, InvalidArgumentError } from "commander";
import { version } from "../../package.json";

function pairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("It needs a name, then =, then a value.");
  return { ...earlier, [text.slice(0, at).trim()]: text.slice(at + 1) };
}

const program = new Command("ridgeline").version(version);

program
  .command("inspect")
  .description("say what data files hold, and what was assumed")
  .argument("<file...>", "heights, pictures or meshes")
  .option("--json", "one line of JSON for each file")
  .option("--assume <name=value>", "correct what the load report assumed; may be repeated", pairs)
  .action(async (files, flags) => (await import("./inspect.ts")).inspect(files, flags));

await program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
