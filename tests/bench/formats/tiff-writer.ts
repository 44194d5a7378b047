// Writes little-endian TIFF and BigTIFF, in strips or tiles, plain, deflated or LZW.
import { deflateSync } from "node:zlib";
import { bytesOf, concat, utf8 } from "./writers.ts";

const TYPES = { Uint8Array: 2, Uint16Array: 3, Uint32Array: 4, Float64Array: 12 };
const compressors = {
  none: [1, (bytes) => bytes],
  lzw: [5, lzw],
  deflate: [8, (bytes) => deflateSync(bytes, { level: 1 })],
};

/**
 * `keys` are GeoKeys and `tags` further tags, both by number; a key that holds a double is given as a list of one.
 * `step` and `corner` place the grid on a map. `next` is the arguments of a second image, which begins at `start`.
 */
export function tiff(width, height, samples, options = {}) {
  const { channels = 1, tile = 0, compression = "none", big = false, step, corner = [0, 0], keys, tags } = options;
  const [blockWidth, blockHeight] = tile ? [tile, tile] : [width, 8];
  const [compressionCode, compress] = compressors[compression];
  const blocks = [];
  for (let top = 0; top < height; top += blockHeight) {
    for (let left = 0; left < width; left += blockWidth) {
      const rows = Math.min(blockHeight, height - top);
      const block = new samples.constructor(blockWidth * (tile || rows) * channels);
      for (let y = 0; y < rows; y++) {
        const from = ((top + y) * width + left) * channels;
        block.set(
          samples.subarray(from, from + Math.min(blockWidth, width - left) * channels),
          y * blockWidth * channels,
        );
      }
      blocks.push(compress(bytesOf(block)));
    }
  }
  let end = 16 + (options.start ?? 0);
  const doubles = Object.values(keys ?? {}).filter(Array.isArray);
  const offsets = Uint32Array.from(blocks, ({ length }) => (end += length) - length);
  const counts = Uint32Array.from(blocks, ({ length }) => length);
  const [short, long] = [(...values) => Uint16Array.from(values), (value) => Uint32Array.of(value)];
  const perChannel = (value) => new Uint16Array(channels).fill(value);
  const fields = {
    256: long(width),
    257: long(height),
    258: perChannel(8 * samples.BYTES_PER_ELEMENT),
    259: short(compressionCode),
    262: short(channels === 3 ? 2 : 1),
    277: short(channels),
    284: short(1),
    339: perChannel({ U: 1, I: 2, F: 3 }[samples.constructor.name[0]]),
    ...(tile
      ? { 322: long(tile), 323: long(tile), 324: offsets, 325: counts }
      : { 273: offsets, 278: long(8), 279: counts }),
    ...(step && { 33550: Float64Array.of(...step, 0), 33922: Float64Array.of(0, 0, 0, ...corner, 0) }),
    ...(keys && {
      34735: short(
        1,
        1,
        0,
        Object.keys(keys).length,
        ...Object.entries(keys).flatMap(([key, value]) =>
          Array.isArray(value) ? [key, 34736, 1, doubles.indexOf(value)] : [key, 0, 1, value],
        ),
      ),
    }),
    ...(doubles.length > 0 && { 34736: Float64Array.from(doubles.flat()) }),
    ...tags,
  };

  const word = (value) => bytesOf(big ? BigUint64Array.of(BigInt(value)) : long(value));
  const entries = Object.entries(fields).flatMap(([tag, field]) => {
    const values = typeof field === "string" ? utf8(`${field}\0`) : field;
    let slot = word(end);
    if (values.byteLength <= slot.length) (slot = word(0)).set(bytesOf(values));
    else end += blocks[blocks.push(bytesOf(values)) - 1].length;
    return [bytesOf(short(tag, TYPES[values.constructor.name])), word(values.length), slot];
  });
  const head = Buffer.alloc(16);
  head.set(concat([utf8("II"), bytesOf(big ? short(43, 8, 0) : short(42)), word(end)]));
  const count = entries.length / 3;
  const file = concat([head, ...blocks, big ? word(count) : bytesOf(short(count)), ...entries]);
  if (!options.next) return concat([file, word(0)]);
  const next = tiff(...options.next.slice(0, 3), { ...options.next[3], start: file.length + 4 });
  return concat([file, next.subarray(4, 8), next]);
}

const codes = new Uint16Array(4096 * 256);

function lzw(bytes) {
  const output = new Uint8Array(bytes.length * 2 + 16);
  const keys = [];
  let [bits, bitCount, to] = [0, 0, 0];
  const emit = (code) => {
    const size = 32 - Math.clz32(258 + keys.length);
    bits = (bits << size) | code;
    for (bitCount += size; bitCount >= 8;) output[to++] = bits >> (bitCount -= 8);
  };
  const forget = () => keys.splice(0).forEach((key) => (codes[key] = 0));
  emit(256);
  let prefix = bytes[0];
  for (let i = 1; i < bytes.length; i++) {
    const key = prefix * 256 + bytes[i];
    if (codes[key]) {
      prefix = codes[key];
      continue;
    }
    emit(prefix);
    codes[key] = 257 + keys.push(key);
    prefix = bytes[i];
    if (keys.length < 4094 - 258) continue;
    emit(256);
    forget();
  }
  emit(prefix);
  keys.push(0);
  emit(257);
  forget();
  output[to++] = bits << (8 - bitCount);
  return output.slice(0, to);
}
