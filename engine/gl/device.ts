// The WebGL2 context, and a cache of GPU resources keyed by the CPU data that they copy. A resource is created on first
// use and freed after a frame that did not use it, so recovering from a lost context only empties the cache.

type ObjectKind = "Buffer" | "Texture" | "Sampler" | "VertexArray" | "Program" | "Framebuffer" | "Renderbuffer";

/** Owns GL objects that are freed together. */
export class Scope {
  readonly gl: WebGL2RenderingContext;
  /** An estimate of the GPU memory that they hold. */
  bytes = 0;
  readonly #deleters: (() => void)[] = [];

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  get objects(): number {
    return this.#deleters.length;
  }

  create<Kind extends ObjectKind>(kind: Kind) {
    const object = this.gl[`create${kind}`]() as ReturnType<WebGL2RenderingContext[`create${Kind}`]>;
    this.#deleters.push(() => this.gl[`delete${kind}`](object));
    return object;
  }

  /** A static buffer, left bound to `target`. */
  buffer(data: ArrayBufferView, target: GLenum = this.gl.ARRAY_BUFFER): WebGLBuffer {
    const buffer = this.create("Buffer");
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.STATIC_DRAW);
    this.bytes += data.byteLength;
    return buffer;
  }

  release(): void {
    for (const deleteObject of this.#deleters.splice(0)) deleteObject();
    this.bytes = 0;
  }
}

interface CacheEntry {
  scope: Scope;
  value: unknown;
  used: boolean;
}

export class Device {
  readonly gl: WebGL2RenderingContext;
  readonly maxTextureSide: number;
  /** Counted since the frame began. */
  drawCalls = 0;
  triangles = 0;
  /** While set, a draw only starts linking its program, so that a frame's programs link in parallel. */
  dryRun = false;
  readonly #cache = new Map<object, Map<string, CacheEntry>>();

  constructor(canvas: HTMLCanvasElement, antialias: boolean) {
    // A still scene is not redrawn, so the drawing buffer must stay readable between frames.
    const attributes = { alpha: false, antialias, preserveDrawingBuffer: true };
    const gl = canvas.getContext("webgl2", { ...attributes, powerPreference: "high-performance" });
    if (!gl) {
      throw new Error(
        "Ridgeline needs WebGL2, and this browser does not offer it. Turn on hardware acceleration, or try a current Chrome, Edge, Firefox or Safari.",
      );
    }
    this.gl = gl;
    this.maxTextureSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  }

  /** The resource that `key` names for `source`. Those whose source is the device itself last until `releaseAll`. */
  cached<Value>(source: object, key: string, create: (scope: Scope) => Value): Value {
    let entry = this.#cache.get(source)?.get(key);
    if (!entry) {
      const scope = new Scope(this.gl);
      try {
        entry = { scope, value: create(scope), used: true };
      } catch (error) {
        scope.release();
        throw error;
      }
      this.#cache.set(source, (this.#cache.get(source) ?? new Map<string, CacheEntry>()).set(key, entry));
    }
    entry.used = true;
    return entry.value as Value;
  }

  has(source: object, key: string): boolean {
    return !!this.#cache.get(source)?.has(key);
  }

  beginFrame(): void {
    this.drawCalls = this.triangles = 0;
    for (const entries of this.#cache.values()) for (const entry of entries.values()) entry.used = false;
  }

  endFrame(): void {
    this.#evict((source, { used }) => source !== this && !used);
  }

  /** Frees every copy of CPU data, and keeps programs and samplers. */
  releaseData(): void {
    this.#evict((source) => source !== this);
  }

  releaseAll(): void {
    // A program that is in use outlives its deletion.
    this.gl.useProgram(null);
    this.#evict(() => true);
  }

  usage(): { gpuBytes: number; glObjects: number } {
    const entries = [...this.#cache.values()].flatMap((ofSource) => [...ofSource.values()]);
    const sum = (part: "bytes" | "objects") => entries.reduce((total, { scope }) => total + scope[part], 0);
    return { gpuBytes: sum("bytes"), glObjects: sum("objects") };
  }

  #evict(isStale: (source: object, entry: CacheEntry) => boolean): void {
    for (const [source, entries] of this.#cache) {
      for (const [key, entry] of entries) if (isStale(source, entry) && entries.delete(key)) entry.scope.release();
      if (entries.size === 0) this.#cache.delete(source);
    }
  }
}
