// Bare binary numbers.
import type { Corrections } from "../types.ts";

export const sampleBytes = { uint8: 1, int8: 1, uint16: 2, int16: 2, uint32: 4, int32: 4, float32: 4, float64: 8 };

export interface SampleType {
  sample: keyof typeof sampleBytes;
  byteOrder: NonNullable<Corrections["byteOrder"]>;
}

export function sampleReader(bytes: Uint8Array, { sample, byteOrder }: SampleType): (index: number) => number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const little = byteOrder === "little";
  const readers: Record<typeof sample, (index: number) => number> = {
    uint8: (i) => bytes[i],
    int8: (i) => view.getInt8(i),
    uint16: (i) => view.getUint16(i * 2, little),
    int16: (i) => view.getInt16(i * 2, little),
    uint32: (i) => view.getUint32(i * 4, little),
    int32: (i) => view.getInt32(i * 4, little),
    float32: (i) => view.getFloat32(i * 4, little),
    float64: (i) => view.getFloat64(i * 8, little),
  };
  return readers[sample];
}

export function readSamples(bytes: Uint8Array, type: SampleType): Float32Array {
  const sampleAt = sampleReader(bytes, type);
  const samples = new Float32Array(bytes.length / sampleBytes[type.sample]);
  for (let i = 0; i < samples.length; i++) samples[i] = sampleAt(i);
  return samples;
}
