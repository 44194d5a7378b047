// Named GLSL files, and the preprocessing that joins them into a shader while keeping each line's origin for errors.

export type ShaderFiles = Readonly<Record<string, string>>;

export const shaderLibrary = { files: {} as Record<string, string>, revision: 0 };

/** Takes files by path. In development, saving a shader adds it again, and the new revision recompiles. */
export function addShaderFiles(files: ShaderFiles): void {
  for (const [path, text] of Object.entries(files)) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (name in shaderLibrary.files && shaderLibrary.files[name] !== text) shaderLibrary.revision++;
    shaderLibrary.files[name] = text;
  }
}

const HEADER = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";

/** Resolves `#include "name"`, from `chunks` before the library. `files` lists the names by GLSL source number. */
export function preprocess(entry: string, defines: readonly string[], chunks: ShaderFiles) {
  const files: string[] = [];
  function expand(name: string): string {
    const number = files.push(name) - 1;
    // A missing file is an error only if the GLSL preprocessor reaches it.
    const text = chunks[name] ?? shaderLibrary.files[name] ?? `#error there is no shader file "${name}"`;
    const lines = text.split("\n").map((line, index) => {
      const included = /^\s*#include "(.+)"/.exec(line)?.[1];
      if (included) return `${expand(included)}\n#line ${index + 2} ${number}`;
      // A skipped branch also skips the #line that follows its includes.
      return /^\s*#(else|elif|endif)/.test(line) ? `${line}\n#line ${index + 2} ${number}` : line;
    });
    return `#line 1 ${number}\n${lines.join("\n")}`;
  }
  return { source: HEADER + defines.map((name) => `#define ${name}\n`).join("") + expand(entry), files };
}
