// Component values are shared between entities and worlds, so they are frozen, and compared by content.

const isPlain = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);

/** A deeply frozen copy of arrays and plain objects. What is frozen already is shared, not copied. */
export function frozen<Value>(value: Value): Value {
  if (typeof value !== "object" || !isPlain(value) || Object.isFrozen(value)) return value;
  const copy = Array.isArray(value)
    ? value.map(frozen)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, frozen(item)]));
  return Object.freeze(copy) as Value;
}

export function deepEqual(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== "object") return a === b;
  if (Array.isArray(a) || Array.isArray(b))
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => deepEqual(item, b[i]));
  return isPlain(a) && isPlain(b) && deepEqual(Object.entries(a), Object.entries(b));
}
