// The engine: a canvas, the level that is running on it, and the frame loop.

import type { LoadOptions } from "./core/assets.ts";
import { resetEdits } from "./core/edits.ts";
import { createEmitter, type Emitter } from "./core/emitter.ts";
import type { Settings } from "./core/fields.ts";
import { checkTime } from "./core/clock.ts";
import type { GameOptions } from "./core/game.ts";
import { property } from "./core/property.ts";
import type { World } from "./core/world.ts";
import type { EngineEvents, EngineOptions, LevelOptions, LevelSource, Stats } from "./engine-types.ts";
import { fetchWorld } from "./fetch-world.ts";
import { startFrameLoop } from "./frame-loop.ts";
import type { Device } from "./gl/device.ts";
import type { RenderTarget } from "./gl/render-target.ts";
import { inputOf } from "./input/input.ts";
import { listenToKeys } from "./input/keyboard.ts";
import { listenToPointer } from "./input/pointer.ts";
import { emptyWorld } from "./load-level.ts";
import { applySettings, type ApplyOptions } from "./apply-settings.ts";
import { fetchFrom, fetchLevel, isLevelId } from "./level/fetch.ts";
import { bindingFor, requireBinding, settingsForKey } from "./level/keys.ts";
import { EMPTY_LEVEL, type Level } from "./level/schema.ts";
import type { LevelText } from "./level/text.ts";
import { createOverlay } from "./systems/request-overlay.ts";
import { Screen } from "./screen.ts";
import { AudioOutput } from "./audio/output.ts";
import { settleControls } from "./controls/controls.ts";
import { requestGamepads, takesGameInput, takesKey } from "./systems/input.ts";
import { needsFrames, updateWorld } from "./systems/schedule.ts";
import { probe, type Probe } from "./systems/probe.ts";
import { stopReel } from "./animation/reel.ts";

export class Engine {
  /** The running level's entities. Each `load` makes a new world. */
  world: World;
  level: Level = EMPTY_LEVEL;
  /** What the running level was loaded from. */
  source: LevelSource = { entities: [] };
  /** Resolves once the level that was last asked for has drawn its first complete frame. */
  ready: Promise<void> = Promise.resolve();
  readonly canvas: HTMLCanvasElement;
  readonly gl: WebGL2RenderingContext;
  /** Mute, volume and menu sounds. */
  readonly sound: AudioOutput;
  /** @internal */
  readonly device: Device;
  /** @internal Runs a bound key in place of `press`, so that a page can show progress and give a fuller note. */
  onKey?: (key: string) => Promise<string | undefined>;
  /** @internal Gives a level a game besides those in the options. */
  gameFor?: (source: LevelSource) => GameOptions;
  /** Subscribes to an event, and returns the function that unsubscribes. */
  readonly on: Emitter<EngineEvents>["on"];

  readonly #options: EngineOptions;
  readonly #root: URL;
  readonly #screen: Screen;
  readonly #emit: Emitter<EngineEvents>["emit"];
  readonly #updateOverlay: () => void;
  readonly #wake: () => void;
  readonly #lifetime = new AbortController();
  #loading = new AbortController();
  #opening: Promise<unknown> | undefined;
  #holds = 0;
  #lastError = "";

  constructor(options: EngineOptions) {
    const { canvas, antialias = true } = options;
    const { signal } = this.#lifetime;
    this.#options = options;
    this.#root = new URL(options.root ?? ".", document.baseURI);
    this.#screen = new Screen(canvas, antialias, signal);
    this.#updateOverlay = createOverlay(this, canvas, signal);
    this.canvas = canvas;
    this.device = this.#screen.device;
    this.gl = this.device.gl;
    const readBytes = fetchFrom(document.baseURI, this.#root);
    // The game's systems are left out, since they expect their level's entities.
    this.world = emptyWorld({ components: options.components, readBytes });
    this.sound = new AudioOutput(readBytes, this.#report, signal);
    ({ on: this.on, emit: this.#emit } = createEmitter<EngineEvents>(signal));

    const input = () => inputOf(this.world);
    listenToKeys(canvas, input, (event) => this.#keyDown(event), signal);
    listenToPointer(canvas, input, (x, y) => this.#emit("click", { x, y }), signal);

    const frame = (seconds: number) => {
      if (this.#holds > 0) return input().pressed.clear();
      this.advance(this.suspended ? 0 : seconds);
      if (this.suspended) input().pressed.clear();
      if (needsFrames(this.world)) this.#wake();
    };
    const skipped = (seconds: number) => this.#holds === 0 && !this.suspended && this.world.clock.tick(seconds);
    this.world.wake = this.#wake = startFrameLoop(canvas, { frame, skipped }, signal);
  }

  /** Loads a level fully, then swaps it in. If it fails, or a later load supersedes it, the running level is untouched. */
  load(source: LevelSource, options: LevelOptions = {}): Promise<void> {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const loaded = this.#load(source, {
      ...options,
      signal: AbortSignal.any([signal, this.#lifetime.signal, options.signal ?? signal]),
    });
    this.#setReady(loaded.catch((error: unknown) => (signal.aborted ? this.ready : Promise.reject(error))));
    return loaded;
  }

  /** @internal Makes `ready` wait for work that surrounds a load, such as fetching files first and editing after. */
  waitFor(work: Promise<unknown>): void {
    const opening: Promise<unknown> = (this.#opening = work.finally(
      () => this.#opening === opening && (this.#opening = undefined),
    ));
    this.#setReady(this.ready.catch(() => {}));
  }

  #setReady(loaded: Promise<void>): void {
    this.ready = Promise.all([loaded, this.#opening]).then(() => {});
    // The caller gets any failure, so `ready` need not be handled as well.
    this.ready.catch(() => {});
  }

  /** The text of a level, by its id or URL. */
  async readLevel(idOrUrl: string, options: LoadOptions = {}): Promise<LevelText> {
    return (await fetchLevel(idOrUrl, this.#root, options)).level;
  }

  /** The value at a property path, such as `"terrain.Material.scale"`. */
  get(path: string): unknown {
    return property(this.world, path).read();
  }

  /** Edits a property as the user would, which mutes its tracks. A new file is loaded first. */
  set(path: string, value: unknown): Promise<void> {
    return this.apply({ [path]: value });
  }

  /** Makes several edits together, or none if one is wrong. */
  apply(settings: Settings, options?: ApplyOptions): Promise<void> {
    return applySettings(this.world, settings, options).then(() => this.#emit("edit", settings));
  }

  /** Undoes the edits to a path, or all edits. */
  reset(path?: string): void {
    resetEdits(this.world, path);
    this.#emit("edit", {});
  }

  /** Runs one of the level's key bindings. */
  press(key: string): Promise<void> {
    const { settings, note } = settingsForKey(this.world, requireBinding(this.level, key));
    return this.apply(settings).then(() => this.#emit("note", note));
  }

  /** Draws that scene time now, without the reel, and pauses the clock there. */
  renderAt(seconds: number): void {
    checkTime("clock.time", seconds);
    stopReel(this.world);
    this.world.clock.time = seconds;
    this.world.clock.paused = true;
    this.render();
  }

  /** Draws the world as it stands, at full quality, on the canvas or into a target. */
  render(target?: RenderTarget): void {
    settleControls(this.world);
    this.#update(0, target);
    this.#screen.draw(this.world, target);
    if (!target) this.#updateOverlay();
  }

  /** Stops live frames and keys until the returned function is called, so that the caller can step the world. */
  hold(): () => void {
    this.#wake();
    this.#holds++;
    this.sound.update(this.world, 0, true);
    let released = false;
    return () => {
      this.#wake();
      if (!released) this.#holds--;
      released = true;
    };
  }

  /** The surface under a point, given as fractions of the canvas from its top left. */
  probe(x: number, y: number): Probe | undefined {
    settleControls(this.world);
    this.#update(0);
    this.#screen.complete(this.world);
    return probe(this.world, this.device, x, y);
  }

  /** Whether a game is waiting for its player: the tab is hidden, or a modal dialog or a popover menu is open. */
  get suspended(): boolean {
    const covered = () => document.querySelector("dialog:modal, :is([popover=''], [popover=auto]):popover-open");
    return takesGameInput(this.world) && (document.hidden || !!covered());
  }

  get stats(): Stats {
    const { drawCalls, triangles } = this.device;
    return { entities: this.world.entityCount, drawCalls, triangles, ...this.device.usage() };
  }

  /** Stops the loop, and frees every listener, sound, element and GL object. */
  dispose(): void {
    this.#lifetime.abort();
    this.device.releaseAll();
  }

  #update(seconds: number, target?: RenderTarget): void {
    this.world.aspect = target ? target.width / target.height : this.#screen.aspect;
    updateWorld(this.world, seconds);
  }

  async #load(source: LevelSource, options: LevelOptions): Promise<void> {
    const merged = { ...this.#options, ...this.gameFor?.(source), ...options };
    const { world, level, base } = await fetchWorld(source, this.#root, this.#screen, merged);
    options.signal?.throwIfAborted();
    this.#screen.begin(world);
    world.assets.onError = this.#report;
    world.loadNext = ({ level: next, edits, prepare }) => {
      const isAddress = typeof next === "string" && !isLevelId(next);
      const loaded = this.load(isAddress ? new URL(next, base).href : next, { edits, verify: prepare });
      loaded.catch((error: Error) => error.name === "AbortError" || this.#report(error));
      return loaded;
    };
    (world.wake = this.#wake)();
    Object.assign(this, { world, level, source });
    this.#updateOverlay();
    this.#emit("level", level);
  }

  /** Runs one live frame of that length. The engine calls it by itself, except during a `hold`. */
  advance(seconds: number): void {
    checkTime("A frame's length", seconds);
    const start = performance.now();
    try {
      const polling = requestGamepads(this.world)?.pollGamepads(inputOf(this.world));
      this.world.clock.tick(seconds);
      this.#update(seconds);
      const drawn = this.#screen.refresh(this.world, seconds);
      if (drawn || polling) this.#wake();
      this.#updateOverlay();
      this.sound.update(this.world, seconds, this.#holds > 0 || this.suspended);
      this.#lastError = "";
      this.#emit("frame", { seconds, drawn, cpuMs: performance.now() - start });
    } catch (error) {
      // The same fault would otherwise be reported on every frame.
      if (String(error) !== this.#lastError) this.#report(error);
      this.#lastError = String(error);
    }
  }

  #keyDown({ key, code, repeat }: KeyboardEvent): boolean {
    if (this.#holds > 0) return false;
    if (takesKey(this.world, code)) return true;
    if (!bindingFor(this.level, key)) return false;
    if (repeat) return true;
    if (this.onKey) void this.onKey(key).then((note) => note && this.#emit("note", note));
    else this.press(key).catch(this.#report);
    return true;
  }

  readonly #report = (error: unknown): void => {
    console.error(error);
    this.#emit("error", error instanceof Error ? error : new Error(String(error)));
  };
}

/** Starts an engine on a canvas, with an empty level. */
export const createEngine = (options: EngineOptions): Engine => new Engine(options);
