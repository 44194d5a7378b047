// The keyword and counts of an OFF file, and from them what a vertex holds.
import { checkLimit, grouped } from "../limits.ts";
import { quoted, type Scanner } from "../text/scanner.ts";

export interface OffHeader {
  vertexCount: number;
  faceCount: number;
  /** Coordinates of a vertex, without the homogeneous one. */
  dimensions: number;
  homogeneous: boolean;
  hasNormals: boolean;
  hasColors: boolean;
  hasUvs: boolean;
}

export function readOffHeader(text: Scanner): OffHeader {
  text.hasToken();
  // Some collections glue the counts to the keyword: OFF700 664 0.
  const [keyword = "", flags = "", binary] =
    /^([STCN4n]*)(?:OFF|off)(\s+BINARY)?/.exec(text.text(text.at, text.at + 32)) ?? [];
  if (binary) throw text.error("binary OFF is not read: save the mesh as text");
  text.at += keyword.length;
  const dimensions = flags.includes("n") ? count(text, "dimensions") : 3;
  if (dimensions < 2 || dimensions > 16) throw text.error(`a mesh cannot have ${dimensions} dimensions`);
  const vertexCount = count(text, "vertices");
  const countsShareALine = text.hasTokenOnLine();
  const faceCount = count(text, "faces");
  if (text.hasTokenOnLine() || !countsShareALine) count(text, "edges");

  checkLimit("vertices", vertexCount);
  checkLimit("triangles", faceCount);
  if (vertexCount === 0) throw text.error("the mesh has no vertices");
  if (vertexCount * dimensions + faceCount > text.bytes.length) {
    throw text.error(`the file is too short for ${grouped(vertexCount)} vertices and ${grouped(faceCount)} faces`);
  }
  const [homogeneous, hasNormals, hasColors, hasUvs] = ["4", "N", "C", "ST"].map((flag) => flags.includes(flag));
  return { vertexCount, faceCount, dimensions, homogeneous, hasNormals, hasColors, hasUvs };
}

function count(text: Scanner, what: string): number {
  if (!text.hasToken()) throw text.error(`the file ends before the number of ${what}`);
  const start = text.at;
  const word = text.token().split("#")[0];
  text.at = start;
  if (!/^\+?\d+(\.0*)?$/.test(word)) throw text.error(`expected the number of ${what}, not ${quoted(word)}`);
  return text.number();
}
