// The decoded files and late-loaded code of one level. Components name files, and systems look the data up here.

import { decode, type DecodeOptions } from "../formats/decode.ts";
import type { Corrections, DataByRole, DrapeTarget, Reading, Role } from "../formats/types.ts";
import { validateData } from "./validate-data.ts";

export interface AssetRequest<As extends Role = Role> {
  source: string;
  as: As;
  corrections?: Corrections;
  /** Larger data is reduced to this many samples a side. */
  maxSide?: number;
  /** Further tiles or pictures, which are combined with `source`. */
  more?: readonly string[];
  /** The heights that a picture is draped over. */
  onto?: AssetRequest<"heights"> & Pick<DrapeTarget, "hasGround">;
}

/** The `source` and `more` of a field that names one file or several. */
export function filesOf(value: string | readonly string[]): Pick<AssetRequest, "source" | "more"> {
  if (typeof value === "string") return { source: value };
  return { source: value[0], more: value.length > 1 ? value.slice(1) : undefined };
}

export interface LoadOptions {
  signal?: AbortSignal;
  /** Called with the fraction done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** Gets the bytes that a level's file address names. */
export type ReadBytes = (source: string, options: LoadOptions) => Promise<Uint8Array>;

export const fileNameOf = (source: string): string => source.slice(source.search(/[^/:]*$/));

const keyOf = ({ source, as, corrections = {}, maxSide, more, onto }: AssetRequest) =>
  JSON.stringify([source, as, corrections, maxSide, more, onto]);

const KINDS = { heights: "heightfield", picture: "pixels", mesh: "mesh", route: "route" } as const;

/** The longest side of any texture that the data needs. */
function sideOf(data?: DataByRole[Role]): number {
  if (!data || data.kind === "route") return 0;
  if (data.kind === "mesh") return sideOf(data.texture);
  return Math.max(data.width, data.height, "colors" in data ? sideOf(data.colors) : 0);
}

// Fetching and decoding each count for half of a file's progress.
const FETCH_FRACTION = 0.5;

/** Imports heavy code. Declare it once, at module level: the function is the cache key. */
export type ModuleLoader<Module = unknown> = () => Promise<Module>;

/** Code outlives a level, so later worlds get it at once. */
const modules = new WeakMap<ModuleLoader, unknown>();

/** Where a saved level keeps its data files. */
const SAVED_FILE = /^files\/\d+\/data\//;

export class Assets {
  /** The user's own files, by address. They take precedence over fetched ones, and are saved with the level. */
  readonly files = new Map<string, Uint8Array>();
  /** The largest picture or terrain, in samples a side, that the device can draw. */
  maxSide = 8192;
  /** Rises whenever data arrives. */
  revision = 0;
  /** Called when a background load fails. */
  onError: (error: unknown) => void = console.error;
  /** @internal */
  onArrival = (): void => {};
  readonly #readBytes: ReadBytes;
  readonly #provided = new Map<string, DataByRole[Role]>();
  readonly #readings = new Map<string, Reading>();
  /** Background loads. A failed one stays listed, so that it is not retried every frame. */
  readonly #background = new Map<string | ModuleLoader, Promise<void>>();
  /** The keys that `load` is working on, so that `find` does not fetch them again. */
  readonly #loading = new Set<string>();

  constructor(readBytes: ReadBytes) {
    this.#readBytes = readBytes;
  }

  /** Makes data that is already in memory available under `source`. What is too large to draw is reduced, as a file is. */
  provide(source: string, data: DataByRole[Role]): void {
    validateData(source, data);
    this.#provided.set(source, data);
    const quoted = JSON.stringify(source);
    for (const earlier of [this.#readings, this.#background, this.#loading])
      for (const key of earlier.keys()) if (typeof key === "string" && key.includes(quoted)) earlier.delete(key);
    this.#arrived();
  }

  /** The data with its load report, if it has been loaded. */
  reading<As extends Role>(request: AssetRequest<As>): Reading<DataByRole[As]> | undefined {
    const data = this.#provided.get(request.source);
    const fits = data?.kind === KINDS[request.as] && sideOf(data) <= this.#maxSideOf(request);
    const reading = fits ? { format: "Data", data, assumptions: [] } : this.#readings.get(this.#storedKey(request));
    return reading as Reading<DataByRole[As]> | undefined;
  }

  /** The data if it is loaded. If not, loading begins, and `revision` rises when it ends. */
  find<As extends Role>(request: AssetRequest<As>): DataByRole[As] | undefined {
    const found = this.reading(request);
    if (found) return found.data;
    if (!this.#loading.has(keyOf(request))) this.#inBackground(keyOf(request), () => this.load([request]));
    return undefined;
  }

  /** Like `find`, for code. */
  module<Module>(loader: ModuleLoader<Module>): Module | undefined {
    if (!modules.has(loader)) this.#inBackground(loader, async () => void modules.set(loader, await loader()));
    return modules.get(loader) as Module | undefined;
  }

  /** Starts a background load, unless one with that key has started. */
  #inBackground(key: string | ModuleLoader, load: () => Promise<void>): void {
    if (this.#background.has(key)) return;
    const arrived = () => {
      this.#background.delete(key);
      this.#arrived();
    };
    const failed = (error: unknown) => this.onError(error);
    this.#background.set(key, load().then(arrived, failed));
  }

  /** Resolves when the loads in the background have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.#background.values());
  }

  /** Calls `request`, and again after each round of loads that it starts, since what arrives may need more. */
  async requestAll(request: () => void): Promise<void> {
    for (let seen; seen !== this.revision; await this.settled()) {
      seen = this.revision;
      request();
    }
  }

  /** The requests that are not loaded yet, each once. */
  missing(requests: readonly AssetRequest[]): AssetRequest[] {
    const unique = new Map(requests.map((request) => [keyOf(request), request]));
    return [...unique.values()].filter((request) => !this.reading(request));
  }

  bytes(source: string, options: LoadOptions = {}): Promise<Uint8Array> {
    const userFile = this.files.get(source);
    return userFile ? Promise.resolve(userFile) : this.#readBytes(source, options);
  }

  /** A file that the one at `source` names. `name` is a plain path, so a % in it is escaped for fetching. */
  siblingBytes(source: string, name: string, options?: LoadOptions): Promise<Uint8Array> {
    const folder = source.slice(0, -fileNameOf(source).length);
    return this.bytes(folder + (this.files.has(folder + name) ? name : name.replaceAll("%", "%25")), options);
  }

  /** The files beside a raster that give its coordinates or layout, by name. Shipped files have none. */
  async sidecars(source: string, options?: LoadOptions): Promise<Map<string, Uint8Array>> {
    if (!this.files.has(source) && /^([a-z]{2,}:|\/)/i.test(source)) return new Map();
    const { fetchSidecars } = await import("../formats/fetch-sidecars.ts");
    return fetchSidecars(source, this.files, (address) => this.bytes(address, options));
  }

  async load(requests: readonly AssetRequest[], { signal, onProgress }: LoadOptions = {}): Promise<void> {
    const missing = this.missing(requests);
    const keys = missing.map(keyOf);
    const done = missing.map(() => 0);
    const terrain = async ({ hasGround, ...heights }: NonNullable<AssetRequest["onto"]>): Promise<DrapeTarget> => {
      await (loads[keys.indexOf(keyOf(heights))] ?? this.load([heights], { signal }));
      const { width, height, georeference } = this.reading(heights)!.data;
      const name = heights.more ? "the terrain" : fileNameOf(heights.source);
      return { name, width, height, georeference, hasGround };
    };
    for (const key of keys) this.#loading.add(key);
    const loads = missing.map(async (request, index) => {
      const report = (fraction: number) => {
        done[index] = fraction;
        onProgress?.(done.reduce((sum, part) => sum + part) / done.length);
      };
      const { onto } = request;
      const reading = await this.#decode(request, onto && (() => terrain(onto)), { signal, onProgress: report });
      signal?.throwIfAborted();
      this.#readings.set(this.#storedKey(request, reading), reading);
      this.#arrived();
      report(1);
    });
    await Promise.all(loads).finally(() => keys.forEach((key) => this.#loading.delete(key)));
  }

  async #decode(request: AssetRequest, terrain: DecodeOptions["terrain"], { signal, onProgress }: LoadOptions) {
    const { source, as, corrections, more = [] } = request;
    const maxSide = this.#maxSideOf(request);
    if (this.#provided.has(source)) {
      const { conformData } = await import("./downsample-data.ts");
      return conformData(source, this.#provided.get(source)!, KINDS[as], maxSide);
    }
    const open = async (address: string, options: LoadOptions = { signal }) => {
      const isMap = as === "heights" || terrain;
      const [bytes, sidecars] = await Promise.all([
        this.bytes(address, options),
        isMap ? this.sidecars(address, { signal }) : undefined,
      ]);
      return { name: fileNameOf(address), bytes, sidecars };
    };
    const share = FETCH_FRACTION / (more.length + 1);
    const { name, bytes, sidecars } = await open(source, {
      signal,
      onProgress: (fraction) => onProgress?.(fraction * share),
    });
    return decode(name, bytes, {
      as,
      corrections,
      saved: SAVED_FILE.test(source),
      sidecars,
      signal,
      maxSide,
      terrain,
      more: more.length,
      openMore: (index) => open(more[index]),
      onProgress: (fraction) => onProgress?.(share + fraction * (1 - share)),
      sibling: (sibling) => this.siblingBytes(source, sibling, { signal }),
    });
  }

  /** Frees decoded data that none of the requests use. It is decoded again if it is wanted later. */
  keepOnly(requests: readonly AssetRequest[]): void {
    const kept = new Set(requests.map((request) => this.#storedKey(request)));
    for (const key of this.#readings.keys()) if (!kept.has(key)) this.#readings.delete(key);
  }

  /** A lone picture with no coordinates is the same on any terrain, so it is decoded once. */
  #storedKey(request: AssetRequest, reading?: Reading): string {
    const plain = keyOf({ ...request, onto: undefined });
    const { data } = reading ?? this.#readings.get(plain) ?? {};
    return !request.onto || (data?.kind === "pixels" && !data.georeference) ? plain : keyOf(request);
  }

  #maxSideOf({ maxSide = Infinity }: AssetRequest): number {
    return Math.min(maxSide, this.maxSide);
  }

  #arrived(): void {
    this.revision++;
    this.onArrival();
  }
}
