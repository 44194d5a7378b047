// Assembles GLSL from the files in shaders/, keeping each line's origin for error messages.

const bundled = import.meta.glob<string>("../../shaders/*", { query: "?raw", import: "default", eager: true });

export type ShaderFiles = Readonly<Record<string, string>>;

const byName = (files: ShaderFiles) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.split("/").pop(), text]));

/** In development, saving a shader replaces `files` and raises `revision`. */
export const library: { files: ShaderFiles; revision: number } = import.meta.hot?.data.library ?? { revision: 0 };
library.files = byName(bundled);
library.revision++;
if (import.meta.hot) {
  import.meta.hot.data.library = library;
  import.meta.hot.accept();
}

export interface Assembled {
  text: string;
  /** A compiler's log, with its source numbers replaced by file names. */
  explain(log: string): string;
}

/** Resolves `#include "name"`. `extra` adds files, such as a game's own. */
export function assemble(entry: string, defines: readonly string[], extra: ShaderFiles = {}): Assembled {
  const names: string[] = [];
  function expand(name: string): string {
    const number = names.push(name) - 1;
    // An include that is missing matters only if the preprocessor reaches it.
    const text = extra[name] ?? library.files[name] ?? `#error there is no shader file "${name}"`;
    const lines = text.split("\n").map((line, index) => {
      const included = /^#include "(.+)"/.exec(line)?.[1];
      if (included) return `${expand(included)}\n#line ${index + 2} ${number}`;
      // A skipped branch also skips the #line that follows its includes.
      return /^#(else|elif|endif)/.test(line) ? `${line}\n#line ${index + 2} ${number}` : line;
    });
    return `#line 1 ${number}\n${lines.join("\n")}`;
  }
  const header = [
    "#version 300 es",
    "precision highp float;",
    "precision highp int;",
    ...defines.map((name) => `#define ${name}`),
  ];
  return {
    text: `${header.join("\n")}\n${expand(entry)}`,
    explain: (log) => log.replaceAll(/ERROR: (\d+):(\d+)/g, (_, number, line) => `${names[number]}:${line}`),
  };
}
