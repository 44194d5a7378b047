// OFF meshes in every text dialect: [ST][C][N][4][n]OFF or no keyword, with colours on vertices or faces.
import { checkLimit, grouped } from "../limits.ts";
import { integers } from "../typed-list.ts";
import { Scanner, SPACE } from "../text/scanner.ts";
import type { Assumption, MeshData, Reading, Source } from "../types.ts";
import { colorBytes, indexedColor } from "./colors.ts";
import { type OffHeader, readOffHeader } from "./off-header.ts";
import { triangulate } from "./triangulate.ts";
import { recentre } from "./recentre.ts";
import { createVertexSplitter, gather } from "./vertex-splitter.ts";

type Vertices = Pick<MeshData, "positions" | "normals" | "colors" | "uvs">;

export function read({ bytes, onProgress }: Source): Reading<MeshData> {
  const text = new Scanner(bytes, onProgress);
  const header = readOffHeader(text);
  const notes = new Set<string>();
  if (header.homogeneous) notes.add("The last coordinate of each vertex is homogeneous, and divides the others.");
  if (header.dimensions > 3) notes.add(`Only the first 3 of ${header.dimensions} dimensions are kept.`);

  const byLine = hasVertexPerLine(text, header);
  const assumptions: Assumption[] = [];
  const { exact, ...attributes } = readVertices(text, header, byLine, notes);
  const { positions, origin } = recentre(exact, assumptions);
  let vertices: Vertices = { positions, ...attributes };
  const { corners, sizes, colors } = readFaces(text, header, byLine, notes);
  if (text.hasToken()) notes.add(`The header's counts end before line ${text.line()}; the rest is ignored.`);
  if (colors) vertices = splitByFaceColor(vertices, corners, sizes, colors);
  const data: MeshData = { kind: "mesh", origin, ...vertices, ...triangulate(vertices.positions, corners, sizes) };
  for (const note of notes) assumptions.push({ text: note, used: {} });
  return { format: "OFF", data, assumptions };
}

const coordinateCount = (header: OffHeader) => header.dimensions + +header.homogeneous;
const declaredColumns = (header: OffHeader) =>
  coordinateCount(header) + 3 * +header.hasNormals + 4 * +header.hasColors + 2 * +header.hasUvs;

/** The format is free-form, but only lines can show a missing number or an optional colour, so use them if possible. */
function hasVertexPerLine(text: Scanner, header: OffHeader): boolean {
  text.hasToken();
  const start = text.at;
  let columns = 0;
  for (; text.hasTokenOnLine(); columns++) text.token();
  text.at = start;
  if (columns === declaredColumns(header)) return true;
  const spare = linesLeft(text) - header.vertexCount - header.faceCount;
  return spare === 0 || (spare > 0 && columns >= coordinateCount(header));
}

function linesLeft(text: Scanner): number {
  const rest = new Scanner(text.bytes.subarray(text.at), () => {});
  let lines = 0;
  for (; rest.hasToken(); lines++) rest.skipLine();
  return lines;
}

function readVertices(text: Scanner, header: OffHeader, byLine: boolean, notes: Set<string>) {
  const { vertexCount, dimensions, homogeneous } = header;
  const exact = new Float64Array(vertexCount * 3);
  const normals = header.hasNormals ? new Float32Array(vertexCount * 3) : undefined;
  const uvs = header.hasUvs ? new Float32Array(vertexCount * 2) : undefined;
  let colors: Float32Array | undefined;
  const normalAt = coordinateCount(header);
  const colorAt = normalAt + (normals ? 3 : 0);
  const needed = colorAt + (uvs ? 2 : 0);
  const row = new Float64Array(byLine ? 32 : declaredColumns(header));

  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (!text.hasToken())
      throw text.error(`the file ends after ${grouped(vertex)} of ${grouped(vertexCount)} vertices`);
    let count = 0;
    while (count < row.length && (byLine ? text.hasTokenOnLine() : text.hasToken())) row[count++] = text.number();
    if (count < needed) throw text.error(`a vertex needs ${needed} numbers, but this one has ${count}`);
    const w = homogeneous ? row[dimensions] : 1;
    if (Math.abs(w) < 1e-9) throw text.error("the vertex is at infinity: its last coordinate is 0");
    for (let k = 0; k < 3 && k < dimensions; k++) exact[vertex * 3 + k] = row[k] / w;
    if (normals) for (let k = 0; k < 3; k++) normals[vertex * 3 + k] = row[normalAt + k];
    if (uvs) for (let k = 0; k < 2; k++) uvs[vertex * 2 + k] = row[count - 2 + k];
    if (count === needed) continue;
    if (!header.hasColors) notes.add("Numbers after a vertex's coordinates are ignored, as the keyword has no C.");
    else storeColor((colors ??= noColors(vertexCount)), vertex, row, colorAt, count - needed, notes);
  }
  return { exact, normals, uvs, colors: colors && colorBytes(colors) };
}

function readFaces(text: Scanner, { vertexCount, faceCount }: OffHeader, byLine: boolean, notes: Set<string>) {
  const sizes = new Uint32Array(faceCount);
  const corners = integers(faceCount * 3);
  const row = new Float64Array(4);
  let colors: Float32Array | undefined;
  let facesWrap = !byLine;

  for (let face = 0; face < faceCount; face++) {
    if (!text.hasToken()) throw text.error(`the file ends after ${grouped(face)} of ${grouped(faceCount)} faces`);
    const size = wholeNumber(text);
    checkLimit("faceCorners", size);
    sizes[face] = size;
    for (let corner = 0; corner < size; corner++) {
      if (!text.hasTokenOnLine()) {
        facesWrap ||= linesLeft(text) >= faceCount - face;
        if (!facesWrap || !text.hasToken()) throw text.error(`the face has ${corner} of its ${size} vertices`);
      }
      const vertex = wholeNumber(text);
      if (vertex >= vertexCount) throw text.error(`vertex ${vertex} does not exist: the last is ${vertexCount - 1}`);
      corners.push(vertex);
    }
    if (!byLine || !text.hasTokenOnLine()) continue;
    let count = 0;
    while (count < 4 && text.hasTokenOnLine()) row[count++] = text.number();
    if (text.hasTokenOnLine()) throw text.error(`the face has more numbers than ${size} vertices and a colour`);
    storeColor((colors ??= noColors(faceCount)), face, row, 0, count, notes);
  }
  return { corners: corners.toArray(), sizes, colors: colors && colorBytes(colors) };
}

function wholeNumber(text: Scanner): number {
  const start = text.at;
  const plain = text.digits();
  if (plain >= 0 && text.peek() <= SPACE) return plain;
  text.at = start;
  const value = text.number();
  if (value < 0 || !Number.isInteger(value)) throw text.error(`a face needs whole numbers from 0 up, not ${value}`);
  return value;
}

const noColors = (count: number) => new Float32Array(count * 4).fill(NaN);

function storeColor(
  colors: Float32Array,
  item: number,
  row: Float64Array,
  at: number,
  count: number,
  notes: Set<string>,
) {
  if (count >= 3) for (let k = 0; k < count && k < 4; k++) colors[item * 4 + k] = row[at + k];
  else {
    notes.add("Colours are indices into a map that is not in the file, so each index gets a colour of ours.");
    for (let k = 0; k < 3; k++) colors[item * 4 + k] = indexedColor(row[at], k);
  }
}

/** Gives a vertex one copy for each colour among its faces, and points `corners` at the copies. */
function splitByFaceColor(vertices: Vertices, corners: Uint32Array, sizes: Uint32Array, colors: Uint8Array): Vertices {
  const packed = new Uint32Array(colors.buffer);
  const splitter = createVertexSplitter(vertices.positions.length / 3);
  for (let face = 0, at = 0; face < sizes.length; face++) {
    for (const end = at + sizes[face]; at < end; at++) corners[at] = splitter.find(corners[at], packed[face]);
  }
  if (corners.length === 0) return vertices;
  const rows = splitter.column(0);
  return {
    positions: gather(vertices.positions, 3, rows),
    normals: vertices.normals && gather(vertices.normals, 3, rows),
    uvs: vertices.uvs && gather(vertices.uvs, 2, rows),
    colors: new Uint8Array(splitter.column(1).buffer),
  };
}
