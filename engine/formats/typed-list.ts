// A typed array that grows as it is appended to.

export class TypedList<Values extends Float32Array | Float64Array | Uint32Array> {
  length = 0;
  values: Values;

  constructor(initial: Values) {
    this.values = initial;
  }

  push(value: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = value;
  }

  /** Adds room for `count` more, and returns the array. A hot loop writes to that, since `push` serves every type. */
  reserve(count: number): Values {
    while (this.length + count > this.values.length) this.grow();
    return this.values;
  }

  /** Unwritten capacity costs no memory, so this copies only when most of the array is unused. */
  toArray(): Values {
    const { values, length } = this;
    return (4 * length < values.length ? values.slice(0, length) : values.subarray(0, length)) as Values;
  }

  private grow(): void {
    const Type = this.values.constructor as new (length: number) => Values;
    const larger = new Type(this.values.length * 2 + 64);
    larger.set(this.values);
    this.values = larger;
  }
}

export const floats = (capacity = 0) => new TypedList(new Float32Array(capacity));
export const doubles = (capacity = 0) => new TypedList(new Float64Array(capacity));
export const integers = (capacity = 0) => new TypedList(new Uint32Array(capacity));
