// Connects a row-major lattice of vertices. Columns run east (+X) and rows run south (+Z).

/** Every index below `count`, in order. */
export const sequentialIndices = (count: number): Uint32Array => new Uint32Array(count).map((_, index) => index);

/** Cells go down narrow bands, so that the vertices of the row above are still in the GPU's cache. */
const BAND = 4;

/** Two upward-facing triangles for each cell `a b / c d`, split along b-c. */
export function latticeTriangles(columns: number, rows: number): Uint32Array {
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  let at = 0;
  for (let west = 0; west < columns - 1; west += BAND) {
    const east = Math.min(west + BAND, columns - 1);
    for (let row = 0; row < rows - 1; row++) {
      for (let a = row * columns + west; a < row * columns + east; a++) {
        const c = a + columns;
        indices[at++] = a;
        indices[at++] = c;
        indices[at++] = a + 1;
        indices[at++] = a + 1;
        indices[at++] = c;
        indices[at++] = c + 1;
      }
    }
  }
  return indices;
}

/** Index pairs along every `step`th row and column. */
export function latticeLines(columns: number, rows: number, step = 1): Uint32Array {
  const edges = new Uint32Array(2 * (Math.ceil(rows / step) * (columns - 1) + Math.ceil(columns / step) * (rows - 1)));
  let at = 0;
  const addLine = (first: number, stride: number, vertices: number) => {
    for (let i = 1; i < vertices; i++) {
      edges[at++] = first + (i - 1) * stride;
      edges[at++] = first + i * stride;
    }
  };
  for (let row = 0; row < rows; row += step) addLine(row * columns, 1, columns);
  for (let column = 0; column < columns; column += step) addLine(column, columns, rows);
  return edges;
}
