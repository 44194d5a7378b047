// A browser fetches a decoder's WebAssembly by itself, but Node cannot fetch a file.

/** Undefined in a browser. */
export const nodeRequire = globalThis.process?.getBuiltinModule?.("node:module").createRequire(import.meta.url);

/** The file that a package specifier names, or undefined in a browser. */
export function nodeBinary(specifier: string): ArrayBuffer | undefined {
  const path = nodeRequire?.resolve(specifier);
  return path ? new Uint8Array(process.getBuiltinModule("node:fs").readFileSync(path)).buffer : undefined;
}
