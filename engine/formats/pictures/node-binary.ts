// A browser fetches a decoder's WebAssembly by itself, but Node cannot fetch a file.

/** The file that a package specifier names, or undefined in a browser. */
export function nodeBinary(specifier: string): ArrayBuffer | undefined {
  const path = globalThis.process
    ?.getBuiltinModule?.("node:module")
    .createRequire(import.meta.url)
    .resolve(specifier);
  return path ? new Uint8Array(process.getBuiltinModule("node:fs").readFileSync(path)).buffer : undefined;
}
