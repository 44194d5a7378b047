// The context, and the GPU copies of CPU data. A copy is made on first use and freed after a frame that did not use it,
// so nothing is ever released by hand, and recovering a lost context is just forgetting them all.

/** GL objects that are made and freed together. */
export class Scope {
  readonly gl: WebGL2RenderingContext;
  /** The GPU memory that they hold, as far as it can be known. */
  bytes = 0;
  readonly #releases: (() => void)[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  get objects(): number {
    return this.#releases.length;
  }

  create<Kind extends "Buffer" | "Texture" | "Sampler" | "VertexArray" | "Program" | "Framebuffer" | "Renderbuffer">(
    kind: Kind,
  ) {
    const object = this.gl[`create${kind}`]() as ReturnType<WebGL2RenderingContext[`create${Kind}`]>;
    this.#releases.push(() => this.gl[`delete${kind}`](object));
    return object;
  }

  /** A buffer holding `data`, left bound to `target`. */
  buffer(target: GLenum, data: ArrayBufferView): WebGLBuffer {
    const buffer = this.create("Buffer");
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.STATIC_DRAW);
    this.bytes += data.byteLength;
    return buffer;
  }

  release(): void {
    for (const release of this.#releases.splice(0)) release();
    this.bytes = 0;
  }
}

interface Copy {
  scope: Scope;
  value: unknown;
  usedInFrame: number;
}

export class Device {
  readonly gl: WebGL2RenderingContext;
  readonly maxTextureSide: number;
  /** Counted since the frame began. */
  drawCalls = 0;
  triangles = 0;
  readonly #copies = new Map<object, Map<string, Copy>>();
  #frame = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.maxTextureSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  }

  /** The GPU copy of `source`, or one variant of it. Those whose source is the device itself last until `releaseAll`. */
  copyOf<Value>(source: object, variant: string, upload: (scope: Scope) => Value): Value {
    let copy = this.#copies.get(source)?.get(variant);
    if (!copy) {
      const scope = new Scope(this.gl);
      try {
        copy = { scope, value: upload(scope), usedInFrame: 0 };
      } catch (error) {
        scope.release();
        throw error;
      }
      this.#copies.set(source, (this.#copies.get(source) ?? new Map<string, Copy>()).set(variant, copy));
    }
    copy.usedInFrame = this.#frame;
    return copy.value as Value;
  }

  beginFrame(): void {
    this.#frame++;
    this.drawCalls = this.triangles = 0;
  }

  endFrame(): void {
    for (const [source, variants] of this.#copies) {
      if (source === this) continue;
      for (const [variant, { scope, usedInFrame }] of variants) {
        if (usedInFrame === this.#frame) continue;
        scope.release();
        variants.delete(variant);
      }
      if (variants.size === 0) this.#copies.delete(source);
    }
  }

  releaseAll(): void {
    // A program that is in use outlives its deletion.
    this.gl.useProgram(null);
    for (const scope of this.#scopes()) scope.release();
    this.#copies.clear();
  }

  usage(): { gpuBytes: number; glObjects: number } {
    const sum = (part: "bytes" | "objects") => this.#scopes().reduce((total, scope) => total + scope[part], 0);
    return { gpuBytes: sum("bytes"), glObjects: sum("objects") };
  }

  #scopes(): Scope[] {
    return [...this.#copies.values()].flatMap((variants) => [...variants.values()].map(({ scope }) => scope));
  }
}

export function createDevice(canvas: HTMLCanvasElement, antialias: boolean): Device {
  // A still scene is not redrawn, so the picture must stay readable between frames.
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias,
    preserveDrawingBuffer: true,
    powerPreference: "high-performance",
  });
  if (!gl) {
    throw new Error(
      "Ridgeline needs WebGL2, and this browser does not offer it. Turn on hardware acceleration, or try a current Chrome, Edge, Firefox or Safari.",
    );
  }
  return new Device(gl);
}
