// One audio file in howler. `howl` is set only once it is decoded, because howler would queue earlier calls.

import { Howl } from "howler";
import { fileNameOf } from "../core/assets.ts";
import { undecodable } from "./decode.ts";

export class Clip {
  howl: Howl | undefined;
  /** Resolves when loading ends, even in failure. */
  readonly loaded: Promise<void>;
  #disposed = false;

  constructor(source: string, loop: boolean, bytes: Promise<Uint8Array>, onError: (error: unknown) => void) {
    this.loaded = bytes.then((data) => this.#decode(source, loop, data)).catch(onError);
  }

  dispose(): void {
    this.#disposed = true;
    this.howl?.unload();
    this.howl = undefined;
  }

  async #decode(source: string, loop: boolean, bytes: Uint8Array): Promise<void> {
    if (this.#disposed) return;
    const src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    // Howler insists on a known format name. The browser ignores it and detects the real one.
    const howl = new Howl({ src, loop, format: ["wav"] });
    const decoded = await new Promise((resolve) =>
      howl.once("load", () => resolve(true)).once("loaderror", () => resolve(false)),
    );
    URL.revokeObjectURL(src);
    if (decoded && !this.#disposed) this.howl = howl;
    else howl.unload();
    if (!decoded) throw undecodable(fileNameOf(source));
  }
}
