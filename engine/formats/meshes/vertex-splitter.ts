// Gives each distinct (vertex, keys) variant an index. A linked list for each vertex is much faster than a hash map.
import { integers } from "../typed-list.ts";

/** Keeps time linear around a vertex with thousands of uses, at the cost of some duplicates. */
const MAX_CHAIN_STEPS = 24;

export function createVertexSplitter(vertexCount: number) {
  /** One more than the vertex's latest variant, so that 0 is none. */
  const latest = new Uint32Array(vertexCount);
  /** For each variant: its vertex, its three keys, and the variant before it. */
  const records = integers(vertexCount * 5);
  return {
    find(vertex: number, a: number, b = 0, c = 0): number {
      const known = records.values;
      for (let next = latest[vertex], step = 0; next > 0 && step < MAX_CHAIN_STEPS; step++) {
        const at = (next - 1) * 5;
        if (known[at + 1] === a && known[at + 2] === b && known[at + 3] === c) return next - 1;
        next = known[at + 4];
      }
      records.push(vertex);
      records.push(a);
      records.push(b);
      records.push(c);
      records.push(latest[vertex]);
      return (latest[vertex] = records.length / 5) - 1;
    },
    /** For each variant, its vertex (field 0) or one of its keys (fields 1 to 3). */
    column(field: number): Uint32Array {
      const column = new Uint32Array(records.length / 5);
      for (let i = 0; i < column.length; i++) column[i] = records.values[i * 5 + field];
      return column;
    },
  };
}

/** The rows of `values`, each `size` long, that `rows` picks. */
export function gather<Values extends Float32Array | Uint8Array>(values: Values, size: number, rows: Uint32Array) {
  const picked = new (values.constructor as new (length: number) => Values)(rows.length * size);
  for (let i = 0, to = 0; i < rows.length; i++) {
    for (let k = 0; k < size; k++) picked[to++] = values[rows[i] * size + k];
  }
  return picked;
}
