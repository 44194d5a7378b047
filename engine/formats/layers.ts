// Reads files that make one asset together: elevation tiles as one heightfield, or pictures as one drape.
import { resolveAmbiguity } from "./ambiguity.ts";
import { checkLimit, grouped } from "./limits.ts";
import { readFile } from "./read.ts";
import type { DrapeTarget, Heightfield, NamedReading, Pixels, Reading, ReadOptions, Role } from "./types.ts";

export interface LayerOptions<As extends Role = Role> extends ReadOptions<As> {
  /** How many files follow the first. */
  more?: number;
  /** Fetches one of them, counting from 0. They are asked for in turn, so only one file's bytes are held. */
  openMore?: (index: number) => Promise<{ name: string; bytes: Uint8Array } & Pick<ReadOptions, "sidecars">>;
  /** The terrain that pictures are for. It is asked for only if the result depends on it. */
  terrain?: () => Promise<DrapeTarget>;
}

/** Reading's share of the progress, before the files are combined. */
const READ_SHARE = 0.8;

async function readEach(name: string, bytes: Uint8Array, options: LayerOptions) {
  const { more = 0, openMore, onProgress } = options;
  const readings: NamedReading<Heightfield | Pixels>[] = [];
  let { corrections } = options;
  let samples = 0;
  for (let i = 0; i <= more; i++) {
    const file = i === 0 ? { name, bytes, sidecars: options.sidecars } : await openMore!(i - 1);
    const reading = (await readFile(file.name, file.bytes, {
      as: options.as,
      saved: options.saved,
      corrections,
      sidecars: file.sidecars,
      onProgress: (fraction) => onProgress?.((READ_SHARE * (i + fraction)) / (more + 1)),
    })) as Reading<Heightfield | Pixels>;
    samples += reading.data.width * reading.data.height;
    checkLimit("samples", samples, `${file.name}: with the files before it, ${grouped(samples)}`);
    readings.push({ ...reading, name: file.name });
    // Adjacent scenes get the first one's contrast stretch, or their edges would show.
    const { stretch } = reading.assumptions.find(({ used }) => used.stretch)?.used ?? {};
    corrections = { ...corrections, stretch: corrections?.stretch ?? stretch };
  }
  return readings;
}

/** As `readFile`, when there is one file and no terrain. */
export async function readLayers(name: string, bytes: Uint8Array, options: LayerOptions): Promise<Reading> {
  const { as, more, terrain, maxSide = Infinity } = options;
  if (!more && !terrain) return readFile(name, bytes, options);
  if (as !== "heights" && !terrain)
    throw new Error(`${name}: only heights, and pictures that lie on heights, can be several files.`);
  const readings = await readEach(name, bytes, options);
  if (!terrain) return (await import("./mosaic.ts")).mosaic(readings as NamedReading<Heightfield>[], maxSide);
  const [first] = readings;
  if (more || first.data.georeference) {
    const [{ drape }, target] = await Promise.all([import("./drape.ts"), terrain()]);
    return resolveAmbiguity(options, ({ fit }) =>
      drape(readings as NamedReading<Pixels>[], target, maxSide, fit === "stretch"),
    );
  }
  const fits = Math.max(first.data.width, first.data.height) <= maxSide;
  return fits ? first : (await import("./downsample.ts")).downsample(first, maxSide);
}
