// Keeps the canvas showing a world: at the right size, after a lost context, and redrawn only when something changed.

import type { World } from "./core/world.ts";
import { Device } from "./gl/device.ts";
import { shaderLibrary } from "./gl/shader-library.ts";
import { canvasTarget, type RenderTarget } from "./gl/render-target.ts";
import type { DynamicResolution } from "./render/dynamic-resolution.ts";
import { drawWorld } from "./systems/schedule.ts";

/** Denser screens than this cost more than they show. */
const MAX_PIXEL_RATIO = 2;

export class Screen {
  readonly device: Device;
  readonly #canvas: HTMLCanvasElement;
  #resolution: DynamicResolution | undefined;
  #resolutionRequested = false;
  /** What the canvas shows now. */
  #shown = { state: "", scale: 1, animated: false, world: undefined as World | undefined };

  constructor(canvas: HTMLCanvasElement, antialias: boolean, signal: AbortSignal) {
    this.device = new Device(canvas, antialias);
    this.#canvas = canvas;

    const lose = (event: Event) => {
      // Without this the browser never restores the context.
      event.preventDefault();
      this.device.releaseAll();
      this.#shown.world = undefined;
    };
    canvas.addEventListener("webglcontextlost", lose, { signal });
  }

  get aspect(): number {
    const [width, height] = this.#fullSize();
    return width / height;
  }

  /** Draws a world's first frame, after a dry run that starts all of its programs linking. */
  begin(world: World): void {
    this.device.releaseData();
    this.device.dryRun = true;
    try {
      this.draw(world);
    } finally {
      this.device.dryRun = false;
      this.#shown.world = undefined;
    }
    // Commands wait in a queue, and the programs are to link while the frame's textures are made.
    this.device.gl.flush();
    this.draw(world);
  }

  /** Draws into a target, or on the canvas at `scale` times its full resolution. */
  draw(world: World, target?: RenderTarget, scale = 1): void {
    const { gl } = this.device;
    if (gl.isContextLost()) return;
    if (target) return void drawWorld(world, this.device, target);
    const size = this.#fullSize();
    this.#resize(size, scale);
    let animated = false;
    try {
      animated = drawWorld(world, this.device, canvasTarget(gl));
    } finally {
      this.#shown = { state: stateOf(world, size, animated), scale, animated, world };
    }
  }

  /** Draws a live frame if one is needed, and says whether it did. */
  refresh(world: World, seconds: number): boolean {
    if (this.device.gl.isContextLost()) return false;
    const changed = !this.#shows(world);
    if (!this.#resolutionRequested && world.entityCount > 0) this.#loadResolution().catch(console.error);
    const scale = this.#resolution?.scaleAfter(seconds, changed) ?? 1;
    if (!changed && scale <= this.#shown.scale) return false;
    this.draw(world, undefined, scale);
    return true;
  }

  /** Draws at full resolution, unless the canvas shows just that already. */
  complete(world: World): void {
    if (!this.#shows(world) || this.#shown.scale < 1) this.draw(world);
  }

  /** Only live frames need it, and it judges by several of them, so the first does not wait for it. */
  async #loadResolution(): Promise<void> {
    this.#resolutionRequested = true;
    this.#resolution = new (await import("./render/dynamic-resolution.ts")).DynamicResolution();
  }

  #shows(world: World): boolean {
    const shown = this.#shown;
    return shown.world === world && shown.state === stateOf(world, this.#fullSize(), shown.animated);
  }

  #resize(fullSize: number[], scale: number): void {
    const canvas = this.#canvas;
    const [width, height] = fullSize.map((pixels) => Math.max(1, Math.round(pixels * scale)));
    if (canvas.width === width && canvas.height === height) return;
    const { clientWidth, clientHeight } = canvas;
    // A canvas that is not laid out keeps the size that it was given.
    if (clientWidth === 0 || clientHeight === 0) return;
    Object.assign(canvas, { width, height });
    // One that no CSS sizes follows its own width, and would grow each time that was set.
    if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
    if (canvas.clientHeight !== clientHeight) canvas.style.height = `${clientHeight}px`;
  }

  #fullSize(): number[] {
    const { width, height, clientWidth, clientHeight } = this.#canvas;
    const ratio = Math.min(MAX_PIXEL_RATIO, devicePixelRatio);
    return clientWidth > 0 && clientHeight > 0 ? [clientWidth * ratio, clientHeight * ratio] : [width, height];
  }
}

/** Equal for two frames only if they would look alike. */
const stateOf = ({ revision, assets, clock }: World, size: number[], animated: boolean) =>
  [revision, assets.revision, shaderLibrary.revision, animated && clock.time, ...size].join();
