// Assembles GLSL from the files in shaders/, keeping each line's origin for error messages.

export type ShaderFiles = Readonly<Record<string, string>>;

export const library = { files: {} as Record<string, string>, revision: 0 };

/** Takes files by path. In development, saving a shader adds it again, and the new revision recompiles. */
export function addShaders(files: ShaderFiles): void {
  for (const [path, text] of Object.entries(files)) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (name in library.files && library.files[name] !== text) library.revision++;
    library.files[name] = text;
  }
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
    "precision highp sampler2D;",
    ...defines.map((name) => `#define ${name}`),
  ];
  return {
    text: `${header.join("\n")}\n${expand(entry)}`,
    explain: (log) => log.replaceAll(/ERROR: (\d+):(\d+)/g, (_, number, line) => `${names[number]}:${line}`),
  };
}
