// Bare binary numbers.
import type { Corrections } from "../types.ts";

export type SampleType = Required<Pick<Corrections, "sample" | "byteOrder">>;

export const sampleBytes = { uint8: 1, uint16: 2, int16: 2, float32: 4 };

export function sampleReader(bytes: Uint8Array, { sample, byteOrder }: SampleType): (index: number) => number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const little = byteOrder === "little";
  if (sample === "uint16") return (i) => view.getUint16(i * 2, little);
  if (sample === "int16") return (i) => view.getInt16(i * 2, little);
  return sample === "float32" ? (i) => view.getFloat32(i * 4, little) : (i) => bytes[i];
}

export function readSamples(bytes: Uint8Array, type: SampleType): Float32Array {
  const sampleAt = sampleReader(bytes, type);
  const samples = new Float32Array(bytes.length / sampleBytes[type.sample]);
  for (let i = 0; i < samples.length; i++) samples[i] = sampleAt(i);
  return samples;
}
