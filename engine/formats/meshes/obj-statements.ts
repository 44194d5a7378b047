// Reads the statements of an OBJ file into lists, and checks that its faces name things that exist.
import { checkLimit } from "../limits.ts";
import { doubles, floats, integers, type TypedList } from "../typed-list.ts";
import { MINUS, quoted, type Scanner, SLASH, SPACE } from "../text/scanner.ts";

const [F, N, T, V, BACKSLASH] = [102, 110, 116, 118, 92];
const MAX_INITIAL_CAPACITY = 1 << 23;

/** The file's lists. In `cornerUvs` and `cornerNormals`, 0 is none; they stop where the last corner with one does. */
const emptyObjData = (capacity: number) => ({
  positions: doubles(capacity),
  colors: floats(),
  normals: floats(capacity),
  uvs: floats(capacity),
  corners: integers(capacity),
  cornerUvs: integers(capacity),
  cornerNormals: integers(capacity),
  sizes: integers(capacity),
  /** Where in `corners` each usemtl takes effect. */
  uses: [] as { name: string; from: number }[],
  libraries: [] as string[],
  /** The highest vertex, texture coordinate and normal that a face names, and where. */
  highest: [0, 0, 0],
  highestAt: [0, 0, 0],
});
export type ObjData = ReturnType<typeof emptyObjData>;

export function parseStatements(text: Scanner): ObjData {
  // Enough for most files, since growing a list costs as much as filling it.
  const lists = emptyObjData(Math.min(text.bytes.length >> 3, MAX_INITIAL_CAPACITY));
  for (; text.hasToken(); text.skipLine()) {
    const first = text.peek();
    const second = text.peek(text.at + 1);
    if (second <= SPACE && (first === V || first === F)) {
      text.at++;
      if (first === V) readVertex(text, lists);
      else readFace(text, lists);
    } else if (first === V && (second === N || second === T) && text.peek(text.at + 2) <= SPACE) {
      text.at += 2;
      if (second === N) readNumbers(text, lists.normals, 3, "a normal");
      else {
        readNumbers(text, lists.uvs, 1, "a texture coordinate");
        lists.uvs.push(continues(text) ? text.number() : 0);
      }
    } else readStatement(text, lists);
  }
  const counts = [lists.positions.length / 3, lists.uvs.length / 2, lists.normals.length / 3];
  if (counts[0] === 0) throw text.error("the mesh has no vertices");
  checkLimit("vertices", counts[0]);
  ["vertex", "texture coordinate", "normal"].forEach((noun, kind) => {
    // Some exporters index normals or texture coordinates that they never write.
    if (lists.highest[kind] <= counts[kind] || counts[kind] === 0) return;
    throw text.error(
      `${noun} ${lists.highest[kind]} does not exist: the last is ${counts[kind]}`,
      lists.highestAt[kind],
    );
  });
  return lists;
}

/** Whether the statement goes on, on this line or after a backslash. */
function continues(text: Scanner): boolean {
  if (!text.hasTokenOnLine()) return false;
  if (text.peek() !== BACKSLASH) return true;
  text.skipLine();
  return text.hasToken();
}

function readNumbers(text: Scanner, into: TypedList<Float32Array | Float64Array>, count: number, noun: string): void {
  const values = into.reserve(count);
  for (let k = 0; k < count; k++) {
    if (!continues(text)) throw text.error(`${noun} needs ${count} numbers, but this one has ${k}`);
    values[into.length++] = text.number();
  }
}

function readVertex(text: Scanner, { positions, colors }: ObjData): void {
  readNumbers(text, positions, 3, "a vertex");
  if (!continues(text)) return;
  const redOrWeight = text.number();
  if (!continues(text)) return;
  while (colors.length < (positions.length / 3 - 1) * 4) colors.push(NaN);
  colors.push(redOrWeight);
  for (let k = 0; k < 3; k++) colors.push(continues(text) ? text.number() : NaN);
}

function readFace(text: Scanner, lists: ObjData): void {
  const { corners } = lists;
  const first = corners.length;
  const vertices = lists.positions.length / 3;
  while (continues(text)) {
    const vertex = readIndex(text, lists, 0, vertices);
    if (text.peek() === SLASH) {
      const next = text.peek(++text.at);
      if (next > SPACE && next !== SLASH)
        setCorner(lists.cornerUvs, corners.length, readIndex(text, lists, 1, lists.uvs.length / 2));
      if (text.peek() === SLASH && text.peek(++text.at) > SPACE) {
        setCorner(lists.cornerNormals, corners.length, readIndex(text, lists, 2, lists.normals.length / 3));
      }
    }
    corners.reserve(1)[corners.length++] = vertex - 1;
  }
  const size = corners.length - first;
  if (size < 3) throw text.error(`a face needs 3 vertices, but this one has ${size}`);
  if (size > 3) checkLimit("faceCorners", size);
  lists.sizes.reserve(1)[lists.sizes.length++] = size;
}

export function setCorner(list: TypedList<Uint32Array>, corner: number, value: number): void {
  while (list.length < corner) list.push(0);
  list.push(value);
}

/** Counts from 1. A negative index counts back from the `count` items so far. */
function readIndex(text: Scanner, lists: ObjData, kind: number, count: number): number {
  const start = text.at;
  const relative = text.peek() === MINUS;
  if (relative) text.at++;
  const digits = text.digits();
  const index = relative ? count + 1 - digits : digits;
  if (digits < 1 || index < 1) {
    text.at = start;
    throw text.error(`${quoted(text.token())} is not an index: they run from 1 up, or from -1 back`, start);
  }
  if (index > lists.highest[kind]) {
    lists.highest[kind] = index;
    lists.highestAt[kind] = start;
  }
  return index;
}

function readStatement(text: Scanner, lists: ObjData): void {
  const keyword = text.token();
  if (keyword === "usemtl") lists.uses.push({ name: text.restOfLine(), from: lists.corners.length });
  else if (keyword === "mtllib") lists.libraries.push(text.restOfLine());
  else if (/^([vf]|v[nt])[^a-z_]|^[VF]$/.test(keyword)) throw text.error(`${quoted(keyword)} is not an OBJ statement`);
}
