// What a page holds, counted apart from the engine's own books: GL objects, sounds, listeners, elements and memory.

/** An init script. It keeps the GL objects that are not deleted, the playing sounds, and WebAssembly's memories. */
export function watchResources() {
  const objects = new Set();
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of "Buffer Texture Sampler VertexArray Program Framebuffer Renderbuffer".split(" ")) {
    const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
    gl[`create${kind}`] = function () {
      const object = create.call(this);
      objects.add(object);
      return object;
    };
    gl[`delete${kind}`] = function (object) {
      objects.delete(object);
      remove.call(this, object);
    };
  }
  const voices = new Set();
  const source = AudioBufferSourceNode.prototype;
  const [start, stop] = ["start", "stop"].map((name) => source[name]);
  source.start = function (...all) {
    if (this.loop) voices.add(this);
    start.apply(this, all);
  };
  source.stop = function (...all) {
    voices.delete(this);
    stop.apply(this, all);
  };
  const memories = [];
  const { instantiate, Memory } = WebAssembly;
  WebAssembly.instantiate = async (...all) => {
    const made = await instantiate(...all);
    const exported = Object.values((made.instance ?? made).exports);
    memories.push(...exported.filter((each) => each instanceof Memory).map((each) => new WeakRef(each)));
    return made;
  };
  const isShared = (object) => object instanceof WebGLProgram || object instanceof WebGLSampler;
  window.resources = () => ({
    glObjects: objects.size,
    glData: [...objects].filter((object) => !isShared(object)).length,
    loops: voices.size,
    wasmMegabytes: memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0) / 1e6,
  });
}

/** Returns a function that counts them after collecting garbage. The page must have run `watchResources`. */
export async function vitalsOf(page) {
  const session = await page.context().newCDPSession(page);
  return async () => {
    await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    const megabytes = (usedSize + backingStorageSize) / 1e6;
    return { ...(await page.evaluate(() => window.resources())), nodes, listeners, megabytes };
  };
}

/** What has grown since `before`. The heap may gain compiled code, but less than one world weighs. */
export function growth(before, after, slack = {}) {
  const allowed = (name) => before[name] + ({ megabytes: 8, ...slack }[name] ?? 0);
  return Object.keys(before).flatMap((name) =>
    after[name] <= allowed(name) ? [] : `${name}: from ${before[name]} to ${after[name]}`,
  );
}
