// Headerless .raw, .r16 and .r32 from Unity, Unreal and terrain tools. Only the length is known, so each layout that
// fits it is tried on a few samples: terrain is smooth only when it is read the right way.
import { checkGridSize, grouped } from "../limits.ts";
import { extensionOf } from "../sniff.ts";
import { buildHeightfield } from "../stored-grid.ts";
import type { Corrections, Heightfield, Reading, Source } from "../types.ts";
import { readSamples, sampleBytes, sampleReader, type SampleType } from "./samples.ts";

interface Layout extends SampleType {
  sample: NonNullable<Corrections["sample"]>;
  width: number;
  height: number;
  /** Square, or given by the user or the file's name. */
  expected: boolean;
}

const samplesByExtension: Record<string, Layout["sample"][] | undefined> = {
  r8: ["uint8"],
  r16: ["uint16", "int16"],
  r32: ["float32"],
};
const sampleNames = { uint8: "8-bit", uint16: "unsigned 16-bit", int16: "signed 16-bit", float32: "32-bit float" };
const SAMPLE_COUNT = 2048;

export function read(source: Source): Promise<Reading<Heightfield>> {
  const { name, bytes, corrections } = source;
  const layout = smoothestLayout(candidateLayouts(name, bytes.length, corrections), bytes);
  if (!layout) {
    const problem = corrections.width ? `make no whole rows of ${corrections.width}` : "make no square of heights";
    const advice = 'the file may be cut off; if not, set the "width" and "sample" corrections';
    throw new Error(`${grouped(bytes.length)} bytes ${problem}: ${advice}`);
  }
  const { width, height, sample, byteOrder } = layout;
  checkGridSize(width, height);
  const type = sample === "uint8" ? sampleNames.uint8 : `${sampleNames[sample]} ${byteOrder}-endian`;
  const text = `The file has no header, and is read as ${width} x ${height} ${type} heights.`;
  const assumptions = [{ text, used: { width, sample, byteOrder } }];
  const white = sample === "uint8" ? 255 : sample === "uint16" ? 65535 : undefined;
  const heights = readSamples(bytes, layout);
  return buildHeightfield({ format: "Raw heights", width, height, heights, white, assumptions }, source);
}

/** The most usual first. */
function candidateLayouts(name: string, length: number, corrections: Corrections): Layout[] {
  const samples = samplesByExtension[extensionOf(name)] ?? ["uint16", "int16", "float32", "uint8"];
  const [, namedWidth, namedHeight] = (/(\d+)x(\d+)[^/\\]*$/i.exec(name) ?? []).map(Number);
  return (corrections.sample ? [corrections.sample] : samples).flatMap((sample) => {
    const count = length / sampleBytes[sample];
    const given = corrections.width ?? (namedWidth * namedHeight === count ? namedWidth : undefined);
    const side = Math.ceil(Math.sqrt(count));
    const widths = given === undefined ? Array.from({ length: 3 * side }, (_, i) => (side >> 2) + i) : [given];
    const orders = corrections.byteOrder ? [corrections.byteOrder] : (["little", "big"] as const);
    return widths
      .filter((width) => Number.isInteger(width) && width > 0 && count % width === 0)
      .flatMap((width) => {
        const height = count / width;
        const expected = width === given || width === height;
        return orders.map((byteOrder) => ({ sample, byteOrder, width, height, expected }));
      });
  });
}

/** An expected layout is kept unless another is several times smoother. */
function smoothestLayout(candidates: Layout[], bytes: Uint8Array): Layout | undefined {
  if (bytes.length < 256) return candidates.find(({ expected }) => expected);
  let best: Layout | undefined;
  let bestRoughness = Infinity;
  for (const layout of candidates.toSorted((a, b) => +b.expected - +a.expected)) {
    const { across, down } = roughness(bytes, layout);
    // Rows of the wrong length are smooth along themselves, but do not line up.
    const linesUp = down < 0.1 && down <= 3 * across;
    const margin = best?.expected ? 3 : 1.2;
    if (!(layout.expected || linesUp) || (best && (across + down) * margin >= bestRoughness)) continue;
    [best, bestRoughness] = [layout, across + down];
  }
  return best;
}

/** The mean step between neighbours, as a fraction of the mean step between far-apart samples. */
function roughness(bytes: Uint8Array, layout: Layout) {
  const sampleAt = sampleReader(bytes, layout);
  const span = layout.width * (layout.height - 1) - 1;
  let [across, down, far, wraps, before] = [0, 0, 1e-9, 0, NaN];
  for (let probe = 0; probe < SAMPLE_COUNT && span > 0; probe++) {
    const at = Math.floor(((probe * 0.6180339887) % 1) * span);
    const values = [sampleAt(at), sampleAt(at + 1), sampleAt(at + layout.width)];
    if (values.some(isNoData)) continue;
    if (!values.every(couldBeHeight)) return { across: 9, down: 9 };
    across += Math.abs(values[1] - values[0]);
    down += Math.abs(values[2] - values[0]);
    // A step of nearly the whole range is a crossing of zero, read with the wrong sign.
    const step = Math.max(...values) - Math.min(...values);
    if (step > 60000 && step < 65535) wraps++;
    far += Math.abs(values[0] - before) || 0;
    before = values[0];
  }
  return { across: across / far, down: down / far + Math.min(1, wraps / 4) };
}

const isNoData = (value: number) => value === -32768 || value === -9999 || !(Math.abs(value) < 1e38);

/** Other bytes read as floats give wild exponents. */
const couldBeHeight = (value: number) => value === 0 || (Math.abs(value) > 1e-20 && Math.abs(value) < 1e8);
