import { type Accessor, MathUtils } from "@gltf-transform/core";

/** An accessor's numbers, with quantization undone. Floats are not copied. */
export function floatsOf(accessor: Accessor): Float32Array {
  const stored = accessor.getArray()!;
  if (stored instanceof Float32Array) return stored;
  const floats = new Float32Array(stored);
  if (!accessor.getNormalized()) return floats;
  const scale = MathUtils.decodeNormalizedInt(1, accessor.getComponentType());
  for (let i = 0; i < floats.length; i++) floats[i] = Math.max(-1, floats[i] * scale);
  return floats;
}

export const damaged = (what: string): Error => new Error(`the glTF is damaged (${what})`);

/** Like `floatsOf`, for an attribute that must have `count` elements of `size` numbers. */
export function attributeOf(accessor: Accessor | null | undefined, count: number, size: number) {
  if (accessor && (accessor.getCount() < count || accessor.getElementSize() !== size))
    throw damaged("an attribute has the wrong length or type");
  return accessor ? floatsOf(accessor).subarray(0, count * size) : undefined;
}
