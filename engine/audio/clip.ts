// One audio file in howler. It is offered only once decoded, because howler queues whatever is asked of it sooner.

import { Howl } from "howler";
import { fileNameOf } from "../core/assets.ts";

export class Clip {
  howl: Howl | undefined;
  /** Settles when loading ends, however it ends. */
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
    // Howler wants a format that it knows, and the browser then goes by the bytes.
    const howl = new Howl({ src, loop, format: ["wav"] });
    const decoded = await new Promise((resolve) =>
      howl.once("load", () => resolve(true)).once("loaderror", () => resolve(false)),
    );
    URL.revokeObjectURL(src);
    if (decoded && !this.#disposed) this.howl = howl;
    else howl.unload();
    if (!decoded) throw new Error(`${fileNameOf(source)}: it is not audio that this browser can play.`);
  }
}
